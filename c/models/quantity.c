// The coefficients' covariance V, and any expression g of them with its error √(∇gᵀ·V·∇g): the
// delta method. V is σ²·RRᵀ, and summing over the columns of R loses no digits to cancellation.
#include <math.h>

#include "base/failure.h"
#include "base/report.h"
#include "models/inference.h"
#include "stats/distributions.h"

// Column k of σ·R, in the data's own units. That is σ·L⁻ᵀ, or L⁻ᵀ·K for robust errors, taken to
// plain powers.
static void find_root_column(const lw_model *model, size_t k, lw_dd *column) {
  const double *robust = model->robust_root;
  for (size_t i = 0; i < model->count; i++)
    column[i] = lw_dd_of(robust && i >= k ? robust[lw_packed(i, k)] : 0);
  if (!robust) column[k] = lw_dd_of(sqrt(lw_error_variance(&model->totals)));
  lw_solve_upper(&model->factor, column, robust ? model->count : k + 1);
  lw_to_plain(&model->design.basis, column);
  for (size_t j = 0; j < model->count; j++) {
    int exponent = model->design.basis.exponents[j];
    column[j] = (lw_dd){ldexp(column[j].high, exponent), ldexp(column[j].low, exponent)};
  }
}

bool lw_covariance(lw_job *job, bool as_correlation) {
  const lw_model *model = lw_model_of(job);
  size_t size = model->count;
  if (!lw_require_inference(model)) return false;
  double *sums = LW_NEW(job, double, lw_triangle(size)), *matrix = LW_NEW(job, double, size *size);
  lw_dd *column = LW_NEW(job, lw_dd, size);
  if (lw_failed(job)) return false;
  for (size_t k = 0; k < size; k++) {
    find_root_column(model, k, column);
    for (size_t i = 0; i < size; i++) {
      double *row = sums + lw_triangle(i);
      for (size_t j = 0; j <= i && column[i].high != 0; j++)
        row[j] += column[i].high * column[j].high;
    }
  }
  for (size_t i = 0; i < size; i++) {
    for (size_t j = 0; j < size; j++) {
      double value = sums[lw_packed(i, j)];
      if (as_correlation) value /= sqrt(sums[lw_packed(i, i)]) * sqrt(sums[lw_packed(j, j)]);
      bool is_estimated =
          !lw_is_redundant(&model->factor, i) && !lw_is_redundant(&model->factor, j);
      matrix[i * size + j] = is_estimated && isfinite(value) ? value : NAN;
    }
  }
  lw_report_doubles(job, "covariance", matrix, size * size);
  return !lw_failed(job);
}

// The value of an expression, and its slope in each coefficient.
typedef struct {
  double value;
  lw_dd *gradient;
  bool names_term, is_estimated; // it depends on any coefficient, and on one that has an error
} quantity;

// Unlike a column's, a parameter's name is exact: K is not k.
static bool check_names(const lw_schema *schema, const lw_node *root) {
  for (const lw_node *node = root; node; node = lw_next_node(root, node)) {
    if (node->kind != LW_NODE_NAME || lw_exact_column(schema, node->name) != LW_NONE) continue;
    if (!node->quoted && (lw_text_is(node->name, "pi") || lw_text_is(node->name, "e"))) continue;
    return LW_FAIL(lw_at(root->formula->job, node->position), "unknown-term",
                   lw_text_value("name", node->name));
  }
  return true;
}

// The names stand where a formula has its columns, in a block of equal rows.
static bool run_once(lw_program *program, const lw_model *model, const quantity *earlier) {
  double *room = LW_NEW(program->job, double, program->count *LW_ROW_GROUP);
  if (!room) return false;
  for (lw_op *op = program->ops; op < program->ops + program->count; op++, room += LW_ROW_GROUP) {
    op->purposes = LW_FOR_ROWS;
    op->values = room;
    if (op->kind != LW_OP_COLUMN) continue;
    bool is_term = op->a < model->count;
    double value = is_term ? model->coefficients[op->a] : earlier[op->a - model->count].value;
    lw_fill(room, value, LW_ROW_GROUP);
  }
  lw_run(program, LW_FOR_ROWS, 0, LW_ROW_GROUP);
  return true;
}

// The chain rule, for one name in the expression.
static void add_slope(const lw_model *model, const quantity *earlier, size_t name, double slope,
                      quantity *result) {
  if (name < model->count) {
    result->names_term = true;
    if (lw_is_redundant(&model->factor, name)) return;
    result->is_estimated = true;
    result->gradient[name] = lw_dd_add(result->gradient[name], lw_dd_of(slope));
    return;
  }
  const quantity *inner = &earlier[name - model->count];
  result->names_term |= inner->names_term;
  result->is_estimated |= inner->is_estimated;
  if (inner->is_estimated)
    lw_dd_add_multiple(result->gradient, lw_dd_of(slope), inner->gradient, model->count);
}

static bool work_out(const lw_model *model, const lw_schema *schema, lw_text expression,
                     const quantity *earlier, quantity *result) {
  lw_job *job = model->job;
  lw_frame *frame = LW_NEW(job, lw_frame, 1);
  lw_node *node = frame ? lw_parse_expression(job, expression) : NULL;
  if (!node || !check_names(schema, node) || !lw_frame_create(job, frame, schema)) return false;
  lw_program *program = &frame->program;
  size_t op = lw_compile_number(program, node), written = program->count;
  size_t *slopes = LW_NEW(job, size_t, written);
  result->gradient = LW_NEW(job, lw_dd, model->count);
  for (size_t i = 0; i < written && !lw_failed(job); i++) {
    if (program->ops[i].kind == LW_OP_COLUMN) slopes[i] = lw_derive(program, op, i);
  }
  if (lw_failed(job) || !run_once(program, model, earlier)) return false;
  result->value = program->ops[op].values[0];
  for (size_t i = 0; i < written; i++) {
    if (program->ops[i].kind != LW_OP_COLUMN) continue;
    add_slope(model, earlier, program->ops[i].a, program->ops[slopes[i]].values[0], result);
  }
  return true;
}

bool lw_quantity(lw_job *job, const lw_text *names, const lw_text *expressions, size_t count,
                 double level) {
  const lw_model *model = lw_model_of(job);
  if (!lw_require_inference(model)) return false;
  quantity *all = LW_NEW(job, quantity, count);
  lw_schema *schemas = LW_NEW(job, lw_schema, count);
  const uint8_t *no_categories = LW_NEW(job, uint8_t, model->count + count);
  lw_dd *column = LW_NEW(job, lw_dd, model->count);
  if (lw_failed(job)) return false;
  for (size_t i = 0; i < count; i++) {
    schemas[i] = (lw_schema){names, no_categories, model->count + i};
    if (!work_out(model, &schemas[i], expressions[i], all, &all[i])) return false;
  }
  const quantity *last = &all[count - 1];
  double error = 0;
  for (size_t k = 0; k < model->count; k++) {
    find_root_column(model, k, column);
    error = hypot(error, lw_dd_dot(last->gradient, column, model->count).high);
  }
  lw_report_boolean(job, "namesTerm", last->names_term);
  lw_report_estimate(job, last->value, last->is_estimated ? error : NAN,
                     lw_t_critical(1 - level, lw_reference_freedom(&model->totals)));
  return !lw_failed(job);
}
