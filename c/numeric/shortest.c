// Giulietti, "The Schubfach way to render doubles" (2020).
//
// The numbers that round to a double c * 2^q fill an interval around it.
//
// 1. Take the k for which that interval is between 1 and 10 units of 10^k wide. It then holds at
//    least one multiple of 10^k, and at most one of 10^(k+1).
// 2. Express the double and the interval's ends in quarters of 10^k.
// 3. Take the multiple of 10^(k+1) if there is one, and else the nearest multiple of 10^k.
#include "numeric/shortest.h"

typedef struct {
  uint64_t digits;
  int exponent;
} decimal;

LW_INLINE lw_wide multiply(uint64_t a, uint64_t b) {
  uint64_t a_low = a & UINT32_MAX, a_high = a >> 32, b_low = b & UINT32_MAX, b_high = b >> 32;
  uint64_t cross = a_high * b_low + (a_low * b_low >> 32);
  uint64_t middle = a_low * b_high + (cross & UINT32_MAX);
  return (lw_wide){a_high * b_high + (cross >> 32) + (middle >> 32), a * b};
}

// The product's top word, made odd if anything was cut off, so that it compares with even numbers
// as the exact product would.
LW_INLINE uint64_t scale_to_odd(lw_wide power, uint64_t factor) {
  lw_wide product = multiply(power.high, factor);
  uint64_t rest = product.low + multiply(power.low, factor).high;
  return (product.high + (rest < product.low)) | (rest > 1);
}

static lw_wide power_rounded_up(lw_wide_powers *powers, int q) {
  lw_wide *power = &powers->leading[q - LW_FIRST_WIDE_POWER];
  if (power->high) return *power;
  *power = lw_wide_power(q);
  // Up to 5^55, all the bits fit.
  if (q < 0 || q > 55) power->low++;
  return *power;
}

static decimal find_shortest(lw_wide_powers *powers, uint64_t bits) {
  uint64_t fraction = bits & ((1ULL << 52) - 1), field = bits >> 52;
  uint64_t c = field ? fraction | 1ULL << 52 : fraction;
  int q = (field ? (int)field : 1) - 1075;
  // Just below a power of two, the doubles are twice as close.
  bool uneven = !fraction && field > 1;
  // Over 2^22 and 2^19, the constants are log10(2), log10(4/3) and log2(10).
  int k = (q * 1262611 - (uneven ? 524031 : 0)) >> 22, shift = q + (-k * 1741647 >> 19) + 1;
  lw_wide power = power_rounded_up(powers, -k);
  // A tie is read as the even double, so an odd one's interval lacks its ends.
  uint64_t lower = scale_to_odd(power, (4 * c - 2 + uneven) << shift) + c % 2;
  uint64_t upper = scale_to_odd(power, (4 * c + 2) << shift) - c % 2;
  uint64_t quarters = scale_to_odd(power, 4 * c << shift), units = quarters / 4, tens = units / 10;
  if (tens && lower <= 40 * tens) return (decimal){tens, k + 1};
  if (tens && 40 * (tens + 1) <= upper) return (decimal){tens + 1, k + 1};
  bool below_fits = lower <= 4 * units, above_fits = 4 * (units + 1) <= upper;
  bool above_is_nearer = quarters % 4 > 2 || (quarters % 4 == 2 && units % 2);
  return (decimal){units + (above_fits && (!below_fits || above_is_nearer)), k};
}

// Splits into two fours, four twos and eight digits, in the lanes of one little-endian word.
LW_INLINE void write_eight_digits(uint32_t number, char *to) {
  uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
  // In each lane, these products and shifts divide by 100 and by 10.
  uint64_t hundreds = fours * 10486 >> 20 & 0x7f0000007f;
  uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
  uint64_t digits = (tens | (twos - 10 * tens) << 8) + 0x3030303030303030;
  memcpy(to, &digits, sizeof digits);
}

// `room` has 24 bytes. The number is not 0, and has at most 17 digits.
static lw_text write_digits(uint64_t number, char *room) {
  uint64_t upper = number / 100000000;
  write_eight_digits((uint32_t)(upper / 100000000), room);
  write_eight_digits((uint32_t)(upper % 100000000), room + 8);
  write_eight_digits((uint32_t)(number % 100000000), room + 16);
  const char *start = room + 7;
  while (*start == '0') start++;
  return lw_text_between(start, room + 24);
}

static char *copy(const char *from, int count, char *to) {
  for (int i = 0; i < count; i++) *to++ = from[i];
  return to;
}

// `whole` digits stand before the mark; zeros fill any gap between it and the digits.
static char *place_digits(lw_text digits, int whole, char mark, char *to) {
  static const char zeros[] = "000000000000000000000";
  int count = (int)digits.length;
  if (whole >= count) return copy(zeros, whole - count, copy(digits.bytes, count, to));
  to = whole > 0 ? copy(digits.bytes, whole, to) : copy(zeros, 1, to);
  *to++ = mark;
  if (whole > 0) return copy(digits.bytes + whole, count - whole, to);
  return copy(digits.bytes, count, copy(zeros, -whole, to));
}

char *lw_write_number(lw_wide_powers *powers, double value, char mark, char *to) {
  if (value < 0) *to++ = '-';
  if (value == 0) return copy("0", 1, to);
  double size = fabs(value);
  uint64_t bits;
  memcpy(&bits, &size, sizeof bits);
  decimal number = find_shortest(powers, bits);
  for (; number.digits % 10 == 0; number.digits /= 10) number.exponent++;
  char room[24];
  lw_text digits = write_digits(number.digits, room);
  int whole = (int)digits.length + number.exponent;
  if (whole > -6 && whole <= 21) return place_digits(digits, whole, mark, to);
  to = copy(whole > 0 ? "e+" : "e-", 2, place_digits(digits, 1, mark, to));
  digits = write_digits((uint64_t)(whole > 0 ? whole - 1 : 1 - whole), room);
  return copy(digits.bytes, (int)digits.length, to);
}
