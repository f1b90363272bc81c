// A least-squares step that keeps each parameter between its bounds: Stark and Parker,
// "Bounded-variable least-squares: an algorithm and applications" (1995).
//
// 1. Solve for the parameters that are free, and go that way as far as the first bound.
// 2. Hold the parameter that met it, and go to 1.
// 3. Once no bound is met, free a parameter that is pulled away from its bound, and go to 1.
#ifndef LW_BOX_H
#define LW_BOX_H

#include "numeric/cholesky.h"

// A parameter whose two bounds are equal is fixed.
typedef struct {
  double lower[LW_MAX_PARAMETERS], upper[LW_MAX_PARAMETERS];
} lw_box;

// The normal equations matrix·step = pull, where some parameters may be held still.
typedef struct {
  const lw_dd *matrix, *pull;
  double noise; // the share of a column that is only rounding
  lw_factor *factor;
  lw_dd *work; // as large as `matrix`
} lw_equations;

static inline bool lw_has_bit(uint32_t set, size_t j) {
  return set >> j & 1;
}

// Factorises the matrix with the parameters in `held` as redundant columns.
void lw_factorise_holding(const lw_equations *equations, uint32_t held);

// `box` holds the least and greatest steps, and includes 0. Returns the fall in the sum of squares.
double lw_step_in_box(const lw_equations *equations, const lw_box *box, uint32_t held, lw_dd *step);

#endif
