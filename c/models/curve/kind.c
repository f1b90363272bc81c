#include "models/curve/kind.h"

#include <math.h>

static bool bind(lw_model *model) {
  model->terms.response = lw_bind_response(&model->frame, model->syntax.response);
  model->own = LW_NEW(model->job, lw_curve, 1);
  return !lw_failed(model->job) && lw_bind_curve(model->own, &model->frame, model->syntax.right);
}

static bool lay_out(lw_model *model) {
  model->count = lw_curve_of(model)->count;
  return lw_basis_create(model->job, &model->design.basis, model->count,
                         model->frame.variable_count);
}

static bool make_room(lw_model *model) {
  return lw_curve_allocate(lw_curve_of(model));
}

static void predict(lw_model *model) {
  size_t rows = model->frame.rows;
  lw_design_form(&model->design, true);
  const double *curve = lw_curve_values(lw_curve_of(model), model->coefficients, 0, rows);
  lw_standardise(model->values, curve, 0, 1 / lw_response(model)->scale, rows, true);
  lw_fill_padding(model->values.high, model->frame.count, 0);
}

static void residuals(lw_model *model, bool precise) {
  (void)precise;
  predict(model);
  const double *response = model->design.columns[model->design.count].high;
  lw_apply(LW_OP_SUBTRACT, model->values.high, response, model->values.high, model->frame.rows);
}

static lw_matrix_block slopes(lw_model *model) {
  lw_matrix_block block = model->design.block;
  lw_curve *curve = lw_curve_of(model);
  lw_run(curve->program, LW_FOR_SLOPES, LW_FOR_ROWS | LW_FOR_CURVE, block.rows);
  for (size_t j = 0; j < curve->count; j++) {
    double *column = lw_curve_slopes(curve, j, model->frame.count);
    double factor = ldexp(1 / lw_response(model)->scale, model->design.basis.exponents[j]);
    lw_standardise(curve->columns[j], column, 0, factor, block.rows, false);
  }
  block.columns = curve->columns;
  return block;
}

static bool fail_undefined(lw_model *model, size_t row) {
  const lw_frame *frame = &model->frame;
  return lw_fail_undefined(&frame->program, lw_curve_of(model)->op, row, lw_table_row(frame, row));
}

// The exponent that scales a parameter's slopes, and its value.
static void transfer(lw_model *model, lw_stream *stream, size_t j) {
  lw_transfer_exponent(stream, &model->design.basis.exponents[j]);
  lw_transfer(stream, &model->coefficients[j]);
}

const lw_kind LW_CURVE_KIND = {
    .name = "curve",
    .formula = LW_EXPRESSION,
    .bind = bind,
    .lay_out = lay_out,
    .open = make_room,
    .fit = lw_curve_fit_start,
    .predict = predict,
    .residuals = residuals,
    .slopes = slopes,
    .fail_undefined = fail_undefined,
    .calculus = &LW_CURVE_CALCULUS,
    .transfer = transfer,
};
