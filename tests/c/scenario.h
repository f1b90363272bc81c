// Drives the core natively as the JavaScript glue does, on a small table with a gap and a category.
#ifndef LW_SCENARIO_H
#define LW_SCENARIO_H

#include <math.h>
#include <string.h>

#include "base/pass.h"

enum { X, Z, GROUP, Y, COLUMNS, ROWS = 37, MAX_KEPT = 4096 };

static const lw_text NAMES[COLUMNS] = {{"x", 1}, {"z", 1}, {"g", 1}, {"y", 1}};
static const lw_text KINDS[] = {{"linear", 6}, {"curve", 5}};
static const uint8_t IS_CATEGORY[COLUMNS] = {[GROUP] = 1};

// y is 1 + 2x − z + 3·group, with a ripple of ±1/8. Any later column is weights.
static inline double cell(size_t column, size_t row) {
  double x = (double)row / 4 + 1, z = (double)(row * 7 % 5), group = (double)(row % 3);
  double ripple = row * row % 7 < 2 ? 0.125 : -0.125;
  const double cells[] = {x, row == 5 ? NAN : z, group, 1 + 2 * x - z + 3 * group + ripple};
  return column < COLUMNS ? cells[column] : (double)(1 + row % 2);
}

static inline const lw_entry *after(const lw_entry *entry) {
  bool opens = entry->kind == LW_OBJECT || entry->kind == LW_LIST;
  for (entry++; opens && entry->kind != LW_END;) entry = after(entry);
  return entry + opens;
}

// The entry of this name, at the level that `entry` begins; null if there is none.
static inline const lw_entry *find(const lw_entry *entry, const char *name) {
  while (entry->kind != LW_END && strcmp(entry->name, name) != 0) entry = after(entry);
  return entry->kind == LW_END ? NULL : entry;
}

typedef struct {
  double values[MAX_KEPT];
  size_t count;
} numbers;

// Copies a list of numbers or an array of doubles; nothing if it is absent or too long.
static inline void keep(numbers *kept, const lw_entry *report, const char *name) {
  const lw_entry *entry = find(report, name);
  kept->count = 0;
  if (entry && entry->kind == LW_DOUBLES && entry->length && entry->length <= MAX_KEPT) {
    kept->count = entry->length;
    memcpy(kept->values, entry->data, entry->length * sizeof(double));
  }
  if (!entry || entry->kind != LW_LIST) return;
  for (entry++; entry->kind != LW_END && kept->count < MAX_KEPT; entry++)
    kept->values[kept->count++] = entry->number;
}

// Feeds the job every pass that it asks for, and returns its last report.
static inline const lw_entry *run(lw_job *job) {
  static numbers inputs, picks;
  const lw_entry *report = lw_job_report(job);
  keep(&inputs, report, "inputs");
  while (find(report, "pass") || find(report, "paused")) {
    const lw_entry *request = find(report, "pass");
    const lw_pass *pass = job->pass;
    size_t stride = request ? (size_t)find(request + 1, "stride")->number : 1;
    size_t total = request ? (pass->row_count + stride - 1) / stride : 0;
    keep(&picks, report, "picks");
    for (size_t done = 0; done < total; done += pass->chunk_rows) {
      size_t count = lw_min(pass->chunk_rows, total - done);
      for (size_t i = 0; i < pass->input_columns * count; i++) {
        size_t c = i / count, row = done + i % count;
        pass->input[c * pass->chunk_rows + i % count] =
            cell(c < inputs.count ? (size_t)inputs.values[c] : COLUMNS,
                 picks.count ? (size_t)picks.values[row] : row * stride);
      }
      if (!lw_pass_feed(job, count)) return lw_job_report(job);
    }
    lw_pass_end(job);
    report = lw_job_report(job);
  }
  return report;
}

typedef struct {
  lw_text formula;
  bool is_curve;
  lw_text kind; // of a model that is neither linear nor a curve
  numbers state, factor;
} saved_model;

