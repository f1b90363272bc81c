// The stages of a curve fit, from the last to the first. curve_fit.h gives them in order.
#include "models/curve/curve_fit.h"

#include <math.h>

#include "base/failure.h"
#include "base/report.h"

// The gain is the square of the distance left, so this is about eleven digits of a standard error.
static const double TOLERANCE = 1e-22;
// The sample's minimum is only a start for all the rows.
static const double SAMPLE_TOLERANCE = 1e-6;
// A candidate gets a few evaluations to show its worth, and the best as many as it may need.
enum { SCOUTING_PASSES = 25, MOST_PASSES = 300, MOST_EVALUATIONS = 3000 };
enum { MOST_REVIEWS = 10, MOST_TIDYINGS = 2 };

static lw_curve_stage polish_next, finish;

static lw_curve_fit *fit_of(const lw_job *job) {
  return lw_model_of(job)->task;
}

static bool report_curve(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_curve_fit *fit = model->task;
  const lw_marquardt *solver = &fit->solver;
  bool level = solver->gain <= TOLERANCE * lw_sum_of_squares(solver, &solver->current);
  lw_report_object(job, "convergence");
  lw_report_word(job, "reason", level ? "minimum" : "rounding");
  lw_report_number(job, "evaluations", solver->evaluations);
  lw_report_number(job, "starts", fit->starts);
  lw_report_end(job);
  lw_report_curve_notes(fit);
  lw_report_rows_read(model);
  return lw_report_description(model) && lw_report_saved(model, true);
}

static bool conclude(lw_curve_fit *fit) {
  lw_model *model = fit->model;
  lw_marquardt *solver = &fit->solver;
  if (!fit->best.is_minimum) return lw_fail_curve(fit);
  lw_marquardt_factorise(solver);
  model->factor = solver->factor;
  for (size_t j = 0; j < model->count; j++) {
    model->coefficients[j] = solver->current.parameters[j] + 0.0;
    model->design.basis.exponents[j] = -ilogb(solver->current.scales[j]);
  }
  return lw_model_measure(model, true, report_curve);
}

// ---- Polishing `trial` on all rows

static bool after_polish(lw_curve_fit *fit) {
  if (fit->tidyings == 0) {
    fit->solver_holds_best = lw_judge_trial(fit);
    return polish_next(fit);
  }
  // Parameters that were the same curve on the sample may prove not to be on all rows.
  bool is_worse = !fit->trial.is_minimum || (fit->trial.sum > fit->best.sum &&
                                             !lw_is_same_sum(fit, fit->trial.sum, fit->best.sum));
  fit->solver_holds_best = !(fit->best.is_minimum && is_worse) || fit->tidyings > MOST_TIDYINGS;
  if (fit->solver_holds_best)
    fit->best = fit->trial;
  else
    fit->tidyings = MOST_TIDYINGS;
  return finish(fit);
}

// A step is foretold to gain `gain`. Where several times that would not do, the trial is given up.
static bool is_hopeless(const lw_curve_fit *fit) {
  const lw_marquardt *solver = &fit->solver;
  if (fit->tidyings || fit->trial.from_start || !fit->best.is_minimum || !solver->started)
    return false;
  double margin = LW_AS_GOOD * lw_noise_variance(fit, fit->best.sum, fit->row_total);
  return lw_sum_of_squares(solver, &solver->current) - 4 * solver->gain > fit->best.sum + margin;
}

static bool after_evaluation(lw_curve_fit *fit) {
  lw_marquardt_advance(&fit->solver);
  if (fit->solver.status == LW_EVALUATE && !is_hopeless(fit)) {
    lw_clear_trial(fit);
    return lw_visit_all_rows(fit, lw_add_to_trial, after_evaluation);
  }
  lw_read_solver(fit, &fit->trial);
  return after_polish(fit);
}

static bool polish(lw_curve_fit *fit, const lw_attempt *attempt, bool to_the_end) {
  fit->trial = *attempt;
  if (lw_sample_is_whole(fit)) {
    lw_improve(fit, &fit->trial, TOLERANCE, to_the_end ? MOST_EVALUATIONS : MOST_PASSES);
    return after_polish(fit);
  }
  lw_start_solver(fit, attempt, TOLERANCE, to_the_end ? MOST_PASSES : SCOUTING_PASSES);
  fit->solver.response_norm *= sqrt((double)fit->row_total / (double)fit->sample.count);
  lw_clear_trial(fit);
  return lw_visit_all_rows(fit, lw_add_to_trial, after_evaluation);
}

// The model takes its errors from the solver, which must therefore end at the best curve.
static bool finish(lw_curve_fit *fit) {
  lw_attempt plain = fit->best;
  bool may_tidy = plain.is_minimum && fit->tidyings < MOST_TIDYINGS;
  bool changed = may_tidy && lw_make_plain(fit, &plain);
  if (!changed && fit->solver_holds_best && (plain.is_minimum || fit->tidyings))
    return conclude(fit);
  fit->tidyings++;
  return polish(fit, &plain, true);
}

// ---- Searching, and looking for cause to search again

static bool search(lw_job *job) {
  lw_curve_fit *fit = fit_of(job);
  if (lw_search_round(fit)) return lw_pass_pause(job, (double)fit->round / fit->rounds, search);
  lw_close_shortlist(fit);
  return polish_next(fit);
}

