// Many parameters give the same curve: a width or its negative, a phase a turn further on, two
// peaks in either order. This chooses among them, by trying each change and seeing if the fit is
// the same.
#include <math.h>

#include "models/curve/curve_fit.h"

static bool is_phase(const lw_curve_fit *fit, size_t j) {
  return fit->roles[j].angle != LW_NONE && !fit->roles[j].wave;
}

double lw_oddness(const lw_curve_fit *fit, const lw_attempt *attempt) {
  double total = 0;
  for (size_t j = 0; j < fit->curve->count; j++) {
    const lw_role *role = &fit->roles[j];
    double value = attempt->parameters[j], size = fabs(value) / exp(role->sizes[0]);
    if (lw_has_bit(fit->curve->fixed, j)) continue;
    if (lw_is_linear(fit->curve, j))
      total += value < 0 ? 2 : 0;
    else if (role->wave)
      total += 3 * (value < 0) + 100 * role->wave * log(size);
    else if (!is_phase(fit, j))
      total += (value < 0) + log1p(size) / 2;
  }
  return total;
}

// Whether `other`, once its linear parameters are solved for, fits as well as `attempt`.
static bool is_equivalent(lw_curve_fit *fit, lw_attempt attempt, lw_attempt *other) {
  const lw_box *box = &fit->solver.box;
  for (size_t j = 0; j < fit->curve->count; j++) {
    bool is_outside = other->parameters[j] < box->lower[j] || other->parameters[j] > box->upper[j];
    if (is_outside && !lw_is_linear(fit->curve, j)) return false;
  }
  lw_project(fit, &attempt, fit->curve->linear);
  lw_project(fit, other, fit->curve->linear);
  double norm = fit->sample.norm;
  return fabs(other->sum - attempt.sum) <= 1e-6 * attempt.sum + 1e-14 * norm * norm;
}

static bool take_if_plainer(lw_curve_fit *fit, lw_attempt *attempt, lw_attempt other) {
  if (!is_equivalent(fit, *attempt, &other) ||
      !(lw_oddness(fit, &other) < lw_oddness(fit, attempt) - 0.1))
    return false;
  *attempt = other;
  return true;
}

static bool try_negating(lw_curve_fit *fit, lw_attempt *attempt, uint32_t negated) {
  lw_attempt other = *attempt;
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (lw_has_bit(negated, j)) other.parameters[j] *= -1;
  }
  return negated && take_if_plainer(fit, attempt, other);
}

static bool simplify(lw_curve_fit *fit, lw_attempt *attempt, uint32_t movable) {
  size_t count = fit->curve->count;
  bool changed = try_negating(fit, attempt, movable);
  for (size_t j = 0; j < count; j++) {
    if (!lw_has_bit(movable, j)) continue;
    changed |= try_negating(fit, attempt, 1U << j);
    if (!fit->roles[j].wave) continue;
    uint32_t angle = fit->curve->program->ops[fit->roles[j].angle].parameters;
    changed |= try_negating(fit, attempt, angle & movable);
  }
  // Half a turn changes the amplitude's sign.
  for (size_t j = 0; j < count; j++) {
    if (!lw_has_bit(movable, j) || !is_phase(fit, j)) continue;
    lw_attempt other = *attempt;
    other.parameters[j] += lw_phase_period(fit, attempt->parameters, j) / 2;
    changed |= take_if_plainer(fit, attempt, other);
  }
  return changed;
}

static bool wrap_phases(lw_curve_fit *fit, lw_attempt *attempt) {
  bool changed = false;
  for (size_t j = 0; j < fit->curve->count; j++) {
    double period = lw_phase_period(fit, attempt->parameters, j), phase = attempt->parameters[j];
    if (period == 0 || (phase > -period / 2 && phase <= period / 2)) continue;
    lw_attempt other = *attempt;
    other.parameters[j] = phase - period * ceil(phase / period - 0.5);
    if (!is_equivalent(fit, *attempt, &other)) continue;
    attempt->parameters[j] = other.parameters[j];
    changed = true;
  }
  return changed;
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

static bool follow_start(lw_curve_fit *fit, lw_attempt *attempt) {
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

bool lw_make_plain(lw_curve_fit *fit, lw_attempt *attempt) {
  uint32_t movable = lw_nonlinear(fit->curve);
  for (size_t j = 0; j < fit->curve->count && attempt->from_start; j++) {
    if (!isnan(fit->start[j])) movable &= ~(1U << j);
  }
  double sum = attempt->sum;
  bool changed = simplify(fit, attempt, movable);
  changed |= follow_start(fit, attempt);
  changed |= wrap_phases(fit, attempt);
  attempt->sum = sum;
  return changed;
}
