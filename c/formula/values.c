// The value of any expression in each row.
#include <math.h>

#include "formula/frame.h"

typedef struct {
  lw_schema schema;
  lw_frame frame;
  size_t op;
} evaluation;

static bool evaluate_rows(lw_job *job, const lw_rows *rows) {
  evaluation *self = job->state;
  if (!lw_frame_load(&self->frame, rows)) return false;
  const double *values = self->frame.program.ops[self->op].values;
  lw_frame_scatter(&self->frame, values, rows->output, rows->count);
  for (size_t row = 0; row < rows->count; row++) {
    if (isinf(rows->output[row])) rows->output[row] = NAN;
  }
  return true;
}

bool lw_expression_start(lw_job *job, const lw_text *expression, const lw_text *names,
                         const uint8_t *is_category, size_t column_count, size_t row_count) {
  evaluation *self = job->state = LW_NEW(job, evaluation, 1);
  if (!self) return false;
  self->schema = (lw_schema){names, is_category, column_count};
  lw_node *node = lw_parse_expression(job, *expression);
  if (!node || !lw_frame_create(job, &self->frame, &self->schema)) return false;
  self->op = lw_compile_number(&self->frame.program, node);
  if (self->op == LW_NONE) return false;
  self->frame.program.ops[self->op].purposes |= LW_FOR_ROWS;
  return lw_frame_open(&self->frame, row_count, LW_UNWEIGHTED, 1) &&
         lw_frame_pass(&self->frame, 1, evaluate_rows, lw_pass_done);
}
