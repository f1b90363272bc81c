#include "descent/squared_error.h"

#include <math.h>

#include "leastwise.h"
#include "numeric/singular_values.h"

// After this many steps momentum's swings have died away, and only a steady approach is left.
enum { SWINGING_STEPS = 2000 };

static double curvature(const lw_loss *loss, size_t i) {
  return 2 * lw_dot(lw_axis(loss, i), lw_axis(loss, i), loss->width);
}

// Entry i of Aw − z: how far `weights` are from the minimum along axis i.
static inline double offset(const lw_loss *loss, size_t i, const double *weights) {
  const double *axis = lw_axis(loss, i);
  lw_pair sum = {0};
  for (size_t j = 0; j < loss->size; j += 2) sum += lw_load(axis + j) * lw_load(weights + j);
  return lw_pair_sum(sum) - lw_targets(loss)[i];
}

static double excess(const lw_loss *loss, const double *weights, double *gradient) {
  double offsets[LW_MAX_TERMS], squares = 0;
  for (size_t i = 0; i < loss->size; i++) {
    offsets[i] = offset(loss, i, weights);
    squares += offsets[i] * offsets[i];
  }
  for (size_t j = 0; j < loss->size; j += 4) {
    lw_pair first = {0}, second = {0};
    for (size_t i = 0; i < loss->size; i++) {
      first += offsets[i] * lw_load(lw_axis(loss, i) + j);
      second += offsets[i] * lw_load(lw_axis(loss, i) + j + 2);
    }
    lw_store(gradient + j, first + first);
    lw_store(gradient + j + 2, second + second);
  }
  return squares;
}

static double row_slope(double prediction, double response) {
  return 2 * (prediction - response);
}

static void nearest_minimum(const lw_loss *loss, const double *weights, double *minimum) {
  memcpy(minimum, weights, loss->width * sizeof *minimum);
  for (size_t i = 0; i < loss->size; i++) {
    double eigenvalue = curvature(loss, i);
    double multiple = eigenvalue > 0 ? 2 * offset(loss, i, minimum) / eigenvalue : 0;
    for (size_t j = 0; j < loss->size; j++) minimum[j] -= multiple * lw_axis(loss, i)[j];
  }
}

static lw_contours contours(const lw_loss *loss, size_t i, size_t j) {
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
  return (lw_contours){atan2(2 * ij, ii - jj) / 2, along, along > 0 ? ii / along * remainder : 0};
}

// With h = rate·curvature and momentum β, a step in the end multiplies an axis's offset by the
// larger root of r² − (1 + β − h)·r + β = 0. Returns log r², by way of 1 − |r|, which may be tiny.
static double log_shrinkage(double h, double momentum) {
  h = fmin(h, 2 * (1 + momentum) - h);
  double sum = 1 - momentum + h, discriminant = sum * sum - 4 * h;
  if (momentum > 0 && discriminant < 0) return log(momentum);
  double loss_per_step = momentum > 0 ? 2 * h / (sum + sqrt(discriminant)) : h;
  return fmax(2 * log1p(-loss_per_step), -1000);
}

// The least t at which Σ offsets²·exp(t·log_factors) is within the tolerance, by bisection.
static double steps_to_shrink(const double *offsets, const double *log_factors, size_t size,
                              double tolerance) {
  double too_few = -1, enough = 1e60;
  while (enough - too_few > fmax(1, 1e-9 * enough)) {
    double steps = floor(too_few / 2 + enough / 2), left = 0;
    for (size_t i = 0; i < size; i++) left += offsets[i] * offsets[i] * exp(steps * log_factors[i]);
    if (left <= tolerance)
      enough = steps;
    else
      too_few = steps;
  }
  return enough;
}

// Along each axis the descent is that of one parabola, whatever happens along the others.
static double steps_needed(const lw_loss *loss, const double *weights, double rate, double momentum,
                           double tolerance) {
  if (rate * loss->facts->steepest >= 2 * (1 + momentum)) return NAN;
  double offsets[LW_MAX_TERMS], pulls[LW_MAX_TERMS], moves[LW_MAX_TERMS], log_factors[LW_MAX_TERMS];
  for (size_t i = 0; i < loss->size; i++) {
    offsets[i] = offset(loss, i, weights);
    pulls[i] = rate * curvature(loss, i);
    moves[i] = 0;
    log_factors[i] = log_shrinkage(pulls[i], momentum);
  }
  if (momentum == 0) return steps_to_shrink(offsets, log_factors, loss->size, tolerance);
  // Momentum has converged only when it is within the tolerance twice running.
  double before = 0;
  for (int step = 0; step < SWINGING_STEPS; step++) {
    double now = 0;
    for (size_t i = 0; i < loss->size; i++) {
      now += offsets[i] * offsets[i];
      moves[i] = momentum * moves[i] - pulls[i] * offsets[i];
      offsets[i] += moves[i];
    }
    if (fmax(before, now) <= tolerance) return step;
    before = now;
  }
  double more = steps_to_shrink(offsets, log_factors, loss->size, tolerance);
  return SWINGING_STEPS + more + (before > tolerance);
}

const lw_loss_kind lw_squared_error = {excess, row_slope, nearest_minimum, contours, steps_needed};

void lw_find_axes(const lw_loss *loss) {
  lw_orthogonalise_rows(lw_axis(loss, 0), lw_targets(loss), loss->size, loss->width);
  lw_loss_facts *facts = loss->facts;
  facts->flattest = INFINITY;
  // A redundant term's row is exactly 0, and no rotation touches it.
  for (size_t i = 0; i < loss->size; i++) {
    double eigenvalue = curvature(loss, i);
    if (!(eigenvalue <= facts->steepest)) facts->steepest = eigenvalue;
    if (eigenvalue > 0) facts->flattest = fmin(facts->flattest, eigenvalue);
  }
}
