// Rows are separated if there is a direction d along which the loss falls for ever: D·d is nowhere
// against a row's outcome, is 0 where the outcome is not an extreme, and is not 0 everywhere. Then
// no finite fit exists. Albert and Anderson, "On the existence of maximum likelihood estimates in
// logistic regression models" (1984).
//
// Large weights prove nothing, since rows that are only nearly separated have them too. But where
// there is such a d, Newton's method runs off along it, and so shows where to look:
// 1. Call a row settled if its η is far out on the side of its outcome.
// 2. Take from the weights all that the other rows determine. What is left is 0 on those rows.
// 3. Try that as d, on every settled row.
#include <math.h>

#include "base/failure.h"
#include "base/report.h"
#include "models/glm/fit.h"

// A settled row's η is this far out at most; a row that runs off gains about 1 in each step.
static const double FARTHEST = 30;
// Relative to the terms that were summed, what is smaller than this is the data's own rounding.
static const double ROUNDING = 1e-12;
// Products of two values that the search for fewer terms may take, and passes in one of its fits.
static const double MAX_EFFORT = 1e9, PASSES_OF_A_TRIAL = 20;

typedef struct lw_separation {
  lw_dd *gram; // of the rows that are not settled
  lw_dd *direction;
  size_t unsettled, separated, contrary; // rows
  lw_after_pass *otherwise;

  // ---- The search for fewer terms
  lw_dd *proof;     // the best direction so far
  size_t rows;      // that it separates
  size_t *suspects; // the columns that it uses, the least important first
  size_t suspect_count, tried;
} separation;

// 1 or −1 for a row that is settled upwards or downwards, and otherwise 0.
static double settled_side(const lw_model *model, size_t row) {
  const lw_glm *glm = lw_glm_of(model);
  double far = fmin(lw_glm_fit_of(model->job)->iterations / 2.0, FARTHEST);
  double y = lw_glm_response(model)[row], eta = glm->eta[row];
  return (y == glm->family->largest && eta > far) - (y == 0 && eta < -far);
}

static bool sum_unsettled(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  separation *self = lw_glm_fit_of(job)->separation;
  if (!lw_frame_load(&model->frame, rows)) return false;
  lw_glm_evaluate(model, true);
  double counted[LW_BLOCK_ROWS] = {0};
  size_t before = self->unsettled;
  for (size_t row = 0; row < model->frame.count; row++) {
    counted[row] = settled_side(model, row) == 0;
    self->unsettled += counted[row] != 0;
  }
  lw_matrix_block block = model->design.block;
  block.weights = counted;
  if (self->unsettled > before) lw_gram_add(self->gram, model->count, &block);
  return true;
}

static bool try_direction(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  separation *self = lw_glm_fit_of(job)->separation;
  if (!lw_frame_load(&model->frame, rows)) return false;
  lw_glm_evaluate(model, true);
  lw_combine_from_zero(model->values, self->direction, model->count, &model->design.block);
  for (size_t row = 0; row < model->frame.count; row++) {
    double gain = settled_side(model, row) * model->values.high[row], size = 0;
    for (size_t j = 0; j < model->count && gain != 0; j++) {
      size += fabs(self->direction[j].high) * (fabs(model->design.columns[j].high[row]) + ROUNDING);
    }
    self->separated += gain > ROUNDING * size;
    self->contrary += gain < -ROUNDING * size;
  }
  return true;
}

static bool after_trying(lw_job *job) {
  lw_glm_fit *fit = lw_glm_fit_of(job);
  const separation *self = fit->separation;
  bool proved = self->separated > 0 && self->contrary == 0;
  return proved ? fit->after_newton(job, LW_SEPARATED) : self->otherwise(job);
}

static bool after_unsettled(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_glm_fit *fit = model->task;
  separation *self = fit->separation;
  lw_glm_factorise(model, self->gram);
  if (model->factor.rank >= fit->rank) return self->otherwise(job);
  memset(self->direction, 0, model->count * sizeof(lw_dd));
  for (size_t j = 0; j < model->count; j++) {
    if (!lw_is_redundant(&model->factor, j)) continue;
    lw_null_vector(&model->factor, j, fit->work);
    lw_dd_add_multiple(self->direction, model->weights[j], fit->work, j + 1);
  }
  return lw_frame_pass(&model->frame, 1, try_direction, after_trying);
}

bool lw_test_separation(lw_job *job, lw_after_pass *otherwise) {
  lw_model *model = lw_model_of(job);
  lw_glm_fit *fit = model->task;
  size_t length = lw_triangle(model->count);
  if (!fit->separation) {
    fit->separation = LW_NEW(job, separation, 1);
    if (!fit->separation) return false;
    fit->separation->gram = LW_NEW(job, lw_dd, length);
    fit->separation->direction = LW_NEW(job, lw_dd, model->count);
    if (lw_failed(job)) return false;
  }
  separation *self = fit->separation;
  memset(self->gram, 0, length * sizeof(lw_dd));
  self->unsettled = self->separated = self->contrary = 0;
  self->otherwise = otherwise;
  return lw_frame_pass(&model->frame, 1, sum_unsettled, after_unsettled);
}