static inline bool give_levels(lw_job *job) {
  static const lw_text LEVELS[] = {{"a", 1}, {"b", 1}, {"it's", 4}};
  return lw_give_levels(job, GROUP, LEVELS, sizeof LEVELS / sizeof *LEVELS);
}

static inline bool bind(lw_job *job, const saved_model *model) {
  const lw_text *kind = model->kind.length ? &model->kind : &KINDS[model->is_curve];
  bool bound =
      give_levels(job) && lw_model_bind(job, kind, &model->formula, NAMES, IS_CATEGORY, COLUMNS);
  lw_job_report(job);
  return bound && !lw_failed(job);
}

static inline bool load(lw_job *job, const saved_model *model) {
  return bind(job, model) && lw_model_load(job, model->state.values, model->state.count,
                                           model->factor.values, model->factor.count);
}

// Fits the model's formula, and keeps its numbers. Returns the last report.
static inline const lw_entry *fit(lw_job *job, saved_model *model, size_t rows, double lasso) {
  static double settings[3 * LW_MAX_PARAMETERS];
  for (size_t j = 0; j < sizeof settings / sizeof *settings; j++) settings[j] = NAN;
  if (!model->is_curve) {
    settings[0] = 0;
    settings[1] = lasso;
  }
  if (bind(job, model)) lw_fit_start(job, rows, LW_WEIGHTS, settings);
  const lw_entry *report = run(job);
  keep(&model->state, report, "state");
  keep(&model->factor, report, "factor");
  return report;
}

enum { USES = 15 };

// Only a model of yes or no has classes, and a comparison cannot be solved for its column.
static inline bool applies_to(const saved_model *model, int which) {
  if (which == 12 || which == 13) return model->kind.length == strlen("binomial");
  return which != 4 || !model->kind.length;
}

// One of the things that can be done with a loaded model.
static inline const lw_entry *use_loaded(lw_job *job, const saved_model *model, int which) {
  static const double held[COLUMNS] = {2, NAN, 1, NAN};
  static const double covariance[MAX_KEPT] = {1};
  lw_weighting weighting = model->kind.length ? LW_WEIGHTS : LW_SIGMAS;
  if (!applies_to(model, which)) which = 0;
  if (which == 0) lw_model_describe(job);
  if (which == 1) lw_model_equation(job);
  if (which == 2) lw_predict_start(job, ROWS, false);
  if (which == 3) lw_evaluate_start(job, ROWS, LW_WEIGHTS, true);
  if (which == 4) lw_back_transform_start(job, ROWS);
  if (which == 5 && !model->is_curve) lw_normal_equations_start(job, ROWS, LW_WEIGHTS, 3);
  if (which == 6) lw_inference(job, 0.95);
  if (which == 7) lw_robust_inference_start(job, ROWS, LW_WEIGHTS, 0.95);
  if (which == 8)
    lw_intervals_start(job, ROWS, weighting, true, 0.95, covariance, model->factor.count / 2);
  if (which == 9) lw_diagnostics_start(job, ROWS, weighting);
  if (which == 10) lw_residuals_start(job, ROWS, held);
  if (which == 11) lw_typical_start(job, ROWS, LW_WEIGHTS, GROUP);
  if (which == 12) lw_confusion_start(job, ROWS, LW_WEIGHTS, true, 0.5);
  if (which == 13) lw_roc_start(job, ROWS, LW_UNWEIGHTED, false);
  if (which == 14 && lw_model_use_link_scale(job)) lw_predict_start(job, ROWS, true);
  return run(job);
}

static inline const lw_entry *use(lw_job *job, const saved_model *model, int which) {
  return load(job, model) ? use_loaded(job, model, which) : lw_job_report(job);
}

// As the glue does, it loads the model once and rewinds after each use.
static inline void use_in_every_way(const saved_model *model) {
  lw_job *job = lw_job_create();
  bool held = load(job, model) && lw_job_checkpoint(job, SIZE_MAX);
  for (int which = 0; held && which < USES; which++) {
    use_loaded(job, model, which);
    lw_job_rewind(job);
  }
  lw_job_free(job);
}

#endif
