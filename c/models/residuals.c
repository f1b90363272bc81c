// What a chart shows of each row: its response, its prediction, and what is left between them.
#include <math.h>

#include "models/model.h"

enum { RESPONSE, FITTED, RESIDUAL, PARTIAL, OUTPUTS };

static void predict(lw_model *model, double *result) {
  model->kind->predict(model);
  lw_model_restore_scale(model);
  lw_model_check_values(model, true);
  memcpy(result, model->values.high, model->frame.count * sizeof *result);
}

static void hold_columns(lw_frame *frame, const double *held) {
  for (const lw_input *input = frame->inputs; input < frame->inputs + frame->input_count; input++) {
    if (isnan(held[input->column])) continue;
    lw_fill(frame->program.ops[input->op].values, held[input->column], frame->rows);
  }
  lw_run(&frame->program, LW_FOR_ROWS, 0, frame->rows);
}

static bool visit_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  lw_frame *frame = &model->frame;
  if (!lw_frame_load(frame, rows)) return false;
  double results[OUTPUTS][LW_BLOCK_ROWS];
  const double *response = lw_variable_op(frame, model->terms.response)->values;
  predict(model, results[FITTED]);
  if (frame->variables[model->terms.response].categorical)
    response = model->design.columns[model->design.count].high;
  memcpy(results[RESPONSE], response, frame->count * sizeof *response);
  hold_columns(frame, model->task);
  predict(model, results[PARTIAL]);
  for (size_t row = 0; row < frame->count; row++) {
    results[RESIDUAL][row] = results[RESPONSE][row] - results[FITTED][row];
    // In this order, a prediction that holding leaves alone gives back the response exactly.
    results[PARTIAL][row] = results[RESPONSE][row] + (results[PARTIAL][row] - results[FITTED][row]);
  }
  for (size_t output = 0; output < OUTPUTS; output++) {
    lw_frame_scatter(frame, results[output], rows->output + output * rows->stride, rows->count);
  }
  return true;
}

bool lw_residuals_start(lw_job *job, size_t row_count, const double *held) {
  lw_model *model = lw_model_of(job);
  model->task = (void *)held;
  model->frame.lenient = true;
  return lw_model_open(model, row_count, LW_UNWEIGHTED, OUTPUTS) &&
         lw_frame_pass(&model->frame, 1, visit_rows, lw_pass_done);
}
