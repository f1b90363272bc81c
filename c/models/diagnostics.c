// Each fitted row's residual and influence, and each term's variance inflation.
#include <math.h>

#include "base/report.h"
#include "models/inference.h"

enum { FITTED, RESIDUAL, LEVERAGE, STANDARDISED, COOKS, OUTPUTS };

static bool diagnose_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  lw_orthonormal *basis = model->task;
  lw_frame *frame = &model->frame;
  if (!lw_frame_load(frame, rows)) return false;
  lw_add_to_checksum(frame);
  double results[OUTPUTS][LW_BLOCK_ROWS];
  model->kind->predict(model);
  lw_model_restore_scale(model);
  memcpy(results[FITTED], model->values.high, frame->count * sizeof(double));
  model->kind->residuals(model, true);
  if (model->factor.size) lw_orthonormal_form(model, basis);
  lw_row_errors errors;
  lw_find_row_errors(model, &errors);
  for (size_t row = 0; row < frame->count; row++) {
    double squared_norm = errors.variance[row] * basis->squared_norms[row];
    double weight = frame->weights ? frame->weights[row] : 1;
    lw_influence influence =
        lw_row_influence(&model->totals, errors.deviance[row], weight, squared_norm);
    results[RESIDUAL][row] = errors.shown[row];
    results[LEVERAGE][row] = influence.leverage;
    results[STANDARDISED][row] = influence.standardised;
    results[COOKS][row] =
        lw_row_influence(&model->totals, errors.pearson[row], weight, squared_norm).cooks;
  }
  for (size_t output = 0; output < job->pass->output_columns; output++) {
    lw_frame_scatter(frame, results[output], rows->output + output * rows->stride, rows->count);
  }
  return true;
}

// VIF = (the weight's variance over σ²) · (its plain column's sum of squares about the mean).
static bool report_inflation(const lw_model *model) {
  size_t size = model->count;
  const lw_basis *basis = &model->design.basis;
  double *inflation = lw_plain_variances(model, NULL);
  lw_dd *column = LW_NEW(model->job, lw_dd, 2 * size);
  if (!inflation || !column) return false;
  for (size_t j = 0; j < size; j++) {
    for (size_t i = 0; i < size; i++) column[i] = lw_dd_of(i == j);
    lw_shift(basis, basis->offsets, 1, column);
    lw_multiply_upper(&model->factor, column, column + size);
    inflation[j] *= lw_dd_dot(column + size + 1, column + size + 1, size - 1).high;
    if (j == 0 || lw_is_redundant(&model->factor, j)) inflation[j] = NAN;
  }
  lw_report_numbers(model->job, "vif", inflation, size);
  return !lw_failed(model->job);
}

static bool after_rows(lw_job *job) {
  const lw_model *model = lw_model_of(job);
  lw_report_checksum(&model->frame);
  return model->factor.size && model->terms.intercept ? report_inflation(model) : !lw_failed(job);
}

bool lw_diagnostics_start(lw_job *job, size_t row_count, lw_weighting weighting) {
  lw_model *model = lw_model_of(job);
  lw_orthonormal *basis = model->task = LW_NEW(job, lw_orthonormal, 1);
  return basis &&
         lw_model_open(model, row_count, weighting, model->factor.size ? OUTPUTS : LEVERAGE) &&
         lw_orthonormal_create(model, basis) &&
         lw_frame_pass(&model->frame, 1, diagnose_rows, after_rows);
}
