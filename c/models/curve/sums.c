// The sums that the solver needs from a curve's rows, and its runs on the sample.
#include <math.h>

#include "models/curve/curve_fit.h"

const double *lw_curve_residuals(lw_curve_fit *fit, const double *parameters,
                                 const double *response, size_t count, unsigned purpose) {
  size_t rows = lw_padded(count);
  lw_column residuals = fit->curve->columns[fit->curve->count];
  lw_standardise(residuals, lw_curve_values(fit->curve, parameters, purpose, rows), 0,
                 1 / lw_response(fit->model)->scale, rows, false);
  lw_apply(LW_OP_SUBTRACT, residuals.high, response, residuals.high, rows);
  lw_fill_padding(residuals.high, count, 0);
  return residuals.high;
}

void lw_clear_trial(lw_curve_fit *fit) {
  lw_point *trial = &fit->solver.trial;
  memset(trial->gram, 0, lw_triangle(fit->curve->count + 1) * sizeof(lw_dd));
  for (size_t j = 0; j < fit->curve->count; j++) trial->scales[j] = 0x1p-1000;
}

// Slopes can be too large to square, as that of a in a·exp(k·year), so each is kept below its
// scale.
static void widen_scale(lw_point *point, size_t j, size_t count, double size) {
  if (size <= point->scales[j]) return;
  double scale = lw_power_of_two_above(size), ratio = point->scales[j] / scale;
  for (size_t i = 0; i <= count; i++) {
    lw_dd *entry = &point->gram[lw_packed(i, j)];
    double factor = i == j ? ratio * ratio : ratio;
    *entry = (lw_dd){entry->high * factor, entry->low * factor};
  }
  point->scales[j] = scale;
}

static void add_products(lw_curve_fit *fit, const double *response, const double *weights,
                         size_t count, unsigned purpose) {
  lw_curve *curve = fit->curve;
  lw_point *trial = &fit->solver.trial;
  size_t rows = lw_padded(count);
  double unit = lw_response(fit->model)->scale;
  lw_curve_residuals(fit, trial->parameters, response, count, purpose);

  lw_column columns[LW_MAX_PARAMETERS + 1];
  size_t places[LW_MAX_PARAMETERS + 1], size = 0;
  for (size_t j = 0; j < curve->count; j++) {
    if (purpose != LW_FOR_SLOPES && !lw_is_linear(curve, j)) continue;
    const double *slopes = lw_curve_slopes(curve, j, count);
    lw_range range = {0, 0};
    lw_widen_range(&range, slopes, rows);
    widen_scale(trial, j, curve->count, lw_reach(range, 0) / unit);
    if (range.max > range.min)
      lw_standardise(curve->columns[j], slopes, 0, 1 / trial->scales[j] / unit, rows, false);
    places[size] = j;
    columns[size++] = curve->columns[j];
  }
  places[size] = curve->count;
  columns[size++] = curve->columns[curve->count];

  lw_dd part[(LW_MAX_PARAMETERS + 1) * (LW_MAX_PARAMETERS + 2) / 2];
  lw_gram_pick(part, trial->gram, places, size);
  lw_gram_add(part, size, &(lw_matrix_block){columns, weights, rows, fit->solver.precise});
  for (size_t i = 0; i < size; i++) {
    for (size_t j = 0; j <= i; j++)
      trial->gram[lw_packed(places[i], places[j])] = part[lw_packed(i, j)];
  }
}

void lw_add_to_trial(lw_curve_fit *fit, const double *response, const double *weights,
                     size_t count) {
  add_products(fit, response, weights, count, LW_FOR_SLOPES);
}

static void add_linear_products(lw_curve_fit *fit, const double *response, const double *weights,
                                size_t count) {
  add_products(fit, response, weights, count, LW_FOR_LINEAR_SLOPES);
}

