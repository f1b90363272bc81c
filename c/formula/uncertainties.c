// From uncertainties to weights. σ belongs to the response's column y. To first order a response
// f(y) is uncertain by |f′(y)|·σ, so its weight is 1 / (f′(y)·σ)². A response made of several
// columns has no one column for σ to belong to, and takes it as its own.
#include <math.h>

#include "base/failure.h"
#include "formula/frame.h"

// The operation of the only column under `op`; LW_NONE if there are several.
static size_t only_column(const lw_program *program, size_t op) {
  bool *needed = LW_NEW(program->job, bool, op + 1);
  if (!needed) return LW_NONE;
  needed[op] = true;
  size_t column = LW_NONE;
  for (size_t i = op + 1; i-- > 0;) {
    const lw_op *step = &program->ops[i];
    if (!needed[i]) continue;
    if (lw_has_operands(step)) needed[step->a] = needed[step->b] = true;
    if (step->kind != LW_OP_COLUMN) continue;
    if (column != LW_NONE) return LW_NONE;
    column = i;
  }
  return column;
}

bool lw_prepare_uncertainties(lw_frame *frame, lw_weighting weighting) {
  lw_program *program = &frame->program;
  lw_uncertainties *self = &frame->uncertainties;
  *self = (lw_uncertainties){weighting >= LW_SIGMAS, LW_NONE, LW_NONE};
  if (weighting != LW_SIGMAS && weighting != LW_SIGMAS_WITH_X) return true;
  size_t response = frame->variables[0].op;
  self->column = only_column(program, response);
  if (self->column == LW_NONE || self->column == response) return !lw_failed(frame->job);
  self->slope = lw_derive(program, response, self->column);
  if (self->slope == LW_NONE) return false;
  program->ops[self->slope].purposes |= LW_FOR_UNCERTAINTIES;
  lw_spread_purposes(program);
  for (lw_op *op = program->ops; op < program->ops + program->count; op++) {
    if (op->purposes && !op->values && op->kind != LW_OP_COLUMN)
      op->values = LW_NEW(frame->job, double, LW_BLOCK_ROWS);
  }
  return !lw_failed(frame->job);
}

bool lw_weigh_uncertainties(lw_frame *frame, double *values, bool lenient) {
  const double *slopes = NULL;
  if (frame->uncertainties.slope != LW_NONE) {
    lw_run(&frame->program, LW_FOR_UNCERTAINTIES, LW_FOR_ROWS, frame->rows);
    slopes = frame->program.ops[frame->uncertainties.slope].values;
  }
  for (size_t row = 0; row < frame->count; row++) {
    double sigma = slopes ? fabs(slopes[row]) * values[row] : values[row];
    values[row] = 1 / (sigma * sigma);
    if (isnormal(values[row])) continue;
    values[row] = NAN;
    if (lenient) continue;
    return LW_FAIL(frame->job, "bad-weights.carried",
                   lw_text_value("response", lw_node_label(frame->variables[0].node)),
                   lw_count_value("row", lw_table_row(frame, row) + 1),
                   lw_number_value("value", sigma));
  }
  return true;
}

bool lw_fail_weight(const lw_frame *frame, size_t row, double value) {
  const char *id = frame->uncertainties.given ? "bad-weights.sigma" : "bad-weights.weight";
  return LW_FAIL(frame->job, id, lw_count_value("row", lw_table_row(frame, row) + 1),
                 lw_number_value("value", value));
}
