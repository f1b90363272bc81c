// A loaded model on other rows: its predictions.
#include <math.h>

#include "models/model.h"

bool lw_model_check_values(lw_model *model, bool lenient) {
  const lw_frame *frame = &model->frame;
  double *values = model->values.high;
  if (lw_all_finite(values, frame->rows)) return true;
  for (size_t row = 0; row < frame->count; row++) {
    if (isfinite(values[row])) continue;
    values[row] = NAN;
    if (lenient) continue;
    size_t table_row = lw_table_row(frame, row);
    if (model->curve) return lw_fail_undefined(&frame->program, model->curve->op, row, table_row);
    return lw_fail_in_words(model->job, "not-finite",
                            "The prediction for row %zu is too large to be a number.",
                            table_row + 1);
  }
  return true;
}

bool lw_model_predict_block(lw_model *model, const lw_rows *rows) {
  if (!lw_frame_load(&model->frame, rows)) return false;
  lw_model_fit_block(model);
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
  return lw_model_open(model, row_count, false, output_columns);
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
    return lw_fail_in_words(job, "not-invertible", "%.*s cannot be solved for a single column.",
                            LW_SHOW(response->node->source));
  }
  return lw_pass_prepare(job, row_count, 1, 1) &&
         lw_pass_request(job, 1, back_transform_rows, lw_pass_done);
}
