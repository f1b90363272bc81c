#include "solve/marquardt.h"

#include <math.h>

#include "solve/least_squares.h"

// Slopes that differ by less than this share are the same slope, rounded in different ways.
static const double SLOPE_NOISE = 1e-12;
enum { MAX_DAMPING_STEPS = 30 };

bool lw_marquardt_create(lw_job *job, lw_marquardt *solver, size_t count) {
  solver->count = count;
  solver->current.gram = LW_NEW(job, lw_dd, lw_triangle(count + 1));
  solver->trial.gram = LW_NEW(job, lw_dd, lw_triangle(count + 1));
  solver->system = LW_NEW(job, lw_dd, lw_triangle(count));
  solver->work = LW_NEW(job, lw_dd, lw_triangle(count));
  for (size_t j = 0; j < count; j++) {
    solver->box.lower[j] = -INFINITY;
    solver->box.upper[j] = INFINITY;
  }
  return lw_factor_create(job, &solver->factor, count);
}

void lw_marquardt_bound(lw_marquardt *solver, const double *lower, const double *upper) {
  for (size_t j = 0; j < solver->count; j++) {
    solver->box.lower[j] = fmax(lower[j], -INFINITY);
    solver->box.upper[j] = fmin(upper[j], INFINITY);
    if (lower[j] == upper[j])
      solver->fixed |= UINT32_C(1) << j;
    else if (!isnan(lower[j]) || !isnan(upper[j]))
      solver->bounded |= UINT32_C(1) << j;
  }
}

void lw_marquardt_clamp(const lw_marquardt *solver, double *parameters) {
  for (size_t j = 0; j < solver->count; j++) {
    if (parameters[j] < solver->box.lower[j]) parameters[j] = solver->box.lower[j];
    if (parameters[j] > solver->box.upper[j]) parameters[j] = solver->box.upper[j];
  }
}

void lw_marquardt_start(lw_marquardt *solver, const double *parameters) {
  memmove(solver->trial.parameters, parameters, solver->count * sizeof(double));
  lw_marquardt_clamp(solver, solver->trial.parameters);
  memset(solver->metric, 0, sizeof solver->metric);
  solver->status = LW_EVALUATE;
  solver->started = solver->polishing = solver->projected = false;
  solver->evaluations = 0;
  solver->radius = solver->damping = 0;
}

static double column_norm(const lw_point *point, size_t j) {
  return sqrt(point->gram[lw_packed(j, j)].high);
}

static lw_equations equations_of(lw_marquardt *solver, const lw_point *point, const lw_dd *matrix) {
  return (lw_equations){.matrix = matrix,
                        .pull = point->gram + lw_triangle(solver->count),
                        .noise = solver->precise ? SLOPE_NOISE : 1e-7,
                        .factor = &solver->factor,
                        .work = solver->work};
}

static void factorise(lw_marquardt *solver, const lw_dd *matrix, uint32_t held) {
  lw_equations equations = equations_of(solver, &solver->current, matrix);
  lw_factorise_holding(&equations, held);
  solver->held = held;
}

// The parameters that are on a bound; if asked, only those that the data pulls past it.
static uint32_t on_bounds(const lw_marquardt *solver, bool pulled_out) {
  const lw_point *point = &solver->current;
  uint32_t found = 0;
  for (size_t j = 0; j < solver->count && solver->bounded; j++) {
    double pull = pulled_out ? point->gram[lw_packed(solver->count, j)].high : 0;
    if ((point->parameters[j] == solver->box.lower[j] && pull <= 0) ||
        (point->parameters[j] == solver->box.upper[j] && pull >= 0))
      found |= UINT32_C(1) << j;
  }
  return found;
}

static bool determines_the_free(const lw_marquardt *solver) {
  return solver->factor.rank + (size_t)__builtin_popcount(solver->held) == solver->count;
}

bool lw_marquardt_factorise(lw_marquardt *solver) {
  factorise(solver, solver->current.gram, solver->fixed);
  if (solver->bounded && !determines_the_free(solver))
    factorise(solver, solver->current.gram, solver->fixed | on_bounds(solver, false));
  return determines_the_free(solver);
}

// Solves (factor)·step = Jᵀr, and returns stepᵀJᵀr.
static double solve_step(const lw_marquardt *solver, const lw_point *point, lw_dd *step) {
  size_t count = solver->count;
  memcpy(step, point->gram + lw_triangle(count), count * sizeof *step);
  lw_solve_lower(&solver->factor, step, count);
  double gain = lw_dd_dot(step, step, count).high;
  lw_solve_upper(&solver->factor, step, count);
  return gain;
}

