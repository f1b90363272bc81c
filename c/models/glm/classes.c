// A model of yes or no as a classifier: it says yes where the probability reaches a threshold.
// A row counts by its weight, and a share of its trials as that many of yes and of no.
#include <math.h>

#include "base/report.h"
#include "models/glm/glm.h"

typedef struct {
  double threshold;
  double yes[2], no[2]; // by what the model says: no, then yes
  lw_ranked *ranked;    // every row, for the ROC curve; otherwise null
} classes;

static bool classify_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  classes *self = model->task;
  const lw_frame *frame = &model->frame;
  if (!lw_model_predict_block(model, rows) || !lw_glm_check_responses(model)) return false;
  const double *y = lw_glm_response(model), *probability = model->values.high;
  for (size_t row = 0; row < frame->count; row++) {
    double weight = frame->weights ? frame->weights[row] * frame->weight_scale : 1;
    if (isnan(probability[row])) weight = 0;
    lw_ranked own = {fmax(probability[row], 0), weight * y[row], weight - weight * y[row]};
    self->yes[own.score >= self->threshold] += own.yes;
    self->no[own.score >= self->threshold] += own.no;
    if (self->ranked) self->ranked[frame->row_total - frame->count + row] = own;
  }
  return true;
}

static bool start(lw_job *job, size_t row_count, lw_weighting weighting, bool lenient, classes plan,
                  lw_after_pass *report) {
  lw_model *model = lw_model_of(job);
  const lw_family *family = lw_family_of(model);
  if (!family || !family->classifies) return lw_fail(job, "not-applicable.classes");
  classes *self = model->task = LW_NEW(job, classes, 1);
  if (!self) return false;
  *self = plan;
  model->frame.lenient = lenient;
  return lw_model_open(model, row_count, weighting, 0) &&
         lw_frame_pass(&model->frame, 1, classify_rows, report);
}

static bool report_confusion(lw_job *job) {
  const lw_model *model = lw_model_of(job);
  const classes *self = model->task;
  if (model->frame.row_total == 0) return lw_fail_no_rows(&model->frame);
  lw_report_number(job, "truePositive", self->yes[true]);
  lw_report_number(job, "falsePositive", self->no[true]);
  lw_report_number(job, "trueNegative", self->no[false]);
  lw_report_number(job, "falseNegative", self->yes[false]);
  return !lw_failed(job);
}

bool lw_confusion_start(lw_job *job, size_t row_count, lw_weighting weighting, bool lenient,
                        double threshold) {
  return start(job, row_count, weighting, lenient, (classes){.threshold = threshold},
               report_confusion);
}

static bool report_curve(lw_job *job) {
  const lw_model *model = lw_model_of(job);
  lw_ranked *ranked = ((classes *)model->task)->ranked;
  if (model->frame.row_total == 0) return lw_fail_no_rows(&model->frame);
  size_t count = lw_rank(job, ranked, model->frame.row_total), points = count + 1;
  double *thresholds = lw_job_alloc(job, points, 3 * sizeof(double));
  if (lw_failed(job)) return false;
  double *yes = thresholds + points, *no = yes + points;
  thresholds[0] = INFINITY;
  for (size_t i = 0; i < count; i++) {
    thresholds[i + 1] = ranked[i].score;
    yes[i + 1] = yes[i] + ranked[i].yes;
    no[i + 1] = no[i] + ranked[i].no;
  }
  for (size_t i = 0; i < points; i++) {
    yes[i] /= yes[count];
    no[i] /= no[count];
  }
  lw_report_doubles(job, "thresholds", thresholds, points);
  lw_report_doubles(job, "truePositiveRate", yes, points);
  lw_report_doubles(job, "falsePositiveRate", no, points);
  lw_report_number(job, "auc", lw_area_under_curve(ranked, count));
  return !lw_failed(job);
}

bool lw_roc_start(lw_job *job, size_t row_count, lw_weighting weighting, bool lenient) {
  classes plan = {.ranked = LW_NEW(job, lw_ranked, row_count)};
  return !lw_failed(job) && start(job, row_count, weighting, lenient, plan, report_curve);
}
