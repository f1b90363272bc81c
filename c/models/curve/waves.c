// Frequencies and phases, however a formula spells them: w·x, 2π·f·x, x/T, √(k/m)·(x − x0).
// Each is measured on the sine's angle itself, by changing the parameter and seeing what it does.
#include <math.h>

#include "models/curve/curve_fit.h"
#include "numeric/periodogram.h"

// The part of parameter j's angle that varies and has no parameter: x, or log(x), or x − 1950.
static size_t find_axis(const lw_curve_fit *fit, size_t j) {
  const lw_op *ops = fit->curve->program->ops;
  size_t y = fit->roles[j].angle;
  while (ops[y].parameters) {
    const lw_op *a = &ops[ops[y].a], *b = &ops[ops[y].b];
    bool is_in_b = !a->varies || (b->varies && lw_has_bit(b->parameters & ~a->parameters, j));
    y = is_in_b ? ops[y].b : ops[y].a;
  }
  return y;
}

lw_spectrum *lw_spectrum_of(const lw_curve_fit *fit, size_t parameter) {
  for (size_t i = 0; i < fit->spectrum_count && fit->roles[parameter].wave; i++) {
    if (fit->spectra[i].axis == find_axis(fit, parameter)) return &fit->spectra[i];
  }
  return NULL;
}

static lw_spectrum measure_axis(lw_curve_fit *fit, size_t axis) {
  lw_spectrum spectrum = {.axis = axis, .range = {INFINITY, -INFINITY}};
  for (size_t first = 0; first < fit->sample.count; first += LW_BLOCK_ROWS) {
    size_t count = lw_min(LW_BLOCK_ROWS, fit->sample.count - first);
    lw_seek_sample(fit, first);
    lw_curve_values(fit->curve, fit->leader.parameters, 0, lw_padded(count));
    const double *values = fit->curve->program->ops[axis].values;
    for (size_t row = 0; row < count; row++) {
      if (values[row] < spectrum.range.min) spectrum.ends[0] = first + row;
      if (values[row] > spectrum.range.max) spectrum.ends[1] = first + row;
      spectrum.range.min = fmin(spectrum.range.min, values[row]);
      spectrum.range.max = fmax(spectrum.range.max, values[row]);
    }
  }
  return spectrum;
}

bool lw_find_spectra(lw_curve_fit *fit) {
  for (size_t j = 0; j < fit->curve->count && fit->spectrum_count < LW_MAX_AXES; j++) {
    if (!fit->roles[j].wave || lw_spectrum_of(fit, j)) continue;
    if (!fit->spectra) fit->spectra = LW_NEW(fit->model->job, lw_spectrum, LW_MAX_AXES);
    if (!fit->spectra) return false;
    lw_spectrum spectrum = measure_axis(fit, find_axis(fit, j));
    if (isnormal(spectrum.range.max - spectrum.range.min))
      fit->spectra[fit->spectrum_count++] = spectrum;
  }
  return true;
}

double lw_frequency(lw_curve_fit *fit, const double *parameters, size_t j) {
  const lw_spectrum *spectrum = lw_spectrum_of(fit, j);
  size_t angle = fit->roles[j].angle;
  double first = lw_value_in_row(fit, parameters, angle, spectrum->ends[0]);
  double last = lw_value_in_row(fit, parameters, angle, spectrum->ends[1]);
  return fabs(last - first) / (spectrum->range.max - spectrum->range.min);
}

// The frequency is taken to be a power of the parameter, and doubling that shows which.
void lw_set_frequency(lw_curve_fit *fit, double *parameters, size_t j, double frequency) {
  double value = parameters[j], now = lw_frequency(fit, parameters, j);
  parameters[j] = 2 * value;
  double power = log2(lw_frequency(fit, parameters, j) / now);
  double tuned = value * pow(frequency / now, 1 / power);
  parameters[j] = isnormal(tuned) ? tuned : value;
}

// Uneven x can show a wave that is faster than half a cycle a row. But there are thousands of
// those, and where x is nearly even one of them will follow the noise; so it has to fit far better.
double lw_handicap(lw_curve_fit *fit, const lw_attempt *attempt, size_t rows) {
  const double evidence = 24; // twice the log of the likelihood ratio
  for (size_t j = 0; j < fit->curve->count && !attempt->from_start; j++) {
    const lw_spectrum *spectrum = lw_spectrum_of(fit, j);
    if (spectrum && lw_frequency(fit, attempt->parameters, j) * spectrum->spacing > LW_TURN / 2)
      return exp(evidence / fmax(1, (double)rows - (double)lw_free_count(fit->curve)));
  }
  return 1;
}

double lw_phase_period(lw_curve_fit *fit, const double *parameters, size_t j) {
  size_t angle = fit->roles[j].angle;
  if (angle == LW_NONE || fit->roles[j].wave) return 0;
  double moved[LW_MAX_PARAMETERS];
  memcpy(moved, parameters, sizeof moved);
  // A change that is as large as the angle loses no digits beside it.
  double before = lw_value_in_row(fit, parameters, angle, 0);
  double change = 1 + fabs(before) + fabs(parameters[j]);
  moved[j] += change;
  double period = LW_TURN * (change / fabs(lw_value_in_row(fit, moved, angle, 0) - before));
  return isfinite(period) ? period : 0;
}
