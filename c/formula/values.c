// The value of any expression in each row. As in R, a missing input matters only where the result
// depends on it, so no row is left out beforehand.
#include <math.h>

#include "base/report.h"
#include "formula/conditions.h"
#include "formula/frame.h"

typedef struct {
  lw_schema schema;
  lw_frame frame;
  size_t op;
  size_t undefined, first_undefined; // rows with no value, though none of their inputs is missing
  size_t kept;
} evaluation;

static const double *run_block(evaluation *self, const lw_rows *rows) {
  return lw_frame_load(&self->frame, rows) ? self->frame.program.ops[self->op].values : NULL;
}

// An NA that the expression asks for is no accident, and neither is what follows from it.
static bool is_from_missing(const lw_program *program, size_t op, size_t row) {
  const lw_op *step = &program->ops[op];
  while (lw_has_operands(step)) {
    const lw_op *a = &program->ops[step->a], *b = &program->ops[step->b];
    if (isfinite(a->values[row]) && isfinite(b->values[row])) return false;
    step = isfinite(a->values[row]) ? b : a;
  }
  return isnan(step->values[row]);
}

static bool evaluate_rows(lw_job *job, const lw_rows *rows) {
  evaluation *self = job->state;
  const double *values = run_block(self, rows);
  if (!values) return false;
  memcpy(rows->output, values, rows->count * sizeof *values);
  if (lw_all_finite(values, self->frame.rows)) return true;
  for (size_t row = 0; row < rows->count; row++) {
    if (isfinite(values[row])) continue;
    rows->output[row] = NAN;
    if (is_from_missing(&self->frame.program, self->op, row)) continue;
    if (self->undefined++ == 0) self->first_undefined = rows->first + row;
  }
  return true;
}

static bool report_undefined(lw_job *job) {
  const evaluation *self = job->state;
  lw_report_count(job, "undefinedRows", self->undefined);
  lw_report_count(job, "firstUndefined", self->first_undefined);
  return !lw_failed(job);
}

static bool mark_rows(lw_job *job, const lw_rows *rows) {
  evaluation *self = job->state;
  const double *values = run_block(self, rows);
  if (!values) return false;
  size_t kept = 0;
  for (size_t row = 0; row < rows->count; row++) {
    bool holds = fabs(values[row]) > 0;
    rows->output[row] = holds;
    kept += holds;
  }
  self->kept += kept;
  return true;
}

static bool report_kept(lw_job *job) {
  lw_report_count(job, "kept", ((const evaluation *)job->state)->kept);
  return !lw_failed(job);
}

static void report_texts(const lw_program *program) {
  lw_report_list(program->job, "texts");
  for (size_t i = 0; i < program->texts.count; i++) {
    lw_report_text(program->job, NULL, program->texts.items[i].text);
  }
  lw_report_end(program->job);
}

// x + 1 is no filter, though a column of 0 and 1 is.
static bool can_be_condition(lw_node *node) {
  node = lw_unwrapped(node);
  return lw_is_condition(node) || node->kind == LW_NODE_COLUMN || lw_is_call(node, "ifelse");
}

static bool start(lw_job *job, lw_text text, lw_schema schema, size_t row_count,
                  lw_expression_use use) {
  evaluation *self = job->state = LW_NEW(job, evaluation, 1);
  if (!self) return false;
  self->schema = schema;
  lw_program *program = &self->frame.program;
  lw_node *node = lw_parse_expression(job, text);
  if (!node || !lw_frame_create(job, &self->frame, &self->schema)) return false;
  self->op = use == LW_AS_COLUMN ? lw_compile_any(program, node) : lw_compile_number(program, node);
  if (self->op == LW_NONE) return false;
  if (use == LW_AS_FILTER && !can_be_condition(node)) {
    return lw_fail_at(node, "formula-syntax.no-condition");
  }
  if (lw_is_text(program, node)) report_texts(program);
  lw_report_unknown_levels(program, node);
  program->ops[self->op].purposes |= LW_FOR_ROWS;
  self->frame.complete = true;
  if (!lw_frame_open(&self->frame, row_count, LW_UNWEIGHTED, 1)) return false;
  return use == LW_AS_FILTER ? lw_frame_pass(&self->frame, 1, mark_rows, report_kept)
                             : lw_frame_pass(&self->frame, 1, evaluate_rows, report_undefined);
}

bool lw_expression_start(lw_job *job, const lw_text *expression, const lw_text *names,
                         const uint8_t *is_category, size_t column_count, size_t row_count,
                         lw_expression_use use) {
  return start(job, *expression, (lw_schema){names, is_category, column_count}, row_count, use);
}
