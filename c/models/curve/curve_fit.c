#include "models/curve/curve_fit.h"

#include <math.h>

#include "base/report.h"

// The gain is the square of the distance left, so this is about eleven digits of a standard error.
static const double TOLERANCE = 1e-22;
// The sample's minimum is only a start for all the rows.
static const double SAMPLE_TOLERANCE = 1e-6;
enum { SAMPLE_EVALUATIONS = 3000, PASS_EVALUATIONS = 300 };

static bool search(lw_job *job);

static lw_curve_fit *fit_of(const lw_job *job) {
  return lw_model_of(job)->task;
}

static bool report_curve(lw_job *job) {
  lw_model *model = lw_model_of(job);
  const lw_curve_fit *fit = model->task;
  const lw_marquardt *solver = &fit->solver;
  bool level = solver->gain <= TOLERANCE * lw_sum_of_squares(solver, &solver->current);
  lw_report_object(job, "convergence");
  lw_report_word(job, "reason", level ? "minimum" : "rounding");
  lw_report_number(job, "evaluations", solver->evaluations);
  lw_report_number(job, "starts", fit->round);
  lw_report_end(job);
  lw_report_boolean(job, "startFailed", fit->start_failed);
  lw_report_rows_read(model);
  return lw_report_description(model) && lw_report_saved(model, true);
}

static bool has_succeeded(lw_marquardt *solver) {
  if (solver->status != LW_CONVERGED) return false;
  lw_marquardt_factorise(solver);
  return solver->factor.rank == solver->count;
}

// A start that leads nowhere gives way to a search of all parameters, once.
static bool give_up_or_search(lw_curve_fit *fit) {
  uint32_t nonlinear = ~fit->curve->linear & (UINT32_MAX >> (32 - fit->curve->count));
  if (fit->searched == nonlinear) return lw_fail_curve(fit);
  fit->best.sum = INFINITY;
  fit->start_failed = true;
  return lw_search_begin(fit, nonlinear) && search(fit->model->job);
}

static bool conclude(lw_curve_fit *fit) {
  lw_model *model = fit->model;
  lw_marquardt *solver = &fit->solver;
  if (!has_succeeded(solver)) return give_up_or_search(fit);
  model->factor = solver->factor;
  for (size_t j = 0; j < model->count; j++) {
    model->coefficients[j] = solver->current.parameters[j] + 0.0;
    model->design.basis.exponents[j] = -ilogb(solver->current.scales[j]);
  }
  return lw_model_measure(model, true, report_curve);
}

static bool evaluate_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  if (!lw_frame_load(&model->frame, rows)) return false;
  lw_design_form(&model->design, false);
  lw_add_to_trial(fit_of(job), model->design.columns[0].high, model->frame.weights,
                  model->frame.count, LW_FOR_SLOPES);
  return true;
}

static bool after_evaluation(lw_job *job) {
  lw_curve_fit *fit = fit_of(job);
  lw_marquardt_advance(&fit->solver);
  if (fit->solver.status != LW_EVALUATE) {
    fit->solver.response_norm /= sqrt((double)fit->row_total / (double)fit->sample_count);
    return conclude(fit);
  }
  lw_clear_trial(fit);
  return lw_frame_pass(&fit->model->frame, 1, evaluate_rows, after_evaluation);
}

static void settle_on_sample(lw_curve_fit *fit, lw_attempt *attempt, double tolerance) {
  lw_improve(fit, attempt, tolerance, SAMPLE_EVALUATIONS);
  bool precise = fit->solver.precise;
  if (lw_follow_start(fit, attempt))
    lw_improve(fit, attempt, tolerance, SAMPLE_EVALUATIONS);
  else
    fit->solver.precise = precise;
}

static bool converge(lw_curve_fit *fit) {
  lw_marquardt *solver = &fit->solver;
  if (fit->sample_count == fit->row_total) {
    settle_on_sample(fit, &fit->best, TOLERANCE);
    return conclude(fit);
  }
  // What the sample cannot settle, such as a narrow peak, all the rows still may.
  lw_attempt improved = fit->best;
  settle_on_sample(fit, &improved, SAMPLE_TOLERANCE);
  if (has_succeeded(solver)) fit->best = improved;
  solver->response_norm *= sqrt((double)fit->row_total / (double)fit->sample_count);
  solver->tolerance = TOLERANCE;
  solver->evaluation_limit = PASS_EVALUATIONS;
  solver->precise = false;
  lw_marquardt_start(solver, fit->best.parameters);
  lw_clear_trial(fit);
  return lw_frame_pass(&fit->model->frame, 1, evaluate_rows, after_evaluation);
}

static bool search(lw_job *job) {
  lw_curve_fit *fit = fit_of(job);
  if (lw_search_round(fit)) return lw_pass_pause(job, (double)fit->round / fit->rounds, search);
  if (isfinite(fit->best.sum)) lw_simplify_best(fit);
  return converge(fit);
}

static bool after_survey(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_curve_fit *fit = model->task;
  lw_curve *curve = fit->curve;
  if (!lw_survey_end(&model->frame)) return false;
  fit->row_total = model->frame.row_total;
  if (fit->row_total < curve->count) {
    return lw_fail_in_words(
        job, "too-few-rows",
        "A curve with %zu parameters needs at least %zu rows, but there are only %zu.",
        curve->count, curve->count, fit->row_total);
  }
  lw_design_condition(&model->design, LW_CENTRE_NONE);
  lw_finish_sample(fit);
  uint32_t missing = 0;
  for (size_t j = 0; j < curve->count; j++) {
    missing |= (uint32_t)(isnan(fit->start[j]) != 0) << j;
    fit->best.parameters[j] = isnan(fit->start[j]) ? 0 : fit->start[j];
  }
  fit->best.sum = INFINITY;
  if (missing & ~curve->linear)
    return lw_search_begin(fit, missing & ~curve->linear) && search(job);
  if (curve->linear) lw_project(fit, &fit->best, curve->linear);
  return converge(fit);
}

static bool survey_rows(lw_job *job, const lw_rows *rows) {
  lw_frame *frame = &lw_model_of(job)->frame;
  if (!lw_frame_load(frame, rows) || !lw_survey_block(frame)) return false;
  lw_sample_block(fit_of(job));
  return true;
}

bool lw_curve_fit_start(lw_job *job, size_t row_count, bool weighted, const double *start) {
  lw_model *model = lw_model_of(job);
  lw_curve_fit *fit = model->task = LW_NEW(job, lw_curve_fit, 1);
  if (!fit || !lw_model_lay_out(model) || !lw_model_open(model, row_count, weighted, 0))
    return false;
  fit->model = model;
  fit->curve = model->curve;
  fit->start = start;
  fit->solver.linear = model->curve->linear;
  fit->sample_room = lw_min(lw_padded(row_count), LW_CURVE_SAMPLE_ROWS);
  fit->sample = LW_NEW(job, double, (model->frame.input_count + 2) * fit->sample_room);
  return lw_marquardt_create(job, &fit->solver, model->count) &&
         lw_survey_begin(&model->frame, 1, survey_rows, after_survey);
}
