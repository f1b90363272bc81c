#include "solve/basis.h"

#include <stdlib.h>

bool lw_basis_create(lw_job *job, lw_basis *basis, size_t size, size_t variable_count) {
  *basis = (lw_basis){.size = size,
                      .variable_count = variable_count,
                      .offsets = LW_NEW(job, lw_dd, variable_count),
                      .exponents = LW_NEW(job, int, size),
                      .null_vectors = LW_NEW(job, lw_dd *, size)};
  return !lw_failed(job);
}

static int compare_steps(const void *first, const void *second) {
  const lw_shift_step *a = first, *b = second;
  if (a->variable != b->variable) return a->variable < b->variable ? -1 : 1;
  return (a->turn > b->turn) - (a->turn < b->turn);
}

// Steps of one turn touch different columns, so their order among themselves changes no bit.
void lw_sort_shift_steps(lw_basis *basis) {
  qsort(basis->steps, basis->step_count, sizeof *basis->steps, compare_steps);
}

static void add_shifted(lw_dd *target, lw_dd delta, double sign, lw_dd source) {
  if (delta.high == 0 || source.high == 0) return;
  *target = lw_dd_add(*target, lw_dd_multiply(sign < 0 ? lw_dd_negate(delta) : delta, source));
}

void lw_shift(const lw_basis *basis, const lw_dd *deltas, double sign, lw_dd *coefficients) {
  for (size_t i = 0; i < basis->step_count; i++) {
    lw_shift_step step = basis->steps[i];
    add_shifted(&coefficients[step.to], deltas[step.variable], sign, coefficients[step.from]);
  }
}

void lw_shift_transposed(const lw_basis *basis, const lw_dd *deltas, double sign, lw_dd *vector) {
  for (size_t i = basis->step_count; i-- > 0;) {
    lw_shift_step step = basis->steps[i];
    add_shifted(&vector[step.from], deltas[step.variable], sign, vector[step.to]);
  }
}

bool lw_basis_avoid_redundant(lw_job *job, lw_basis *basis, const lw_factor *factor) {
  for (size_t j = 0; j < basis->size && factor->rank < basis->size; j++) {
    if (!lw_is_redundant(factor, j)) continue;
    size_t i = 0;
    while (i < basis->step_count && basis->steps[i].to != j) i++;
    if (i == basis->step_count) continue;
    lw_dd *vector = LW_NEW(job, lw_dd, basis->size);
    if (!vector) return false;
    lw_null_vector(factor, j, vector);
    lw_to_plain(basis, vector);
    basis->null_vectors[j] = vector;
  }
  return true;
}

void lw_to_plain(const lw_basis *basis, lw_dd *coefficients) {
  lw_shift(basis, basis->offsets, -1, coefficients);
  for (size_t j = 0; j < basis->size; j++) {
    if (!basis->null_vectors[j]) continue;
    lw_dd_add_multiple(coefficients, lw_dd_negate(coefficients[j]), basis->null_vectors[j], j);
    coefficients[j] = lw_dd_of(0);
  }
}

void lw_to_plain_model(const lw_basis *basis, lw_dd *coefficients) {
  lw_to_plain(basis, coefficients);
  if (basis->intercept)
    coefficients[0] = lw_dd_add(coefficients[0], lw_dd_of(basis->response_offset));
}
