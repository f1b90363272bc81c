// The rows that a curve fit keeps in memory, and the sums that the solver needs from any rows.
#include <math.h>

#include "models/curve/curve_fit.h"

static double *sample_column(const lw_curve_fit *fit, size_t column) {
  return fit->sample + column * fit->sample_room;
}

// Reservoir sampling. Evenly spaced rows could be in step with an oscillation.
void lw_sample_block(lw_curve_fit *fit) {
  const lw_frame *frame = &fit->model->frame;
  size_t inputs = frame->input_count;
  for (size_t row = 0; row < frame->count; row++) {
    size_t seen = frame->row_total - frame->count + row;
    size_t place =
        seen < fit->sample_room ? fit->sample_count++ : lw_random_below(&fit->random, seen + 1);
    if (place >= fit->sample_room) continue;
    for (size_t i = 0; i < inputs; i++) {
      sample_column(fit, i)[place] = frame->program.ops[frame->inputs[i].op].values[row];
    }
    sample_column(fit, inputs)[place] =
        lw_variable_op(frame, fit->model->terms.response)->values[row];
    sample_column(fit, inputs + 1)[place] = frame->weights ? frame->weights[row] : 1;
  }
}

void lw_finish_sample(lw_curve_fit *fit) {
  const lw_frame *frame = &fit->model->frame;
  size_t inputs = frame->input_count;
  for (size_t i = 0; i < inputs; i++)
    lw_fill_padding(sample_column(fit, i), fit->sample_count, *sample_column(fit, i));
  double *response = sample_column(fit, inputs), *weights = sample_column(fit, inputs + 1),
         squares = 0;
  for (size_t row = 0; row < fit->sample_count; row++) {
    response[row] /= lw_response(fit->model)->scale;
    if (frame->weighted) weights[row] /= frame->weight_scale;
    squares += weights[row] * response[row] * response[row];
  }
  fit->solver.response_norm = sqrt(squares);
}

void lw_seek_sample(const lw_curve_fit *fit, size_t row) {
  const lw_frame *frame = &fit->model->frame;
  for (size_t i = 0; i < frame->input_count; i++) {
    frame->program.ops[frame->inputs[i].op].values = sample_column(fit, i) + row;
  }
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

void lw_add_to_trial(lw_curve_fit *fit, const double *response, const double *weights, size_t count,
                     unsigned purpose) {
  lw_curve *curve = fit->curve;
  lw_point *trial = &fit->solver.trial;
  size_t rows = lw_padded(count);
  double unit = lw_response(fit->model)->scale;
  lw_column residuals = curve->columns[curve->count];
  lw_standardise(residuals, lw_curve_values(curve, trial->parameters, purpose, rows), 0, 1 / unit,
                 rows, false);
  lw_apply(LW_OP_SUBTRACT, residuals.high, response, residuals.high, rows);
  lw_fill_padding(residuals.high, count, 0);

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
  columns[size++] = residuals;

  lw_dd part[(LW_MAX_PARAMETERS + 1) * (LW_MAX_PARAMETERS + 2) / 2];
  lw_gram_pick(part, trial->gram, places, size);
  lw_gram_add(part, size, &(lw_matrix_block){columns, weights, rows, fit->solver.precise});
  for (size_t i = 0; i < size; i++) {
    for (size_t j = 0; j <= i; j++)
      trial->gram[lw_packed(places[i], places[j])] = part[lw_packed(i, j)];
  }
}

void lw_evaluate_sample(lw_curve_fit *fit, unsigned purpose) {
  const lw_frame *frame = &fit->model->frame;
  const double *response = sample_column(fit, frame->input_count);
  lw_clear_trial(fit);
  for (size_t row = 0; row < fit->sample_count; row += LW_BLOCK_ROWS) {
    lw_seek_sample(fit, row);
    const double *weights = frame->weighted ? response + fit->sample_room + row : NULL;
    lw_add_to_trial(fit, response + row, weights, lw_min(LW_BLOCK_ROWS, fit->sample_count - row),
                    purpose);
  }
}

void lw_improve(lw_curve_fit *fit, lw_attempt *attempt, double tolerance, int evaluation_limit) {
  lw_marquardt *solver = &fit->solver;
  solver->tolerance = tolerance;
  solver->evaluation_limit = evaluation_limit;
  solver->precise = false;
  lw_marquardt_start(solver, attempt->parameters);
  while (solver->status == LW_EVALUATE) {
    lw_evaluate_sample(fit, LW_FOR_SLOPES);
    lw_marquardt_advance(solver);
  }
  memcpy(attempt->parameters, solver->current.parameters, sizeof attempt->parameters);
  attempt->sum = fmin(lw_sum_of_squares(solver, &solver->current), INFINITY);
}

void lw_project(lw_curve_fit *fit, lw_attempt *attempt, uint32_t chosen) {
  lw_point *trial = &fit->solver.trial;
  for (size_t j = 0; j < fit->curve->count; j++)
    trial->parameters[j] = chosen >> j & 1 ? 0 : attempt->parameters[j];
  fit->solver.precise = false;
  lw_evaluate_sample(fit, LW_FOR_LINEAR_SLOPES);
  attempt->sum = lw_solve_linear_parameters(&fit->solver, trial, chosen);
  memcpy(attempt->parameters, trial->parameters, sizeof attempt->parameters);
}