// The step that takes parameter j to this value.
static double step_to(const lw_point *point, size_t j, double value) {
  return (value - point->parameters[j]) * point->scales[j];
}

// The best step for `matrix` that stays within the bounds, and its gain. It spoils the factor.
static double best_step(lw_marquardt *solver, const lw_point *point, const lw_dd *matrix,
                        uint32_t held, lw_dd *step) {
  if (!solver->bounded) {
    factorise(solver, matrix, held);
    return solve_step(solver, point, step);
  }
  lw_box steps;
  for (size_t j = 0; j < solver->count; j++) {
    steps.lower[j] = step_to(point, j, solver->box.lower[j]);
    steps.upper[j] = step_to(point, j, solver->box.upper[j]);
  }
  lw_equations equations = equations_of(solver, point, matrix);
  return lw_step_in_box(&equations, &steps, held, step);
}

// A step to a bound ends exactly on it.
static void move(const lw_marquardt *solver, lw_point *to, const lw_point *from,
                 const lw_dd *step) {
  for (size_t j = 0; j < solver->count; j++) {
    double value = from->parameters[j] + step[j].high / from->scales[j];
    if (lw_has_bit(solver->bounded, j) && step[j].high != 0) {
      double bound = step[j].high > 0 ? solver->box.upper[j] : solver->box.lower[j];
      if (fabs(step[j].high) >= fabs(step_to(from, j, bound))) value = bound;
    }
    to->parameters[j] = value;
  }
  lw_marquardt_clamp(solver, to->parameters);
}

double lw_solve_linear_parameters(lw_marquardt *solver, lw_point *point, uint32_t chosen) {
  double sum = lw_sum_of_squares(solver, point);
  if (!isfinite(sum)) return INFINITY;
  lw_dd step[LW_MAX_PARAMETERS];
  sum -= best_step(solver, point, point->gram, ~chosen, step);
  move(solver, point, point, step);
  return sum;
}

// ‖metric·step‖, with metric²·step left in `weighted`.
static double step_length(const lw_marquardt *solver, const lw_dd *step, lw_dd *weighted) {
  double squares = 0;
  for (size_t j = 0; j < solver->count; j++) {
    double metric = solver->metric[j] / solver->current.scales[j];
    squares += metric * step[j].high * metric * step[j].high;
    weighted[j] = lw_dd_of(metric * metric * step[j].high);
  }
  return sqrt(squares);
}

// Finds the damping at which the step is as long as the radius, by Newton's method on 1 / length.
// It starts from the Gauss-Newton step and its factor.
static void propose(lw_marquardt *solver, lw_dd *step) {
  size_t count = solver->count;
  lw_dd weighted[LW_MAX_PARAMETERS];
  double gain = solver->gain;
  uint32_t held = solver->fixed | on_bounds(solver, true);
  if (solver->bounded) {
    factorise(solver, solver->current.gram, held);
    solve_step(solver, &solver->current, step);
  }
  solver->damping = 0;
  for (int i = 0;; i++) {
    double length = solver->length = step_length(solver, step, weighted);
    if (!(length > 1.1 * solver->radius) || i == MAX_DAMPING_STEPS) break;
    lw_solve_lower(&solver->factor, weighted, count);
    double slope = lw_dd_dot(weighted, weighted, count).high / (length * length);
    solver->damping += (length - solver->radius) / solver->radius / slope;
    memcpy(solver->system, solver->current.gram, lw_triangle(count) * sizeof(lw_dd));
    for (size_t j = 0; j < count; j++) {
      double metric = solver->metric[j] / solver->current.scales[j];
      lw_dd *diagonal = &solver->system[lw_packed(j, j)];
      *diagonal = lw_dd_add(*diagonal, lw_dd_of(solver->damping * metric * metric));
    }
    factorise(solver, solver->system, held);
    gain = solve_step(solver, &solver->current, step);
  }
  if (solver->bounded) {
    const lw_dd *matrix = solver->damping == 0 ? solver->current.gram : solver->system;
    gain = best_step(solver, &solver->current, matrix, held, step);
    solver->length = step_length(solver, step, weighted);
  }
  solver->promised = gain + solver->damping * solver->length * solver->length;
  move(solver, &solver->trial, &solver->current, step);
}

// How far rounding moves the curve: that of y, and of each parameter's contribution.
static double curve_noise(const lw_marquardt *solver) {
  const lw_point *point = &solver->current;
  double size = solver->response_norm;
  for (size_t j = 0; j < solver->count; j++) {
    size += fabs(point->parameters[j] * point->scales[j]) * column_norm(point, j);
  }
  return LW_DOUBLE_ERROR * size;
}