// ---- Which terms are to blame
//
// Where one term separates all rows, the others can take any value, and d has them all. So the fit
// is tried with the weightiest term alone, and failing that, without each term in turn.

// How much of the direction each column makes up; 0 if it is only rounding, or the intercept.
static void weigh_columns(const lw_model *model, const lw_dd *direction, double *sizes) {
  const lw_glm_fit *fit = model->task;
  double largest = 0;
  for (size_t j = 0; j < model->count; j++) {
    sizes[j] = fabs(direction[j].high) * sqrt(fit->moments[lw_packed(j, j)].high);
    largest = fmax(largest, sizes[j]);
  }
  for (size_t j = 0; j < model->count; j++) {
    if (sizes[j] < ROUNDING * largest || (j == 0 && model->terms.intercept)) sizes[j] = 0;
  }
}

// Only the caller knows what the levels are called, so it puts the terms' names together.
static bool fail_with_terms(lw_job *job) {
  lw_model *model = lw_model_of(job);
  const lw_glm_fit *fit = model->task;
  const separation *self = fit->separation;
  weigh_columns(model, self->proof, fit->noise);
  size_t first = job->entry_count;
  lw_report_terms(model);
  lw_report_list(job, "blamed");
  for (size_t j = 0; j < model->count; j++) {
    if (fit->noise[j] > 0) lw_report_count(job, NULL, j);
  }
  lw_report_end(job);
  lw_report_count(job, "count", self->rows);
  const char *extent = self->rows == model->frame.row_total ? "whole" : "partial";
  lw_report_word(job, "extent", lw_glm_of(model)->family->classifies ? extent : "zeros");
  return lw_fail_with_report(job, "separation.unnamed", first);
}

static lw_after_newton after_trial;

// Trial 0 keeps only the last suspect. Trial k goes without suspect k − 1.
static void bar_columns(lw_glm_fit *fit, bool barred) {
  const separation *self = fit->separation;
  size_t from = self->tried ? self->tried - 1 : 0;
  size_t to = self->tried ? self->tried : self->suspect_count - 1;
  for (size_t k = from; k < to; k++) fit->barred[self->suspects[k]] = barred;
}

static bool start_trial(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_glm_fit *fit = model->task;
  const separation *self = fit->separation;
  double pass = (double)model->frame.row_total * (double)lw_triangle(model->count);
  double effort = (double)self->tried * PASSES_OF_A_TRIAL * pass;
  if (self->suspect_count < 2 || self->tried > self->suspect_count || effort > MAX_EFFORT)
    return fail_with_terms(job);
  bar_columns(fit, true);
  memcpy(fit->hessian, fit->moments, lw_triangle(model->count) * sizeof(lw_dd));
  lw_glm_factorise(model, fit->hessian);
  fit->rank = model->factor.rank;
  memset(model->weights, 0, model->count * sizeof(lw_dd));
  return lw_newton_start(job, after_trial);
}

static bool after_trial(lw_job *job, lw_newton_outcome outcome) {
  lw_glm_fit *fit = lw_glm_fit_of(job);
  separation *self = fit->separation;
  if (outcome == LW_SEPARATED && self->separated >= self->rows) {
    memcpy(self->proof, self->direction, lw_model_of(job)->count * sizeof(lw_dd));
    self->rows = self->separated;
    if (self->tried == 0) return fail_with_terms(job);
  } else {
    bar_columns(fit, false);
  }
  self->tried++;
  return start_trial(job);
}

bool lw_blame_terms(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_glm_fit *fit = model->task;
  separation *self = fit->separation;
  self->proof = LW_NEW(job, lw_dd, model->count);
  self->suspects = LW_NEW(job, size_t, model->count);
  fit->barred = LW_NEW(job, bool, model->count);
  if (lw_failed(job)) return false;
  memcpy(self->proof, self->direction, model->count * sizeof(lw_dd));
  self->rows = self->separated;
  double *sizes = fit->noise;
  weigh_columns(model, self->proof, sizes);
  for (size_t j = 0; j < model->count; j++) {
    if (sizes[j] == 0) continue;
    size_t place = self->suspect_count++;
    for (; place > 0 && sizes[self->suspects[place - 1]] > sizes[j]; place--)
      self->suspects[place] = self->suspects[place - 1];
    self->suspects[place] = j;
  }
  fit->precise = true;
  return start_trial(job);
}
