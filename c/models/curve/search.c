// Looks for a curve's best parameters with no start given. Each round draws the parameters that do
// not enter linearly, solves for those that do, and improves the most promising of its draws. Every
// other round keeps most of the best so far, which finds several peaks or waves one at a time.
#include <math.h>

#include "models/curve/curve_fit.h"

static const double TWO_PI = 6.283185307179586;
// Sums of squares this close belong to the same minimum.
static const double SAME_SUM = 1e-6;
enum { ROUND_EVALUATIONS = 100 };

static bool is_searched(const lw_curve_fit *fit, size_t j) {
  return fit->searched >> j & 1;
}

static bool has_waves(const lw_curve_fit *fit) {
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (is_searched(fit, j) && fit->roles[j].wave) return true;
  }
  return false;
}

bool lw_search_begin(lw_curve_fit *fit, uint32_t searched) {
  lw_curve *curve = fit->curve;
  lw_range *ranges = LW_NEW(fit->model->job, lw_range, curve->op + 1);
  if (!ranges) return false;
  for (size_t i = 0; i <= curve->op; i++) ranges[i] = (lw_range){INFINITY, -INFINITY};
  for (size_t row = 0; row < fit->sample_count; row += LW_BLOCK_ROWS) {
    size_t rows = lw_padded(lw_min(LW_BLOCK_ROWS, fit->sample_count - row));
    lw_seek_sample(fit, row);
    lw_curve_values(curve, fit->best.parameters, 0, rows);
    for (size_t i = 0; i <= curve->op; i++) {
      const lw_op *op = &curve->program->ops[i];
      if (op->purposes & LW_FOR_CURVE) lw_widen_range(&ranges[i], op->values, rows);
    }
  }
  fit->searched = searched;
  fit->round = fit->confirmations = 0;
  fit->rounds = 20 + 30 * __builtin_popcount(searched);
  return lw_find_roles(curve, ranges, lw_response(fit->model)->scale, fit->roles);
}

// Sets parameter j to cancel what it stands beside in one row, give or take its size.
static void place(lw_curve_fit *fit, double *parameters, size_t j) {
  const lw_role *role = &fit->roles[j];
  size_t row = lw_random_below(&fit->random, fit->sample_count);
  lw_seek_sample(fit, row - row % LW_ROW_GROUP);
  lw_curve_values(fit->curve, parameters, 0, LW_ROW_GROUP);
  double beside = fit->curve->program->ops[role->beside].values[row % LW_ROW_GROUP];
  double offset = (lw_random_uniform(&fit->random) < 0.5 ? 1e-3 : 1) * parameters[j];
  parameters[j] = role->is_factor ? 1 / beside : role->sign * beside + offset;
}

static void draw(lw_curve_fit *fit, lw_attempt *attempt, uint32_t redrawn) {
  size_t count = fit->curve->count;
  for (size_t j = 0; j < count; j++) {
    if (redrawn >> j & 1)
      attempt->parameters[j] = lw_guess(&fit->roles[j], fit->row_total, &fit->random);
  }
  for (size_t j = 0; j < count; j++) {
    bool placed = redrawn >> j & 1 && fit->roles[j].beside != LW_NONE &&
                  lw_random_uniform(&fit->random) < 0.7;
    if (placed) place(fit, attempt->parameters, j);
  }
  lw_project(fit, attempt, fit->curve->linear);
}

// One of the searched parameters, and at times the next: those of one peak are written together.
static uint32_t some_parameters(lw_curve_fit *fit) {
  uint32_t rest = fit->searched;
  for (size_t skipped = lw_random_below(&fit->random, (size_t)__builtin_popcount(rest)); skipped;
       skipped--)
    rest &= rest - 1;
  uint32_t later = rest & (rest - 1);
  return rest ^ (lw_random_uniform(&fit->random) < 0.5 ? later : later & (later - 1));
}

static bool is_same_sum(const lw_curve_fit *fit, double a, double b) {
  double norm = fit->solver.response_norm;
  return fabs(a - b) <= SAME_SUM * fmin(a, b) + 1e-24 * norm * norm;
}

// Lower for what a person would write: positive amplitudes and widths, slow waves, small phases.
static double oddness(const lw_curve_fit *fit, const lw_attempt *attempt) {
  double total = 0;
  for (size_t j = 0; j < fit->curve->count; j++) {
    double value = attempt->parameters[j], size = fabs(value) / exp(fit->roles[j].sizes[0]);
    if (lw_is_linear(fit->curve, j))
      total += value < 0 ? 2 : 0;
    else
      total += (value < 0) +
               (fit->roles[j].wave ? 10 * fit->roles[j].wave * log(size) : log1p(size) / 2);
  }
  return total;
}