void lw_start_solver(lw_curve_fit *fit, const lw_attempt *attempt, double tolerance, int limit) {
  lw_marquardt *solver = &fit->solver;
  solver->tolerance = tolerance;
  solver->evaluation_limit = limit;
  solver->response_norm = fit->sample.norm;
  solver->precise = false;
  lw_marquardt_start(solver, attempt->parameters);
}

// About how many rows the slopes of the least supported parameter are spread over. Each column of J
// is scaled to below 1, and so are the weights.
static double least_support(const lw_curve_fit *fit) {
  double least = INFINITY;
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (lw_has_bit(fit->curve->fixed, j)) continue;
    least = fmin(least, fit->solver.current.gram[lw_packed(j, j)].high);
  }
  return least * (double)fit->sample.count / fit->sample.weight;
}

// An amplitude that is only rounding, as of a wave on level data, determines nothing else. Its
// slopes are made the zeros that they really are.
static void clear_vanished_slopes(lw_marquardt *solver) {
  lw_point *point = &solver->current;
  uint32_t vanished = 0;
  for (size_t j = 0; j < solver->count; j++) {
    if (lw_has_bit(solver->fixed, j)) continue;
    double effect =
        point->parameters[j] * point->scales[j] * sqrt(point->gram[lw_packed(j, j)].high);
    if (fabs(effect) <= 1e-14 * solver->response_norm)
      vanished |= 1U << j;
    else if (!lw_has_bit(solver->linear, j))
      return;
  }
  for (size_t j = 0; j < solver->count && vanished & solver->linear; j++) {
    for (size_t i = 0; i < solver->count && !lw_has_bit(solver->linear, j); i++)
      point->gram[lw_packed(i, j)] = lw_dd_of(0);
  }
}

void lw_read_solver(lw_curve_fit *fit, lw_attempt *attempt) {
  lw_marquardt *solver = &fit->solver;
  memcpy(attempt->parameters, solver->current.parameters, sizeof attempt->parameters);
  attempt->sum = fmin(lw_sum_of_squares(solver, &solver->current), INFINITY);
  attempt->is_spike = least_support(fit) < 2;
  attempt->is_minimum = solver->status == LW_CONVERGED;
  if (!attempt->is_minimum) return;
  clear_vanished_slopes(solver);
  attempt->is_minimum = lw_marquardt_factorise(solver);
}

void lw_improve(lw_curve_fit *fit, lw_attempt *attempt, double tolerance, int evaluation_limit) {
  lw_start_solver(fit, attempt, tolerance, evaluation_limit);
  while (fit->solver.status == LW_EVALUATE) {
    lw_clear_trial(fit);
    lw_visit_sample(fit, lw_add_to_trial);
    lw_marquardt_advance(&fit->solver);
  }
  lw_read_solver(fit, attempt);
}

// Each parameter must bear on many rows, and leaving it out must cost many times the noise.
bool lw_is_well_supported(const lw_curve_fit *fit) {
  const lw_point *point = &fit->solver.current;
  double sum = lw_sum_of_squares(&fit->solver, point);
  double variance = lw_noise_variance(fit, sum, fit->sample.count);
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (lw_has_bit(fit->curve->fixed, j)) continue;
    double size = point->parameters[j] * point->scales[j];
    if (!(size * size * point->gram[lw_packed(j, j)].high > 100 * variance)) return false;
  }
  return least_support(fit) > 10;
}

void lw_project(lw_curve_fit *fit, lw_attempt *attempt, uint32_t chosen) {
  lw_point *trial = &fit->solver.trial;
  for (size_t j = 0; j < fit->curve->count; j++)
    trial->parameters[j] = chosen >> j & 1 ? 0 : attempt->parameters[j];
  lw_marquardt_clamp(&fit->solver, trial->parameters);
  bool precise = fit->solver.precise;
  fit->solver.precise = false;
  lw_clear_trial(fit);
  lw_visit_sample(fit, add_linear_products);
  attempt->sum = lw_solve_linear_parameters(&fit->solver, trial, chosen);
  fit->solver.precise = precise;
  memcpy(attempt->parameters, trial->parameters, sizeof attempt->parameters);
}
