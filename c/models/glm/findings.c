// What is reported of a model's totals.
#include <math.h>

#include "base/report.h"
#include "models/glm/glm.h"
#include "stats/inference.h"

// Below this, the standard errors are too small by under a tenth.
static const double NOTABLE_DISPERSION = 1.2;

void lw_glm_report_metrics(const lw_model *model) {
  lw_job *job = model->job;
  const lw_glm *glm = lw_glm_of(model);
  lw_report_number(job, "loss", model->totals.loss);
  lw_report_number(job, "deviance", glm->totals.deviance);
  lw_report_number(job, "nullDeviance", glm->totals.null_deviance);
  if (!glm->family->classifies) return;
  lw_report_number(job, "accuracy", model->totals.accuracy);
  lw_report_number(job, "baseline", glm->totals.baseline);
  lw_report_number(job, "auc", glm->totals.auc);
}

// How many times more the rows vary than the family allows: Pearson's χ² for each spare row.
static double dispersion(const lw_model *model) {
  double freedom = lw_residual_freedom(&model->totals);
  return freedom > 0 ? lw_glm_of(model)->totals.pearson / freedom : NAN;
}

void lw_glm_report_overall(const lw_model *model) {
  lw_job *job = model->job;
  const lw_totals *totals = &model->totals;
  double misfit = -2 * lw_glm_of(model)->totals.log_likelihood;
  lw_report_number(job, "dfResidual", lw_residual_freedom(totals));
  lw_report_number(job, "dispersion", dispersion(model));
  lw_report_number(job, "aic", misfit + 2 * totals->rank);
  lw_report_number(job, "bic", misfit + log(totals->rows) * totals->rank);
}

static void open_note(const lw_model *model, const char *id) {
  lw_report_object(model->job, NULL);
  lw_report_word(model->job, "id", id);
  lw_report_object(model->job, "values");
  lw_report_text(model->job, "response",
                 lw_node_label(model->frame.variables[model->terms.response].node));
}

static void close_note(lw_job *job) {
  lw_report_end(job);
  lw_report_end(job);
}

// Single trials of yes or no cannot vary more than their mean allows. Otherwise the factor must be
// well over two of its own standard errors, √(2 / freedom), above 1.
static bool is_overdispersed(const lw_model *model) {
  const lw_glm *glm = lw_glm_of(model);
  if (glm->family->classifies && !glm->has_shares) return false;
  double by_chance = 1 + 2.5 * sqrt(2 / lw_residual_freedom(&model->totals));
  return model->totals.rank > 0 && dispersion(model) > fmax(NOTABLE_DISPERSION, by_chance);
}

void lw_glm_report_notes(const lw_model *model) {
  lw_job *job = model->job;
  const lw_glm *glm = lw_glm_of(model);
  lw_report_list(job, "notes");
  if (is_overdispersed(model)) {
    open_note(model, "overdispersed");
    lw_report_number(job, "factor", dispersion(model));
    lw_report_number(job, "root", sqrt(dispersion(model)));
    close_note(job);
  }
  bool unweighted = model->totals.weight * model->totals.weight_scale == model->totals.rows;
  if (glm->family->classifies ? glm->has_shares && unweighted : isnan(glm->totals.log_likelihood)) {
    open_note(model, glm->family->classifies ? "not-whole.shares" : "not-whole.counts");
    close_note(job);
  }
  lw_report_end(job);
}