bool lw_search_round(lw_curve_fit *fit) {
  // The best of many draws is a good start, but always of the same kind; a single draw is bolder.
  static const int DRAWS[] = {64, 16, 4, 1};
  bool waves = has_waves(fit), afresh = fit->round % 2 == 0 || !isfinite(fit->best.sum);
  int draws = waves ? 256 : DRAWS[fit->round / 2 % 4];
  uint32_t redrawn = afresh ? fit->searched : some_parameters(fit);
  lw_attempt chosen = {.sum = INFINITY};
  for (int i = 0, undefined = 0; i < draws + undefined; i++) {
    lw_attempt attempt = fit->best;
    draw(fit, &attempt, redrawn);
    undefined += !isfinite(attempt.sum) && undefined < 64;
    if (attempt.sum < chosen.sum) chosen = attempt;
  }
  if (isfinite(chosen.sum)) lw_improve(fit, &chosen, SAME_SUM / 100, ROUND_EVALUATIONS);
  if (is_same_sum(fit, chosen.sum, fit->best.sum)) {
    fit->confirmations += afresh && fit->solver.status == LW_CONVERGED;
    if (oddness(fit, &chosen) < oddness(fit, &fit->best)) fit->best = chosen;
  } else if (chosen.sum < fit->best.sum) {
    fit->best = chosen;
    fit->confirmations = 0;
  }
  // A minimum that fresh starts keep reaching is believed, unless a narrow one could be hiding.
  int enough = 2 + 3 * __builtin_popcount(fit->searched);
  return ++fit->round < fit->rounds && (waves || fit->confirmations < enough);
}

// Whether `other`, once its linear parameters are solved for, fits as well as `attempt`.
static bool is_equivalent(lw_curve_fit *fit, lw_attempt attempt, lw_attempt *other) {
  lw_project(fit, &attempt, fit->curve->linear);
  lw_project(fit, other, fit->curve->linear);
  double norm = fit->solver.response_norm;
  return fabs(other->sum - attempt.sum) <= SAME_SUM * attempt.sum + 1e-14 * norm * norm;
}

static void try_equivalent(lw_curve_fit *fit, lw_attempt attempt) {
  if (is_equivalent(fit, fit->best, &attempt) && oddness(fit, &attempt) < oddness(fit, &fit->best))
    fit->best = attempt;
}

void lw_simplify_best(lw_curve_fit *fit) {
  lw_attempt mirrored = fit->best;
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (is_searched(fit, j)) mirrored.parameters[j] *= -1;
  }
  try_equivalent(fit, mirrored);
  for (size_t j = 0; j < fit->curve->count; j++) {
    double value = fit->best.parameters[j];
    const double others[] = {-value, remainder(value, TWO_PI),
                             remainder(value + TWO_PI / 2, TWO_PI)};
    for (size_t k = 0; k < (has_waves(fit) ? 3 : 1) && is_searched(fit, j); k++) {
      lw_attempt attempt = fit->best;
      attempt.parameters[j] = others[k];
      try_equivalent(fit, attempt);
    }
  }
}

static bool restore_signs(lw_curve_fit *fit, lw_attempt *attempt) {
  lw_attempt mirrored = *attempt;
  bool crossed = false;
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (lw_is_linear(fit->curve, j) || !(attempt->parameters[j] * fit->start[j] < 0)) continue;
    mirrored.parameters[j] *= -1;
    crossed = true;
  }
  if (!crossed || !is_equivalent(fit, *attempt, &mirrored)) return false;
  *attempt = mirrored;
  return true;
}

// Exchanges two neighbouring runs of parameters. Returns whether that brings them nearer the order
// that they started in.
static bool exchange(const lw_curve_fit *fit, double *values, size_t first, size_t width) {
  double agreement = 0;
  for (size_t j = first, k = first + width; j < first + width; j++, k++) {
    double a = values[j], b = values[k];
    if (lw_is_linear(fit->curve, j) != lw_is_linear(fit->curve, k)) return false;
    if (!lw_is_linear(fit->curve, j))
      agreement += (a - b) * (fit->start[j] - fit->start[k]) / (a * a + b * b);
    values[j] = b;
    values[k] = a;
  }
  return agreement < 0;
}

bool lw_follow_start(lw_curve_fit *fit, lw_attempt *attempt) {
  bool changed = restore_signs(fit, attempt);
  for (size_t width = 1; 2 * width <= fit->curve->count; width++) {
    for (size_t first = 0; first + 2 * width <= fit->curve->count; first++) {
      lw_attempt other = *attempt;
      if (!exchange(fit, other.parameters, first, width) || !is_equivalent(fit, *attempt, &other))
        continue;
      *attempt = other;
      changed = true;
    }
  }
  return changed;
}