static void widen_metric(lw_marquardt *solver) {
  const lw_point *point = &solver->current;
  double size = 0;
  for (size_t j = 0; j < solver->count; j++) {
    if (lw_has_bit(solver->linear | solver->fixed, j)) continue;
    solver->metric[j] = fmax(solver->metric[j], column_norm(point, j) * point->scales[j]);
    size = hypot(size, solver->metric[j] * point->parameters[j]);
  }
  // At first, a step may change the parameters by as much as their own size.
  if (solver->radius == 0) solver->radius = size > 0 ? size : solver->response_norm;
}

// A fixed parameter is no sign that rounding has hidden a column.
static bool needs_precise_gram(const lw_marquardt *solver) {
  lw_factor free_part = solver->factor;
  free_part.rank += (size_t)__builtin_popcount(solver->fixed);
  return lw_needs_precise_gram(&free_part);
}

static void step_from_current(lw_marquardt *solver) {
  lw_dd step[LW_MAX_PARAMETERS];
  factorise(solver, solver->current.gram, solver->fixed);
  if (!solver->precise && needs_precise_gram(solver)) {
    solver->precise = true;
    solver->started = false;
    memcpy(solver->trial.parameters, solver->current.parameters, sizeof solver->trial.parameters);
    return;
  }
  const lw_point *point = &solver->current;
  solver->gain = solver->bounded ? best_step(solver, point, point->gram, solver->fixed, step)
                                 : solve_step(solver, point, step);
  double sum = lw_sum_of_squares(solver, &solver->current), noise = curve_noise(solver);
  double resolution = 4 * noise * (sqrt(sum) + noise);
  solver->polishing = solver->gain <= resolution;
  if (solver->gain <= solver->tolerance * sum) {
    solver->status = LW_CONVERGED;
  } else if (solver->polishing) {
    move(solver, &solver->trial, &solver->current, step);
  } else {
    widen_metric(solver);
    propose(solver, step);
    // Where the model is strongly curved, a Gauss-Newton step promises more than there is to gain.
    if (!(solver->promised > resolution / 16))
      solver->status = solver->gain <= 1e-9 * sum ? LW_CONVERGED : LW_STALLED;
  }
}

static void accept(lw_marquardt *solver) {
  lw_point previous = solver->current;
  solver->current = solver->trial;
  solver->trial = previous;
}

static bool polish(lw_marquardt *solver, double sum) {
  lw_dd step[LW_MAX_PARAMETERS];
  double gain = best_step(solver, &solver->trial, solver->trial.gram, solver->fixed, step);
  double before = lw_sum_of_squares(solver, &solver->current), noise = curve_noise(solver);
  bool better = sum <= before + 8 * noise * (sqrt(before) + noise) && gain < 0.95 * solver->gain;
  if (better)
    accept(solver);
  else
    solver->status = LW_CONVERGED;
  return better;
}

// Returns whether the step has been judged, rather than sent back with new linear parameters.
static bool judge(lw_marquardt *solver, double sum) {
  double ratio =
      isfinite(sum) ? (lw_sum_of_squares(solver, &solver->current) - sum) / solver->promised : -1;
  if (ratio < 0.9 && solver->linear && !solver->projected && isfinite(sum)) {
    lw_point moved = solver->trial;
    // Only where that gains a good part of what is missing is it worth another evaluation.
    if (sum - lw_solve_linear_parameters(solver, &moved, solver->linear) >
        0.3 * (1 - ratio) * solver->promised) {
      solver->trial = moved;
      solver->projected = true;
      return false;
    }
  }
  solver->projected = false;
  if (ratio < 0.25)
    solver->radius = (ratio < 0 ? 0.25 : 0.5) * fmin(solver->radius, solver->length);
  else if (ratio > 0.75 || solver->damping == 0)
    solver->radius = fmax(solver->radius / 2, 2 * solver->length);
  if (ratio > 1e-4)
    accept(solver);
  else if (solver->length == 0)
    solver->status = LW_STALLED;
  return solver->status == LW_EVALUATE;
}

void lw_marquardt_advance(lw_marquardt *solver) {
  double sum = lw_sum_of_squares(solver, &solver->trial);
  bool go_on = true;
  if (!solver->started) {
    solver->started = go_on = isfinite(sum);
    accept(solver);
    if (!go_on) solver->status = LW_UNDEFINED_AT_START;
  } else {
    go_on = solver->polishing ? polish(solver, sum) : judge(solver, sum);
  }
  if (go_on) step_from_current(solver);
  if (++solver->evaluations >= solver->evaluation_limit && solver->status == LW_EVALUATE) {
    solver->status = solver->polishing ? LW_CONVERGED : LW_OUT_OF_STEPS;
  }
}
