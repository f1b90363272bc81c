// The first half of a linear fit: a Gram matrix of the rows, in no more precision than it needs.
#include "models/linear/fit.h"

#include "numeric/precondition.h"

// A problem this small is summed in double-double at once: it takes no time that anyone notices.
enum { SMALL_ROWS = 1024, SMALL_TERMS = 32 };
enum { PILOT_ROWS = 256, LEAST_PILOT_STRIDE = 16 };

static bool survey(lw_job *job, size_t stride);
static bool pilot(lw_job *job);
static bool sum_gram(lw_job *job);

bool lw_fit_begin(lw_job *job, size_t row_count, lw_weighting weighting, lw_fit settings) {
  lw_model *model = lw_model_of(job);
  lw_fit *fit = model->task = LW_NEW(job, lw_fit, 1);
  if (!fit || !lw_frame_open(&model->frame, row_count, weighting, 0)) return false;
  *fit = settings;
  return survey(job, lw_survey_stride(&model->frame));
}

// ---- The survey

static bool survey_rows(lw_job *job, const lw_rows *rows) {
  lw_frame *frame = &lw_model_of(job)->frame;
  return lw_frame_load(frame, rows) && lw_survey_block(frame);
}

static bool allocate(lw_model *model, lw_fit *fit) {
  lw_job *job = model->job;
  if (!lw_model_lay_out(model) || !lw_design_allocate(&model->design)) return false;
  fit->gram = LW_NEW(job, lw_dd, lw_triangle(model->design.gram_size));
  fit->noise = LW_NEW(job, double, model->count);
  fit->precise = job->pass->row_count <= SMALL_ROWS && model->count <= SMALL_TERMS;
  return lw_column_create(job, &model->values) &&
         lw_factor_create(job, &model->factor, model->count);
}

static bool after_survey(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_fit *fit = model->task;
  if (model->frame.row_total == 0 && !fit->surveyed_all) return survey(job, 1);
  if (!lw_survey_end(&model->frame) || (!fit->gram && !allocate(model, fit))) return false;
  return pilot(job);
}

static bool survey(lw_job *job, size_t stride) {
  lw_fit_of(job)->surveyed_all = stride == 1;
  return lw_survey_begin(&lw_model_of(job)->frame, stride, survey_rows, after_survey);
}

// ---- The Gram matrix

static bool gram_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  lw_fit *fit = model->task;
  lw_frame *frame = &model->frame;
  if (!lw_frame_load(frame, rows)) return false;
  if (!fit->surveyed_all) lw_track_ranges(frame);
  lw_add_to_checksum(frame);
  if (frame->weights) model->totals.log_weight += lw_log_product(frame->weights, frame->count);
  lw_design_form(&model->design, fit->precise);
  if (fit->preconditioner) lw_precondition(fit->preconditioner, model->count, &model->design.block);
  lw_gram_add(fit->gram, model->design.gram_size, &model->design.block);
  return true;
}

static bool request_gram(lw_job *job, size_t stride, lw_after_pass *after) {
  lw_model *model = lw_model_of(job);
  lw_fit *fit = model->task;
  // A preconditioner holds only for the centres and scales of its pilot.
  if (!fit->preconditioner) lw_design_condition(&model->design, fit->centring);
  memset(fit->gram, 0, lw_triangle(model->design.gram_size) * sizeof *fit->gram);
  model->frame.checksum = 0;
  model->totals.log_weight = 0;
  return lw_frame_pass(&model->frame, stride, gram_rows, after);
}

static bool after_pilot(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_fit *fit = model->task;
  lw_factorise(&model->factor, fit->gram, NULL, model->frame.row_total);
  // The sample's inflation is only about that of all the rows.
  model->factor.inflation *= 2;
  if (model->factor.rank == model->count && lw_needs_preconditioning(&model->factor)) {
    fit->preconditioner = lw_choose_preconditioner(job, &model->factor);
  }
  return sum_gram(job);
}

// A sample shows whether columns nearly repeat each other, before all rows are summed in vain.
static bool pilot(lw_job *job) {
  const lw_model *model = lw_model_of(job);
  size_t stride = job->pass->row_count / (PILOT_ROWS + 4 * model->count);
  if (lw_fit_of(job)->precise || stride < LEAST_PILOT_STRIDE) return sum_gram(job);
  return request_gram(job, stride | 1, after_pilot);
}

bool lw_has_overflowed(const lw_design *design, const lw_dd *gram) {
  double trace = 0;
  for (size_t j = 0; j < design->gram_size; j++) trace += gram[lw_packed(j, j)].high;
  return !(trace < 1e100);
}

// Returns whether doubles were enough.
static bool factorise(lw_model *model, lw_fit *fit) {
  lw_design *design = &model->design;
  lw_factor *factor = &model->factor;
  bool helped = false;
  if (fit->preconditioner) {
    lw_factorise(factor, fit->gram, NULL, model->frame.row_total);
    helped = !lw_needs_preconditioning(factor);
    lw_undo_preconditioning(fit->preconditioner, model->count, fit->gram, design->gram_size);
  }
  lw_design_noise(design, fit->gram, fit->noise);
  lw_factorise(factor, fit->gram, fit->noise, model->frame.row_total);
  return fit->preconditioner ? helped && !lw_is_past_preconditioning(factor)
                             : !lw_needs_preconditioning(factor);
}

static bool after_gram(lw_job *job) {
  lw_model *model = lw_model_of(job);
  lw_fit *fit = model->task;
  lw_design *design = &model->design;
  bool enough = factorise(model, fit), overflowed = lw_has_overflowed(design, fit->gram);
  if (!fit->precise && (overflowed || !enough)) {
    fit->preconditioner = NULL;
    // The sample may have missed the very rows that make this hard.
    fit->precise = true;
    return fit->surveyed_all ? sum_gram(job) : survey(job, 1);
  }
  if (overflowed) {
    return lw_fail(job, "overflow.values");
  }
  // Which term is redundant depends on their order, which centring must then respect.
  if (model->factor.rank < model->count && !design->triangular) {
    fit->centring = LW_CENTRE_IN_ORDER;
    return sum_gram(job);
  }
  return lw_fit_solve(job);
}

static bool sum_gram(lw_job *job) {
  return request_gram(job, 1, after_gram);
}
