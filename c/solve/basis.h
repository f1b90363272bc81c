// Takes coefficients between the conditioned basis, with powers of u = v / scale − offset, and
// plain powers of v / scale. It is done in double-double, since large offsets cancel many digits.
#ifndef LW_BASIS_H
#define LW_BASIS_H

#include "numeric/cholesky.h"

// coefficients[to] += δ[variable] · coefficients[from]
typedef struct {
  size_t variable, turn, from, to;
} lw_shift_step;

typedef struct {
  size_t size, variable_count;
  lw_shift_step *steps;
  size_t step_count;
  lw_dd *offsets; // for each variable
  int *exponents; // a plain coefficient times 2^exponent is in the data's own units
  bool intercept; // it is the first column
  double response_offset;

  // For each column, null unless it is redundant and a shift can give it a coefficient:
  // the plain v with D·v = 0 and v[column] = 1.
  lw_dd **null_vectors;
} lw_basis;

bool lw_basis_create(lw_job *job, lw_basis *basis, size_t size, size_t variable_count);
void lw_sort_shift_steps(lw_basis *basis);

// Rewrites coefficients on powers of u + sign·δ as coefficients on powers of u.
void lw_shift(const lw_basis *basis, const lw_dd *deltas, double sign, lw_dd *coefficients);
// The transpose of that linear map.
void lw_shift_transposed(const lw_basis *basis, const lw_dd *deltas, double sign, lw_dd *vector);

// From here on lw_to_plain leaves no coefficient on redundant columns. Shifts must be triangular.
bool lw_basis_avoid_redundant(lw_job *job, lw_basis *basis, const lw_factor *factor);

// Linear, so it serves for differences and errors of coefficients too.
void lw_to_plain(const lw_basis *basis, lw_dd *coefficients);
// A model's coefficients: the same, with the response's centre put back.
void lw_to_plain_model(const lw_basis *basis, lw_dd *coefficients);

#endif
