// A fit with errors in both variables, by the effective variance: Orear, "Least squares when both
// variables have uncertainties" (1982). For a line it is York's solution.
//
// It minimises χ² = Σ w·e², where e = y − f and w = 1/(σ² + f′²·σx²), by Levenberg-Marquardt from
// the fit that leaves σx out. Since w moves with a coefficient θ, the slope of the weighted
// residual is −√w·(∂f/∂θ + e·w·σx²·f′·∂f′/∂θ).
#include <math.h>

#include "base/failure.h"
#include "models/calculus.h"

// As for a curve: about eleven digits of a standard error.
static const double TOLERANCE = 1e-22;
enum { MOST_PASSES = 1000 };

typedef struct {
  lw_marquardt solver;
  lw_point start;
  lw_column columns[LW_MAX_PARAMETERS + 1]; // [J e]
} x_fit;

static bool add_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  x_fit *self = model->task;
  const lw_frame *frame = &model->frame;
  const lw_x_slopes *in_x = model->x_slopes;
  if (!lw_frame_load(&model->frame, rows)) return false;
  model->kind->residuals(model, true);
  double *residuals = self->columns[model->count].high, shares[LW_BLOCK_ROWS] = {0};
  memcpy(residuals, model->values.high, frame->rows * sizeof *residuals);
  for (size_t row = 0; row < frame->count; row++) {
    double sigma = in_x->sigmas[row] * lw_response(model)->scale;
    double weight = frame->weights[row] * frame->weight_scale;
    shares[row] = residuals[row] * (weight * sigma * sigma) * in_x->values[row];
  }
  lw_matrix_block block = model->kind->slopes(model);
  for (size_t j = 0; j < model->count; j++) {
    const double *mixed = frame->program.ops[in_x->mixed[j]].values;
    double *column = self->columns[j].high;
    memcpy(column, block.columns[j].high, frame->rows * sizeof *column);
    for (size_t row = 0; row < frame->count; row++) {
      // As with a curve's slopes, one that is not finite comes of a part that has gone flat.
      double change = shares[row] * mixed[row];
      if (isfinite(change)) column[row] += change;
    }
  }
  block.columns = self->columns;
  block.precise = self->solver.precise;
  lw_gram_add(self->solver.trial.gram, model->count + 1, &block);
  return true;
}

static bool report_model(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_report_checksum(&model->frame);
  return lw_report_description(model) && lw_report_saved(model, true);
}

static bool conclude(lw_model *model, lw_marquardt *solver) {
  if (solver->status == LW_UNDEFINED_AT_START) return lw_fail(model->job, "bad-weights.x-slope");
  lw_marquardt_factorise(solver);
  size_t on_bounds = (size_t)__builtin_popcount(solver->held & ~solver->fixed);
  if (solver->status != LW_CONVERGED || solver->factor.rank + on_bounds < model->factor.rank)
    return lw_fail(model->job, "not-converged.sigma-x");
  model->factor = solver->factor;
  return model->kind->calculus->adopt(model, solver->current.parameters) &&
         lw_model_measure(model, model->totals.centred, report_model);
}

static bool evaluate(lw_job *job);

static bool after_rows(lw_job *job) {
  lw_model *model = lw_model_of(job);
  x_fit *self = model->task;
  lw_marquardt_advance(&self->solver);
  return self->solver.status == LW_EVALUATE ? evaluate(job) : conclude(model, &self->solver);
}

static bool evaluate(lw_job *job) {
  lw_model *model = lw_model_of(job);
  x_fit *self = model->task;
  lw_point *trial = &self->solver.trial;
  memset(trial->gram, 0, lw_triangle(model->count + 1) * sizeof *trial->gram);
  memcpy(trial->scales, self->start.scales, sizeof trial->scales);
  return model->kind->calculus->adopt(model, trial->parameters) &&
         lw_frame_pass(&model->frame, 1, add_rows, after_rows);
}

bool lw_errors_in_x_start(lw_job *job, size_t row_count, const double *settings) {
  lw_model *model = lw_model_of(job);
  if (!model->factor.size) return lw_fail(job, "bad-weights.x-penalty");
  if (model->count > LW_MAX_PARAMETERS)
    return LW_FAIL(job, "limit.x-terms", lw_count_value("most", LW_MAX_PARAMETERS));
  x_fit *self = model->task = LW_NEW(job, x_fit, 1);
  if (!self || !lw_model_open(model, row_count, LW_SIGMAS_WITH_X, 0)) return false;
  lw_marquardt *solver = &self->solver;
  for (size_t j = 0; j <= model->count; j++) lw_column_create(job, &self->columns[j]);
  if (!lw_marquardt_create(job, solver, model->count)) return false;
  solver->tolerance = TOLERANCE;
  solver->evaluation_limit = MOST_PASSES;
  solver->response_norm = sqrt(model->totals.weight); // the conditioned response is below 1
  model->kind->calculus->lend(model, settings, solver, &self->start);
  lw_marquardt_start(solver, self->start.parameters);
  return evaluate(job);
}
