// Confidence and prediction intervals. A curve's are those of its tangent plane (the delta method).
#include <math.h>

#include "models/inference.h"
#include "stats/distributions.h"

typedef struct {
  lw_orthonormal basis;
  double width; // the critical t times σ
} intervals;

static bool bound_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  intervals *self = model->task;
  const lw_frame *frame = &model->frame;
  if (!lw_model_predict_block(model, rows)) return false;
  lw_orthonormal_form(model, &self->basis);
  const double *fit = model->values.high;
  lw_frame_scatter(frame, fit, rows->output, rows->count);
  // The variance of the fit is σ²·‖q‖². A new row of weight 1 adds σ² of its own.
  for (size_t end = 0; end < 4; end++) {
    double bounds[LW_BLOCK_ROWS], own = end < 2 ? 0 : model->totals.weight_scale;
    double width = end % 2 ? self->width : -self->width;
    for (size_t row = 0; row < frame->count; row++) {
      bounds[row] = fit[row] + width * sqrt(self->basis.squared_norms[row] + own);
    }
    lw_frame_scatter(frame, bounds, rows->output + (end + 1) * rows->stride, rows->count);
  }
  return true;
}

bool lw_intervals_start(lw_job *job, size_t row_count, bool lenient, double level) {
  lw_model *model = lw_model_of(job);
  intervals *self = model->task = LW_NEW(job, intervals, 1);
  if (!self || !lw_require_inference(model)) return false;
  const lw_totals *totals = &model->totals;
  self->width = lw_t_critical(1 - level, lw_residual_freedom(totals)) *
                sqrt(lw_error_variance(totals)) * totals->scale;
  return lw_model_open_to_predict(model, row_count, lenient, 5) &&
         lw_orthonormal_create(model, &self->basis) &&
         lw_frame_pass(&model->frame, 1, bound_rows, lw_pass_done);
}
