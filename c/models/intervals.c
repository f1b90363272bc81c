// Confidence and prediction intervals. A curve's are those of its tangent plane (the delta method).
//
// Let q be a row's slopes in the orthonormal basis. The variance of its fit is σ²·‖q‖², or ‖Kᵀq‖²
// if the coefficients there have the robust covariance KKᵀ. A new row of weight w adds σ²/w of its
// own. With a link, the interval is found on its scale, and its ends are then taken to the mean's.
#include <math.h>

#include "base/report.h"
#include "models/inference.h"
#include "stats/distributions.h"

enum { FIT, CONFIDENCE, PREDICTION = CONFIDENCE + 2, OUTPUTS = PREDICTION + 2 };

typedef struct {
  lw_orthonormal basis;
  double width;  // the critical t times σ
  bool weighted; // the new rows come with weights or uncertainties
  bool predicts;
  void (*to_mean)(double *values, size_t rows); // null if there is no link to undo
  double column[LW_BLOCK_ROWS]; // the prediction, on the scale of the response's column
} intervals;

// A row without a weight still has a fit, so the weights bypass the frame, which would drop it.
// A new row's y is not known, so its σ is carried through the transform at the prediction.
static bool find_weights(lw_model *model, const lw_rows *rows, double *weights) {
  intervals *self = model->task;
  lw_frame *frame = &model->frame;
  const lw_uncertainties *uncertainties = &frame->uncertainties;
  lw_fill(weights, 1, frame->rows);
  if (!self->weighted) return true;
  const double *given = rows->input + frame->input_count * rows->stride;
  for (size_t row = 0; row < frame->count; row++) {
    double value = given[lw_place_in_block(frame, row)];
    bool absent = isnan(value) || value == (uncertainties->given ? INFINITY : 0);
    bool valid = value > 0 && value < INFINITY;
    if (!valid && !absent && !frame->lenient) return lw_fail_weight(frame, row, value);
    weights[row] = valid ? value : NAN;
  }
  if (uncertainties->slope != LW_NONE) {
    memcpy(self->column, model->values.high, frame->rows * sizeof(double));
    lw_invert(&frame->program, frame->variables[0].op, self->column, frame->rows);
    frame->program.ops[uncertainties->column].values = self->column;
  }
  return !uncertainties->given || lw_weigh_uncertainties(frame, weights, true);
}

static void output_column(const lw_model *model, const lw_rows *rows, size_t output,
                          double *values) {
  const intervals *self = model->task;
  lw_fill_padding(values, model->frame.count, 0);
  if (self->to_mean) self->to_mean(values, model->frame.rows);
  lw_frame_scatter(&model->frame, values, rows->output + output * rows->stride, rows->count);
}

// `weights` is null for the interval of the mean.
static void output_band(const lw_model *model, const lw_rows *rows, size_t output,
                        const double *weights) {
  const intervals *self = model->task;
  double lower[LW_BLOCK_ROWS], upper[LW_BLOCK_ROWS];
  for (size_t row = 0; row < model->frame.count; row++) {
    double own = weights ? model->totals.weight_scale / weights[row] : 0;
    double half = self->width * sqrt(self->basis.squared_norms[row] + own);
    lower[row] = model->values.high[row] - half;
    upper[row] = model->values.high[row] + half;
  }
  output_column(model, rows, output, lower);
  output_column(model, rows, output + 1, upper);
}

static bool bound_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  intervals *self = model->task;
  if (!lw_model_predict_block(model, rows)) return false;
  lw_orthonormal_form(model, &self->basis);
  lw_use_robust_variances(model, &self->basis);
  double fit[LW_BLOCK_ROWS];
  memcpy(fit, model->values.high, model->frame.count * sizeof *fit);
  output_column(model, rows, FIT, fit);
  output_band(model, rows, CONFIDENCE, NULL);
  if (!self->predicts) return true;
  double weights[LW_BLOCK_ROWS];
  if (!find_weights(model, rows, weights)) return false;
  output_band(model, rows, PREDICTION, weights);
  return true;
}

// Weights whose arithmetic and geometric means are both 1 are all 1.
static bool had_equal_weights(const lw_totals *totals) {
  return totals->weight * totals->weight_scale == totals->rows &&
         fabs(totals->log_weight) <= 1e-12 * totals->rows;
}

static bool report_intervals(lw_job *job) {
  const intervals *self = lw_model_of(job)->task;
  lw_report_boolean(job, "predicts", self->predicts);
  return !lw_failed(job);
}

bool lw_intervals_start(lw_job *job, size_t row_count, lw_weighting weighting, bool lenient,
                        double level, const double *covariance, size_t covariance_count) {
  lw_model *model = lw_model_of(job);
  lw_frame *frame = &model->frame;
  intervals *self = model->task = LW_NEW(job, intervals, 1);
  if (!self || !lw_require_inference(model) ||
      !lw_model_open_to_predict(model, row_count, lenient, OUTPUTS) ||
      !lw_prepare_uncertainties(frame, weighting)) {
    return false;
  }
  const lw_totals *totals = &model->totals;
  lw_model_use_robust_errors(job, covariance, covariance_count);
  self->width = lw_t_critical(1 - level, lw_reference_freedom(totals)) *
                sqrt(lw_error_variance(totals)) * totals->scale;
  self->weighted = weighting != LW_UNWEIGHTED;
  bool can_carry = frame->uncertainties.slope == LW_NONE ||
                   lw_invertible_column(&frame->program, frame->variables[0].op) != LW_NONE;
  self->predicts = self->weighted ? can_carry : had_equal_weights(totals);
  // A new row of yes or no, or a count, is not its mean plus a normal error.
  if (model->kind->to_mean) self->predicts = false;
  self->to_mean = model->on_link_scale ? NULL : model->kind->to_mean;
  model->on_link_scale = true;
  if (self->weighted && !lw_pass_prepare(job, row_count, frame->input_count + 1, OUTPUTS))
    return false;
  return lw_orthonormal_create(model, &self->basis) &&
         lw_frame_pass(frame, 1, bound_rows, report_intervals);
}
