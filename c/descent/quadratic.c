#include "descent/quadratic.h"

#include <math.h>

#include "numeric/singular_values.h"

void lw_set_quadratic(const lw_loss *loss, const lw_factor *factor, const lw_dd *exact,
                      double divisor, lw_dd *work) {
  for (size_t j = 0; j < loss->size; j++) {
    lw_multiply_upper(factor, loss->columns + j * loss->size, work);
    for (size_t i = 0; i < loss->size; i++) lw_axis(loss, i)[j] = work[i].high / divisor;
  }
  lw_multiply_upper(factor, exact, work);
  for (size_t i = 0; i < loss->size; i++) loss->targets[i] = work[i].high / divisor;
}

// Givens's rotation of a row into axis j, which leaves the row a 0 in column j.
static void rotate_into(const lw_loss *loss, size_t j, double *row, double *target) {
  if (row[j] == 0) return;
  double *axis = lw_axis(loss, j), length = hypot(axis[j], row[j]);
  double cosine = axis[j] / length, sine = -row[j] / length;
  lw_rotate(axis, row, loss->width, cosine, sine);
  lw_rotate(loss->targets + j, target, 1, cosine, sine);
  row[j] = 0;
}

// The QR factorisation of A stacked on P, which leaves a triangle in A and nothing of P.
static void take_in_penalty(const lw_loss *loss, const double *penalty_targets, double *row) {
  for (size_t i = 0; i < loss->size; i++) {
    for (size_t j = 0; j < i; j++) rotate_into(loss, j, lw_axis(loss, i), loss->targets + i);
  }
  for (size_t i = 0; i < loss->size; i++) {
    double target = penalty_targets[i];
    memcpy(row, loss->penalty + i * loss->width, loss->width * sizeof *row);
    for (size_t j = 0; j < loss->size; j++) rotate_into(loss, j, row, &target);
  }
}

void lw_find_axes(const lw_loss *loss, const double *penalty_targets, double *work) {
  if (loss->penalty) take_in_penalty(loss, penalty_targets, work);
  lw_orthogonalise_rows(lw_axis(loss, 0), loss->targets, loss->size, loss->width);
  lw_loss_facts *facts = loss->facts;
  facts->steepest = 0;
  facts->flattest = INFINITY;
  // A redundant term's row is exactly 0, and no rotation touches it.
  for (size_t i = 0; i < loss->size; i++) {
    double eigenvalue = lw_axis_curvature(loss, i);
    if (!(eigenvalue <= facts->steepest)) facts->steepest = eigenvalue;
    if (eigenvalue > 0) facts->flattest = fmin(facts->flattest, eigenvalue);
  }
}

double lw_newton_decrement(const lw_loss *loss, const double *gradient) {
  double squares = 0;
  for (size_t i = 0; i < loss->size; i++) {
    double eigenvalue = lw_axis_curvature(loss, i);
    if (eigenvalue == 0) continue;
    double offset = lw_dot(lw_axis(loss, i), gradient, loss->width) / eigenvalue;
    squares += offset * offset;
  }
  return squares;
}

void lw_nearest_minimum(const lw_loss *loss, const double *weights, double *minimum) {
  memcpy(minimum, weights, loss->width * sizeof *minimum);
  for (size_t i = 0; i < loss->size; i++) {
    double eigenvalue = lw_axis_curvature(loss, i);
    double multiple = eigenvalue > 0 ? 2 * lw_axis_offset(loss, i, minimum) / eigenvalue : 0;
    for (size_t j = 0; j < loss->size; j++) minimum[j] -= multiple * lw_axis(loss, i)[j];
  }
}

lw_ellipse lw_ellipse_of(const lw_loss *loss, size_t i, size_t j) {
  double ii = 0, ij = 0, jj = 0;
  for (size_t k = 0; k < loss->size; k++) {
    const double *axis = lw_axis(loss, k);
    ii += axis[i] * axis[i];
    ij += axis[i] * axis[j];
    jj += axis[j] * axis[j];
  }
  double slope = ii > 0 ? ij / ii : 0, remainder = 0;
  for (size_t k = 0; k < loss->size; k++) {
    double left = lw_axis(loss, k)[j] - slope * lw_axis(loss, k)[i];
    remainder += left * left;
  }
  // The lesser eigenvalue comes from the determinant, which has no cancellation in this form.
  double along = (ii + jj + hypot(ii - jj, 2 * ij)) / 2;
  return (lw_ellipse){atan2(2 * ij, ii - jj) / 2, along, along > 0 ? ii / along * remainder : 0};
}
