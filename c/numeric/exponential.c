// Cody and Waite, "Software Manual for the Elementary Functions" (1980): x = k·ln 2 + r with
// |r| ≤ ln 2 / 2, so eˣ = 2ᵏ·eʳ, and Taylor's series gives eʳ by its 13th power.
#include "numeric/exponential.h"

#include "numeric/simd.h"

// The high part has 32 bits, so its product with k is exact.
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;
// Adding this rounds to a whole number, which is then in the last bits of the sum.
static const double ROUNDER = 0x1.8p52;

static lw_pair two_to_the(lw_pair whole_plus_rounder) {
  return (lw_pair)(((lw_pair_bits)whole_plus_rounder + 1023) << 52);
}

void lw_exponentials(double *result, const double *values, size_t rows) {
  for (size_t i = 0; i < rows; i += 2) {
    // Beyond these the result is 0 or infinite anyway. NaN passes through.
    lw_pair x = lw_pair_min(lw_pair_max(lw_load(values + i), lw_both(-750)), lw_both(750));
    lw_pair k = (x * (1 / (LN2_HIGH + LN2_LOW)) + ROUNDER) - ROUNDER;
    lw_pair r = (x - k * LN2_HIGH) - k * LN2_LOW, r2 = r * r, r4 = r2 * r2;
    // Estrin's order, in which few products wait for others.
    lw_pair from_2 = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
    lw_pair from_6 = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
    lw_pair from_10 =
        (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600 + r * (1.0 / 6227020800));
    lw_pair series = 1 + (r + r2 * (from_2 + r4 * (from_6 + r4 * from_10)));
    // 2ᵏ is taken in two halves, since it may lie outside the doubles when the result does not.
    lw_pair half = k * 0.5 + ROUNDER, rest = (k - (half - ROUNDER)) + ROUNDER;
    lw_store(result + i, series * two_to_the(half) * two_to_the(rest));
  }
}

// log m = 2·(s + s³/3 + s⁵/5 + …) with s = (m − 1) / (m + 1). Above √2, m is halved first, which
// keeps |s| below 0.172.
void lw_logs_of_one_plus(double *result, const double *values, size_t rows) {
  for (size_t i = 0; i < rows; i += 2) {
    lw_pair x = lw_load(values + i);
    lw_pair halved = lw_pair_select((lw_pair_bits)(x > 0.4142), lw_both(1), lw_both(0));
    lw_pair twice = (x - halved) / (1 + 0.5 * (x + halved));
    lw_pair z = 0.25 * twice * twice, z2 = z * z, z4 = z2 * z2;
    lw_pair from_3 = (1.0 / 3 + z * (1.0 / 5)) + z2 * (1.0 / 7 + z * (1.0 / 9));
    lw_pair from_11 = (1.0 / 11 + z * (1.0 / 13)) + z2 * (1.0 / 15 + z * (1.0 / 17));
    lw_pair series = from_3 + z4 * (from_11 + z4 * (1.0 / 19 + z * (1.0 / 21)));
    lw_store(result + i, halved * LN2_HIGH + (twice + (twice * z * series + halved * LN2_LOW)));
  }
}
