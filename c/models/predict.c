// A loaded model on other rows: its predictions.
#include <math.h>

#include "base/failure.h"
#include "models/model.h"

bool lw_model_check_values(lw_model *model, bool lenient) {
  const lw_frame *frame = &model->frame;
  double *values = model->values.high;
  if (lw_all_finite(values, frame->rows)) return true;
  for (size_t row = 0; row < frame->count; row++) {
    if (isfinite(values[row])) continue;
    values[row] = NAN;
    if (lenient) continue;
    if (model->kind->fail_undefined) return model->kind->fail_undefined(model, row);
    return LW_FAIL(model->job, "not-finite.prediction",
                   lw_count_value("row", lw_table_row(frame, row) + 1));
  }
  return true;
}

bool lw_model_predict_block(lw_model *model, const lw_rows *rows) {
  if (!lw_frame_load(&model->frame, rows)) return false;
  model->kind->predict(model);
  lw_model_restore_scale(model);
  return lw_model_check_values(model, model->frame.lenient);
}

static bool predict_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  if (!lw_model_predict_block(model, rows)) return false;
  lw_frame_scatter(&model->frame, model->values.high, rows->output, rows->count);
  return true;
}

bool lw_model_open_to_predict(lw_model *model, size_t row_count, bool lenient,
                              size_t output_columns) {
  model->frame.variables[model->terms.response].used = false;
  model->frame.lenient = lenient;
  return lw_model_open(model, row_count, LW_UNWEIGHTED, output_columns);
}

bool lw_predict_start(lw_job *job, size_t row_count, bool lenient) {
  lw_model *model = lw_model_of(job);
  return lw_model_open_to_predict(model, row_count, lenient, 1) &&
         lw_frame_pass(&model->frame, 1, predict_rows, lw_pass_done);
}

// ---- Back to the column's own scale

static bool back_transform_rows(lw_job *job, const lw_rows *rows) {
  const lw_model *model = lw_model_of(job);
  memcpy(rows->output, rows->input, rows->count * sizeof(double));
  lw_invert(&model->frame.program, model->frame.variables[model->terms.response].op, rows->output,
            rows->count);
  return true;
}

bool lw_back_transform_start(lw_job *job, size_t row_count) {
  const lw_model *model = lw_model_of(job);
  const lw_variable *response = &model->frame.variables[model->terms.response];
  if (lw_invertible_column(&model->frame.program, response->op) == LW_NONE) {
    return LW_FAIL(job, "not-invertible", lw_text_value("response", response->node->source));
  }
  return lw_pass_prepare(job, row_count, 1, 1) &&
         lw_pass_request(job, 1, back_transform_rows, lw_pass_done);
}
