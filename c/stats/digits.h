// How many digits an equation needs.
#ifndef LW_DIGITS_H
#define LW_DIGITS_H

#include <stddef.h>

// To a multiple of 10^decade.
double lw_round_to_decade(double value, double decade);

// The fewest significant digits, from 3 to 17, at which rounding every coefficient moves the curve
// by less than a thousandth of `height`. reach[j] is how far the curve moves for a unit of
// coefficient j. A coefficient that is only rounding error is set to 0.
int lw_digits_needed(double *coefficients, const double *reach, size_t count, double height);

// A number with few digits near the middle of the range.
double lw_round_middle(double min, double max);

#endif
