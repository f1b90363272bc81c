#include "models/model.h"

#include <math.h>

#include "base/report.h"

static bool bind_curve(lw_model *model) {
  model->terms.response = lw_bind_response(&model->frame, model->syntax.response);
  model->curve = LW_NEW(model->job, lw_curve, 1);
  if (lw_failed(model->job) || !lw_bind_curve(model->curve, &model->frame, model->syntax.right))
    return false;
  lw_report_parameters(model->curve);
  return true;
}

bool lw_model_bind(lw_job *job, const lw_text *formula, const lw_text *names,
                   const uint8_t *is_category, size_t column_count, bool is_curve) {
  lw_model *model = job->state = LW_NEW(job, lw_model, 1);
  if (!model) return false;
  model->job = job;
  model->schema = (lw_schema){names, is_category, column_count};
  if (!lw_parse_formula(job, *formula, &model->syntax) ||
      !lw_frame_create(job, &model->frame, &model->schema) ||
      !(is_curve ? bind_curve(model)
                 : lw_bind_terms(&model->frame, &model->syntax, &model->terms))) {
    return false;
  }
  lw_report_list(job, "mentioned");
  for (size_t column = 0; column < column_count; column++) {
    if (model->frame.program.mentioned[column]) lw_report_count(job, NULL, column);
  }
  lw_report_end(job);
  return !lw_failed(job);
}

bool lw_model_lay_out(lw_model *model) {
  if (!lw_design_create(&model->design, &model->frame, &model->terms)) return false;
  model->count = model->curve ? model->curve->count : model->design.count;
  if (model->curve)
    lw_basis_create(model->job, &model->design.basis, model->count, model->frame.variable_count);
  model->weights = LW_NEW(model->job, lw_dd, model->count);
  model->coefficients = LW_NEW(model->job, double, model->count);
  return !lw_failed(model->job);
}

bool lw_model_open(lw_model *model, size_t row_count, bool weighted, size_t output_columns) {
  model->frame.known_levels = true;
  return lw_frame_open(&model->frame, row_count, weighted, output_columns) &&
         lw_design_allocate(&model->design) && lw_column_create(model->job, &model->values) &&
         (!model->curve || lw_curve_allocate(model->curve));
}

void lw_model_fit_block(lw_model *model) {
  lw_design *design = &model->design;
  lw_design_form(design, true);
  if (!model->curve) {
    lw_combine_from_zero(model->values, model->weights, model->count, &design->block);
    return;
  }
  const double *curve = lw_curve_values(model->curve, model->coefficients, 0, model->frame.rows);
  lw_standardise(model->values, curve, 0, 1 / lw_response(model)->scale, model->frame.rows, true);
  lw_fill_padding(model->values.high, model->frame.count, 0);
}

void lw_model_residual_block(lw_model *model, bool precise) {
  lw_design *design = &model->design;
  const double *response = design->columns[design->count].high;
  if (model->curve) {
    lw_model_fit_block(model);
    lw_apply(LW_OP_SUBTRACT, model->values.high, response, model->values.high, model->frame.rows);
    return;
  }
  lw_design_form(design, precise);
  lw_combine(model->values, design->columns[design->count], -1, model->weights, model->count,
             &design->block);
}

lw_matrix_block lw_model_block(lw_model *model) {
  lw_matrix_block block = model->design.block;
  lw_curve *curve = model->curve;
  if (!curve) return block;
  lw_run(curve->program, LW_FOR_SLOPES, LW_FOR_ROWS | LW_FOR_CURVE, block.rows);
  for (size_t j = 0; j < curve->count; j++) {
    double *slopes = lw_curve_slopes(curve, j, model->frame.count);
    double factor = ldexp(1 / lw_response(model)->scale, model->design.basis.exponents[j]);
    lw_standardise(curve->columns[j], slopes, 0, factor, block.rows, false);
  }
  block.columns = curve->columns;
  return block;
}

void lw_model_restore_scale(lw_model *model) {
  const lw_conditioning *response = lw_response(model);
  for (size_t i = 0; i < model->frame.rows; i += 2) {
    lw_pair high = lw_load(model->values.high + i) * response->scale;
    lw_pair low = lw_load(model->values.low + i) * response->scale;
    lw_dd_pair sum = lw_exact_sum(high, lw_both(response->centre));
    lw_store(model->values.high + i, sum.high + (sum.low + low));
  }
}

void lw_model_plain_weights(const lw_model *model, lw_dd *plain) {
  memcpy(plain, model->weights, model->count * sizeof *plain);
  lw_to_plain_model(&model->design.basis, plain);
}

bool lw_model_set_coefficients(lw_model *model, const lw_dd *plain, bool mark_redundant) {
  for (size_t j = 0; j < model->count; j++) {
    // Adding 0 turns −0 into 0.
    double coefficient = ldexp(plain[j].high, model->design.basis.exponents[j]) + 0.0;
    bool redundant = mark_redundant && lw_is_redundant(&model->factor, j);
    model->coefficients[j] = redundant ? NAN : coefficient;
    if (plain[j].high == 0 || isnormal(coefficient)) continue;
    return lw_fail_in_words(
        model->job, "overflow",
        "A coefficient is too large or too small to be a number. Express the columns in "
        "other units, or lower the degree.");
  }
  return true;
}

bool lw_model_assume(lw_job *job, const double *coefficients) {
  lw_model *model = lw_model_of(job);
  const lw_basis *basis = &model->design.basis;
  for (size_t j = 0; j < model->count; j++) {
    model->coefficients[j] = isnan(coefficients[j]) ? 0 : coefficients[j];
    model->weights[j] = lw_dd_of(ldexp(model->coefficients[j], -basis->exponents[j]));
  }
  lw_shift(basis, basis->offsets, 1, model->weights);
  model->weights[0] = lw_dd_add(model->weights[0], lw_dd_of(-basis->response_offset));
  return true;
}
