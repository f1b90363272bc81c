// The little arithmetic on big whole numbers that rounding needs.
#include "numeric/rounding.h"

// No halfway point has more than 768 significant digits, and 4,096 bits hold any scaled by 10^q.
enum { EXACT_DIGITS = 780, LIMBS = 128 };

typedef struct {
  uint32_t limbs[LIMBS]; // least significant first
  int count;
} big;

static void multiply_add(big *number, uint32_t factor, uint64_t carry) {
  for (int i = 0; i < number->count; i++) {
    carry += (uint64_t)number->limbs[i] * factor;
    number->limbs[i] = (uint32_t)carry;
    carry >>= 32;
  }
  for (; carry; carry >>= 32) number->limbs[number->count++] = (uint32_t)carry;
}

static void divide(big *number, uint32_t divisor) {
  uint64_t rest = 0;
  for (int i = number->count - 1; i >= 0; i--) {
    rest = rest << 32 | number->limbs[i];
    number->limbs[i] = (uint32_t)(rest / divisor);
    rest %= divisor;
  }
  if (!number->limbs[number->count - 1]) number->count--;
}

// Multiplies by base^exponent, for a base of 2 or 5, rounding down.
static void scale(big *number, uint32_t base, int exponent) {
  for (int left = exponent < 0 ? -exponent : exponent; left > 0;) {
    uint32_t factor = 1;
    for (; left > 0 && factor <= UINT32_MAX / 5; left--) factor *= base;
    if (exponent < 0)
      divide(number, factor);
    else
      multiply_add(number, factor, 0);
  }
}

LW_APART lw_wide lw_wide_power(int q) {
  big power = {{1}, 1};
  scale(&power, 2, 160 + (q < 0 ? -3 * q : 0));
  scale(&power, 5, q);
  scale(&power, 2, __builtin_clz(power.limbs[power.count - 1]));
  const uint32_t *top = power.limbs + power.count;
  return (lw_wide){(uint64_t)top[-1] << 32 | top[-2], (uint64_t)top[-3] << 32 | top[-4]};
}

LW_APART uint64_t lw_leading_bits_of_power(int q) {
  return lw_wide_power(q).high;
}

LW_APART int lw_compare_exactly(lw_text text, int q, uint64_t odd, int twos) {
  big number = {{0}, 0}, halfway = {{0}, 0};
  int count = 0;
  bool more = false;
  for (size_t i = 0; i < text.length; i++) {
    char digit = text.bytes[i];
    if (!lw_is_digit(digit) || (digit == '0' && !count)) continue;
    if (count == EXACT_DIGITS) {
      more |= digit != '0';
    } else {
      multiply_add(&number, 10, (uint64_t)(digit - '0'));
      q -= ++count > LW_WORD_DIGITS;
    }
  }
  multiply_add(&halfway, 1, odd);
  scale(q > 0 ? &number : &halfway, 5, q > 0 ? q : -q);
  scale(q > twos ? &number : &halfway, 2, q > twos ? q - twos : twos - q);
  for (int i = LIMBS - 1; i >= 0; i--) {
    if (number.limbs[i] != halfway.limbs[i]) return number.limbs[i] > halfway.limbs[i] ? 1 : -1;
  }
  return more;
}
