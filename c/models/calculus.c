#include "models/calculus.h"

#include <math.h>

#include "base/failure.h"

bool lw_derive_in_x(lw_model *model, size_t column) {
  lw_job *job = model->job;
  lw_program *program = &model->frame.program;
  if (!model->kind->calculus) return lw_fail(job, "not-applicable.in-x");
  lw_x_slopes *slopes = model->x_slopes = LW_NEW(job, lw_x_slopes, 1);
  size_t *mixed = LW_NEW(job, size_t, model->count);
  if (!slopes || !mixed) return false;
  slopes->mixed = mixed;
  for (size_t i = 0; i < program->count; i++) {
    if (program->ops[i].kind == LW_OP_COLUMN && program->ops[i].a == column) slopes->column = i;
  }
  model->kind->calculus->derive(model, slopes);
  if (lw_failed(job)) return false;
  program->ops[slopes->own].purposes |= LW_FOR_X_SLOPES;
  for (size_t j = 0; j < model->count; j++) program->ops[mixed[j]].purposes |= LW_FOR_X_SLOPES;
  return true;
}

// It is a category, or is inside C(), or only says which group a row is in.
static bool is_used_as_category(const lw_frame *frame, size_t op) {
  bool is_compared = false, is_number = false;
  for (const lw_op *user = frame->program.ops; user < frame->program.ops + frame->program.count;
       user++) {
    if (!lw_has_operands(user) || (user->a != op && user->b != op)) continue;
    is_compared |= user->kind == LW_OP_EQUAL;
    is_number |= user->kind != LW_OP_EQUAL;
  }
  for (size_t v = 0; v < frame->variable_count; v++) {
    if (frame->variables[v].op != op) continue;
    if (frame->variables[v].categorical) return true;
    is_number = true;
  }
  return lw_is_category(&frame->program, op) || (is_compared && !is_number);
}

// The schema's index of the only numeric predictor; LW_NONE with the job failed.
static size_t only_numeric_predictor(const lw_model *model) {
  const lw_program *program = &model->frame.program;
  const bool *needed = lw_needed_to_predict(model);
  size_t column = LW_NONE, count = 0;
  for (size_t i = 0; needed && i < program->count; i++) {
    if (!needed[i] || program->ops[i].kind != LW_OP_COLUMN) continue;
    if (is_used_as_category(&model->frame, i)) continue;
    column = program->ops[i].a;
    count++;
  }
  if (count == 1) return column;
  LW_FAIL(model->job, "bad-weights.x-predictors", lw_count_value("count", count));
  return LW_NONE;
}

// A row where the model has no finite slope gets the weight NaN, which spoils any sum it is in.
static bool widen(lw_frame *frame, const double *sigmas) {
  lw_model *model = lw_model_of(frame->job);
  lw_x_slopes *slopes = model->x_slopes;
  model->kind->calculus->run(model, slopes);
  for (size_t row = 0; row < frame->count; row++) {
    double sigma = slopes->sigmas[row] = sigmas[lw_place_in_block(frame, row)];
    if (sigma == 0) continue;
    if (!(sigma > 0 && sigma < INFINITY)) {
      return LW_FAIL(frame->job, "bad-weights.sigma-x", lw_number_value("value", sigma),
                     lw_count_value("row", lw_table_row(frame, row) + 1));
    }
    double spread = slopes->values[row] * lw_response(model)->scale * sigma;
    double weight = 1 / (1 / frame->weights[row] + spread * spread);
    frame->weights[row] = isnormal(weight) ? weight : NAN;
  }
  return true;
}

bool lw_allow_for_x_errors(lw_model *model) {
  size_t column = only_numeric_predictor(model);
  model->frame.widen = widen;
  return column != LW_NONE && lw_derive_in_x(model, column);
}
