// A curve's slope in x is one more expression of its columns and parameters.
#include "models/calculus.h"

#include <math.h>

#include "models/curve/kind.h"

static void derive(lw_model *model, lw_x_slopes *slopes) {
  lw_curve *curve = lw_curve_of(model);
  lw_program *program = curve->program;
  slopes->own = lw_derive(program, curve->op, slopes->column);
  for (size_t j = 0; j < curve->count && !lw_failed(model->job); j++) {
    double factor = ldexp(1 / lw_response(model)->scale, model->design.basis.exponents[j]);
    size_t mixed = lw_derive(program, slopes->own, curve->parameters[j]);
    slopes->mixed[j] = lw_emit(program, LW_OP_MULTIPLY, mixed, lw_emit_constant(program, factor));
  }
}

static void run(lw_model *model, lw_x_slopes *slopes) {
  lw_curve *curve = lw_curve_of(model);
  size_t rows = model->frame.rows;
  lw_curve_values(curve, model->coefficients, LW_FOR_X_SLOPES, rows);
  lw_standardise((lw_column){.high = slopes->values}, curve->program->ops[slopes->own].values, 0,
                 1 / lw_response(model)->scale, rows, false);
}

static void lend(const lw_model *model, const double *settings, lw_marquardt *solver,
                 lw_point *point) {
  lw_marquardt_bound(solver, settings + model->count, settings + 2 * model->count);
  for (size_t j = 0; j < model->count; j++) {
    point->parameters[j] = model->coefficients[j];
    point->scales[j] = ldexp(1, -model->design.basis.exponents[j]);
  }
}

static bool adopt(lw_model *model, const double *parameters) {
  for (size_t j = 0; j < model->count; j++) model->coefficients[j] = parameters[j] + 0.0;
  return true;
}

const lw_calculus LW_CURVE_CALCULUS = {.derive = derive, .run = run, .lend = lend, .adopt = adopt};
