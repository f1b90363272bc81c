// Ridge and lasso: minimises MSE + ridge·Σb² + lasso·Σ|b| over the coefficients b of the plain
// columns, standardised. It needs only the Gram matrix, so its cost does not depend on the rows.
//
// With C the columns' correlations and c their covariances with y, the minimum has
//   (C + ridge·I)·b = c − (lasso / 2)·sign(b)   wherever b is not 0.
// 1. Coordinate descent guesses the signs: Friedman, Hastie and Tibshirani, "Regularization paths
//    for generalized linear models via coordinate descent" (2010).
// 2. It crawls on columns as alike as powers are, so an active-set method finishes exactly: Lee,
//    Battle, Raina and Ng, "Efficient sparse coding algorithms" (2007).
#ifndef LW_PENALTY_H
#define LW_PENALTY_H

#include "solve/basis.h"

typedef struct {
  lw_job *job;
  const lw_basis *basis;
  size_t size;         // the design's columns; the response is the next
  lw_dd *correlation;  // (size + 1)², with c in the last row
  lw_dd *deviation;    // of each plain column; 0 for one that is left out
  lw_dd *means;        // of each conditioned column and the response
  size_t constant;     // the intercept, or a constant column that stands in for it; or `size`
  lw_dd *standardised; // b, from the last solve, which starts the next
  bool is_near;        // that b is so near the next that step 1 is a waste
  double *signs, *slopes;
  size_t *active;
  lw_dd *system, *work;
  lw_factor factor;
} lw_penalty;

bool lw_penalty_create(lw_job *job, lw_penalty *penalty, const lw_basis *basis);

// `gram` is of the design's columns, the response and, without an intercept, a column of ones.
void lw_penalty_prepare(lw_penalty *penalty, const lw_dd *gram);

// Changes to a Gram matrix with other weights. The standardisation stays, and so does the last b.
void lw_penalty_reweigh(lw_penalty *penalty, const lw_dd *gram);

// The least lasso penalty that makes every b zero.
double lw_penalty_largest_lasso(const lw_penalty *penalty);

// `lasso` is in the conditioned response's units. Writes coefficients on the conditioned columns.
bool lw_penalty_solve(lw_penalty *penalty, double ridge, double lasso, lw_dd *coefficients);

// Whether the lasso has set column j's coefficient to exactly 0.
static inline bool lw_penalty_removes(const lw_penalty *penalty, size_t j) {
  return j != penalty->constant && penalty->standardised[j].high == 0;
}

#endif
