// Random starting values of the right size for a curve's parameters, from its form and the data.
//
// It is dimensional analysis: what is added has the size of what it is added to, and the argument
// of exp or sin varies by about 1. That gives k in exp(-k * t) a size of 1 / (the span of t). A
// parameter that is added to something varying, as m in x − m, is also tried as a place in the
// data, and one that multiplies an exponential as what brings it to 1 there.
#ifndef LW_GUESSES_H
#define LW_GUESSES_H

#include "formula/curve.h"
#include "numeric/random.h"

typedef struct {
  double sizes[2]; // logarithms, by the span of the columns and by their magnitude
  size_t beside;   // the varying operation that it is added to or subtracted from, or LW_NONE
  double sign;     // it cancels that operation when it is `sign` times its value
  bool is_factor;  // it multiplies that operation instead, and cancels it as its reciprocal
  uint32_t group;  // the parameters of the summand that it is in, such as one peak's
  size_t angle;    // the varying argument of the first sine or cosine that it is in, or LW_NONE
  int wave;        // +1 if it is that angle's frequency, −1 if it is its period, otherwise 0
} lw_role;

// Everything but the sizes, which depend on the data.
void lw_find_roles(const lw_curve *curve, lw_role *roles);

// `ranges` has, for each operation that varies and has no parameter, the range of its values.
// `work` has room for a number for each operation.
void lw_find_sizes(const lw_curve *curve, const lw_range *ranges, double response_size,
                   double *work, lw_role *roles);

// A value for a parameter, by its size alone. `rows` bounds a frequency.
double lw_guess(const lw_role *role, size_t rows, lw_random *random);

#endif
