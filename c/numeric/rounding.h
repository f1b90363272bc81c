// Decimal digits to the nearest double.
//
// Lemire, "Number parsing at a gigabyte per second" (2021), after Eisel, with one product:
//
// 1. Take the first 19 digits as a whole number w, so that the number is about w * 10^q.
// 2. Multiply w by the leading 64 bits of 10^q. The product's upper word holds the double's 53 bits
//    and at least 10 more, and it falls short of the truth by only a few units.
// 3. Round by those extra bits, unless the shortfall could cross the point halfway between two
//    doubles. Then compare all the digits with that point, exactly.
#ifndef LW_ROUNDING_H
#define LW_ROUNDING_H

#include <math.h>
#include <string.h>

#include "base/ascii.h"

enum { LW_WORD_DIGITS = 19, LW_SMALLEST_POWER = -343, LW_LARGEST_POWER = 308 };

// The leading 64 bits of each power of ten, worked out when first needed. Starts zeroed.
typedef struct {
  uint64_t leading[LW_LARGEST_POWER - LW_SMALLEST_POWER + 1];
} lw_powers;

typedef struct {
  uint64_t high, low;
} lw_wide;

// The leading 128 bits of 10^q, and the leading 64, rounded down.
lw_wide lw_wide_power(int q);
uint64_t lw_leading_bits_of_power(int q);

// The sign of the number minus odd * 2^twos. The 19th significant digit of `text`, or the last if
// there are fewer, is worth 10^q.
int lw_compare_exactly(lw_text text, int q, uint64_t odd, int twos);

LW_INLINE uint64_t lw_upper_product(uint64_t a, uint64_t b) {
  uint64_t a_low = a & UINT32_MAX, a_high = a >> 32, b_low = b & UINT32_MAX, b_high = b >> 32;
  return a_high * b_high + (a_high * b_low >> 32) + (a_low * b_high >> 32);
}

// `text` has all the digits, and `shortened` says that w has not. Unless it may be `extreme`, q is
// within ±200, where nothing overflows or is subnormal.
LW_INLINE double lw_nearest_double(lw_powers *powers, lw_text text, uint64_t w, int q,
                                   bool shortened, bool extreme) {
  if (!w || (extreme && q < LW_SMALLEST_POWER)) return 0;
  if (extreme && q > LW_LARGEST_POWER) return INFINITY;
  int zeros = __builtin_clzll(w);
  uint64_t *power = &powers->leading[q - LW_SMALLEST_POWER];
  if (!*power) *power = lw_leading_bits_of_power(q);
  uint64_t product = lw_upper_product(w << zeros, *power);
  // The number is product * 2^twos. 217706 / 2^16 is log2(10), closely enough for every q.
  int twos = (217706 * q >> 16) - zeros + 1, extra = 10 + (int)(product >> 63);
  if (extreme) {
    if (twos + extra < -1074) extra = -1074 - twos;
    if (twos + extra > 971) return INFINITY;
    if (extra > 65) return 0;
  }
  uint64_t bits = 0;
  bool up = false, close = true;
  if (extra < 64) {
    uint64_t half = 1ULL << (extra - 1), rest = product & (2 * half - 1);
    bits = product >> extra;
    up = rest > half;
    // The power and the product lose under 4 units, and the digits left out under 19.
    close = half - rest < (shortened ? 23 : 4);
  }
  if (close) {
    int sign = lw_compare_exactly(text, q, 2 * bits + 1, twos + extra - 1);
    up = sign > 0 || (sign == 0 && bits % 2);
  }
  // The leading bit adds one to the exponent's field, as does a carry out of the rounding.
  bits += up + ((uint64_t)(twos + extra + 1074) << 52);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

#endif