static bool begin_search(lw_curve_fit *fit, uint32_t searched) {
  fit->solver_holds_best = false;
  return lw_search_begin(fit, searched) && search(fit->model->job);
}

static bool after_review(lw_curve_fit *fit) {
  uint32_t nonlinear = lw_nonlinear(fit->curve);
  bool is_untried = fit->searched != nonlinear && !fit->best.is_minimum;
  if (!is_untried && !fit->stretch_count && !fit->found_frequency) return finish(fit);
  fit->leader = fit->best;
  fit->leader.from_start = false;
  return begin_search(fit, nonlinear);
}

static bool after_stretches(lw_curve_fit *fit) {
  return lw_find_frequencies(fit, after_review);
}

static bool review(lw_curve_fit *fit) {
  bool is_new = fit->improved || fit->reviews == 0;
  // A first periodogram is of the response, so the residuals have yet to be looked at.
  is_new |= fit->reviews == 1 && fit->spectrum_count && fit->best.from_start;
  if (!lw_nonlinear(fit->curve) || !is_new || fit->reviews == MOST_REVIEWS) return finish(fit);
  fit->reviews++;
  fit->improved = false;
  return lw_find_stretches(fit, after_stretches);
}

static bool polish_next(lw_curve_fit *fit) {
  if (fit->polished_count == fit->candidate_count) return review(fit);
  const lw_attempt *candidate = &fit->candidates[fit->polished_count++];
  bool is_favourite = fit->polished_count == 1 && lw_sample_is_whole(fit);
  return polish(fit, candidate, candidate->from_start || is_favourite);
}

// ---- The first candidates

static uint32_t not_given(const lw_curve_fit *fit) {
  uint32_t missing = 0;
  for (size_t j = 0; j < fit->curve->count; j++) missing |= (uint32_t) !!isnan(fit->start[j]) << j;
  return missing;
}

// Steps on the sample save passes, but what it hardly sees, such as a narrow peak, it would lose.
static bool follow_start(lw_curve_fit *fit) {
  lw_attempt given = fit->leader, settled = fit->leader;
  if (fit->curve->linear) lw_project(fit, &settled, fit->curve->linear);
  bool is_trusted = lw_sample_is_whole(fit);
  if (!is_trusted) {
    lw_improve(fit, &settled, SAMPLE_TOLERANCE, 1);
    is_trusted = lw_is_well_supported(fit);
    lw_improve(fit, &settled, SAMPLE_TOLERANCE, MOST_EVALUATIONS);
    is_trusted &= settled.is_minimum && lw_is_well_supported(fit);
  }
  fit->candidates[0] = is_trusted ? settled : given;
  fit->candidate_count = 1;
  return polish_next(fit);
}

static bool search_for_the_rest(lw_curve_fit *fit) {
  return begin_search(fit, not_given(fit) & lw_nonlinear(fit->curve));
}

static bool after_survey(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_curve_fit *fit = model->task;
  const lw_curve *curve = fit->curve;
  if (!lw_survey_end(&model->frame)) return false;
  fit->row_total = model->frame.row_total;
  if (fit->row_total < lw_free_count(curve)) {
    return LW_FAIL(job, "too-few-rows.curve", lw_count_value("parameters", lw_free_count(curve)),
                   lw_count_value("rows", fit->row_total));
  }
  lw_design_condition(&model->design, LW_CENTRE_NONE);
  model->frame.complete = fit->row_total == job->pass->row_count;
  lw_finish_sample(fit);
  for (size_t j = 0; j < curve->count; j++)
    fit->leader.parameters[j] = isnan(fit->start[j]) ? 0 : fit->start[j];
  lw_marquardt_clamp(&fit->solver, fit->leader.parameters);
  fit->leader.sum = fit->best.sum = fit->rival.sum = INFINITY;
  lw_find_roles(curve, fit->roles);
  if (!lw_find_spectra(fit)) return false;
  uint32_t missing = not_given(fit) & lw_nonlinear(curve);
  fit->leader.from_start = missing != lw_nonlinear(curve);
  if (!missing) return follow_start(fit);
  return fit->leader.from_start ? search_for_the_rest(fit)
                                : lw_find_frequencies(fit, search_for_the_rest);
}

static bool survey_rows(lw_job *job, const lw_rows *rows) {
  lw_frame *frame = &lw_model_of(job)->frame;
  if (!lw_frame_load(frame, rows) || !lw_survey_block(frame)) return false;
  lw_sample_block(fit_of(job));
  return true;
}

bool lw_curve_fit_start(lw_job *job, size_t row_count, lw_weighting weighting,
                        const double *settings) {
  lw_model *model = lw_model_of(job);
  lw_curve_fit *fit = model->task = LW_NEW(job, lw_curve_fit, 1);
  if (!fit || !lw_model_lay_out(model) || !lw_marquardt_create(job, &fit->solver, model->count))
    return false;
  fit->model = model;
  fit->curve = lw_curve_of(model);
  fit->start = settings;
  lw_marquardt_bound(&fit->solver, settings + model->count, settings + 2 * model->count);
  lw_fix_parameters(fit->curve, fit->solver.fixed);
  fit->solver.linear = lw_curve_of(model)->linear;
  return lw_model_open(model, row_count, weighting, 0) && lw_sample_create(fit, row_count) &&
         lw_survey_begin(&model->frame, 1, survey_rows, after_survey);
}
