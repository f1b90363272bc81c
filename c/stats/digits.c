#include "stats/digits.h"

#include <math.h>

enum { MIN_DIGITS = 3, TRUSTED_DIGITS = 15, ALL_DIGITS = 17 };

double lw_round_to_decade(double value, double decade) {
  // Powers of ten are exact only from 1 up, so a small step is divided by instead.
  double power = pow(10, fabs(decade));
  return decade >= 0 ? round(value / power) * power : round(value * power) / power;
}

int lw_digits_needed(double *coefficients, const double *reach, size_t count, double height) {
  for (size_t j = 0; j < count; j++) {
    if (!(fabs(coefficients[j]) * reach[j] > 1e-12 * height)) coefficients[j] = 0;
  }
  for (int digits = MIN_DIGITS; digits <= TRUSTED_DIGITS; digits++) {
    double moved = 0;
    for (size_t j = 0; j < count; j++) {
      if (coefficients[j] == 0) continue;
      double decade = floor(log10(fabs(coefficients[j]))) + 1 - digits;
      double error = fabs(lw_round_to_decade(coefficients[j], decade) - coefficients[j]);
      moved += (error + 2e-16 * fabs(coefficients[j])) * reach[j];
    }
    if (moved <= 1e-3 * height) return digits;
  }
  return ALL_DIGITS;
}

double lw_round_middle(double min, double max) {
  return max > min ? lw_round_to_decade(min / 2 + max / 2, floor(log10(max - min))) : min;
}
