#include "solve/valley.h"

#include <math.h>

#include "leastwise.h"
#include "numeric/singular_values.h"

enum { FACTS = sizeof(lw_valley_facts) / sizeof(double) };

size_t lw_valley_length(size_t size) {
  return FACTS + size * (lw_padded(size) + 1 + 2 * size);
}

lw_valley lw_valley_view(double *numbers) {
  size_t size = (size_t)((const lw_valley_facts *)numbers)->size;
  double *axes = numbers + FACTS, *targets = axes + size * lw_padded(size);
  return (lw_valley){.facts = (lw_valley_facts *)numbers,
                     .size = size,
                     .width = lw_padded(size),
                     .axes = axes,
                     .targets = targets,
                     .columns = (lw_dd *)(targets + size)};
}

static const double *axis(const lw_valley *valley, size_t i) {
  return valley->axes + i * valley->width;
}

static double curvature(const lw_valley *valley, size_t i) {
  return 2 * lw_dot(axis(valley, i), axis(valley, i), valley->width);
}

// How far `weights` are from the bottom along axis i.
static double offset(const lw_valley *valley, size_t i, const double *weights) {
  const double *row = axis(valley, i);
  lw_pair sum = {0};
  for (size_t j = 0; j < valley->size; j += 2) sum += lw_load(row + j) * lw_load(weights + j);
  return lw_pair_sum(sum) - valley->targets[i];
}

void lw_valley_find_axes(lw_valley *valley) {
  lw_orthogonalise_rows(valley->axes, valley->targets, valley->size, valley->width);
  lw_valley_facts *facts = valley->facts;
  facts->flattest = INFINITY;
  // A redundant term's row is exactly 0, and no rotation touches it.
  for (size_t i = 0; i < valley->size; i++) {
    double eigenvalue = curvature(valley, i);
    if (!(eigenvalue <= facts->steepest)) facts->steepest = eigenvalue;
    if (eigenvalue > 0) facts->flattest = fmin(facts->flattest, eigenvalue);
  }
}

double lw_valley_excess(const lw_valley *valley, const double *weights, double *gradient) {
  double offsets[LW_MAX_TERMS], excess = 0;
  for (size_t i = 0; i < valley->size; i++) {
    offsets[i] = offset(valley, i, weights);
    excess += offsets[i] * offsets[i];
  }
  for (size_t j = 0; j < valley->size; j += 4) {
    lw_pair first = {0}, second = {0};
    for (size_t i = 0; i < valley->size; i++) {
      first += offsets[i] * lw_load(axis(valley, i) + j);
      second += offsets[i] * lw_load(axis(valley, i) + j + 2);
    }
    lw_store(gradient + j, first + first);
    lw_store(gradient + j + 2, second + second);
  }
  return excess;
}

void lw_valley_bottom(const lw_valley *valley, const double *weights, double *bottom) {
  memcpy(bottom, weights, valley->width * sizeof *bottom);
  for (size_t i = 0; i < valley->size; i++) {
    double eigenvalue = curvature(valley, i);
    double share = eigenvalue > 0 ? 2 * offset(valley, i, bottom) / eigenvalue : 0;
    for (size_t j = 0; j < valley->size; j++) bottom[j] -= share * axis(valley, i)[j];
  }
}

// Each step multiplies the offset along an axis by 1 − rate·curvature.
double lw_valley_steps_needed(const lw_valley *valley, const double *weights, double rate,
                              double tolerance) {
  double squares[LW_MAX_TERMS], log_factors[LW_MAX_TERMS];
  for (size_t i = 0; i < valley->size; i++) {
    double shrink = rate * curvature(valley, i);
    if (shrink >= 2) return NAN;
    squares[i] = offset(valley, i, weights) * offset(valley, i, weights);
    log_factors[i] = fmax(log1p(shrink * (shrink - 2)), -1000);
  }
  double too_few = -1, enough = 1e60;
  while (enough - too_few > fmax(1, 1e-9 * enough)) {
    double steps = floor(too_few / 2 + enough / 2), excess = 0;
    for (size_t i = 0; i < valley->size; i++) excess += squares[i] * exp(steps * log_factors[i]);
    *(excess <= tolerance ? &enough : &too_few) = steps;
  }
  return enough;
}

lw_section lw_valley_section(const lw_valley *valley, size_t i, size_t j) {
  double ii = 0, ij = 0, jj = 0;
  for (size_t k = 0; k < valley->size; k++) {
    const double *row = axis(valley, k);
    ii += row[i] * row[i];
    ij += row[i] * row[j];
    jj += row[j] * row[j];
  }
  double slope = ii > 0 ? ij / ii : 0, remainder = 0;
  for (size_t k = 0; k < valley->size; k++) {
    double left = axis(valley, k)[j] - slope * axis(valley, k)[i];
    remainder += left * left;
  }
  // The lesser eigenvalue comes from the determinant, which has no cancellation in this form.
  double along = (ii + jj + hypot(ii - jj, 2 * ij)) / 2;
  return (lw_section){atan2(2 * ij, ii - jj) / 2, along, along > 0 ? ii / along * remainder : 0};
}
