// One column in a few numbers.
#include <math.h>

#include "base/pass.h"
#include "base/report.h"
#include "leastwise.h"

enum { FEW_VALUES = 8 };

typedef struct {
  size_t count;
  double min, max, last;
  double share; // Σ value / rows, which cannot overflow
  bool increasing, consecutive, whole;
  size_t distinct_count; // stops at one more than a few
  double distinct[FEW_VALUES + 1];
} summary;

static void note_distinct(summary *self, double value) {
  for (size_t i = 0; i < self->distinct_count; i++) {
    if (self->distinct[i] == value) return;
  }
  self->distinct[self->distinct_count++] = value;
}

static bool summarise_rows(lw_job *job, const lw_rows *rows) {
  summary *kept = job->state;
  summary self = *kept;
  double per_row = 1 / (double)job->pass->row_count;
  for (size_t row = 0; row < rows->count; row++) {
    double value = rows->input[row];
    if (!isfinite(value)) continue;
    if (self.count++ > 0) {
      self.increasing &= value > self.last;
      self.consecutive &= value == self.last + 1;
    }
    if (value < self.min) self.min = value;
    if (value > self.max) self.max = value;
    self.whole &= value == floor(value);
    self.share += value * per_row;
    self.last = value;
    if (self.distinct_count <= FEW_VALUES) note_distinct(&self, value);
  }
  *kept = self;
  return true;
}

static bool report_summary(lw_job *job) {
  const summary *self = job->state;
  bool any = self->count > 0;
  lw_report_count(job, "count", self->count);
  lw_report_number(job, "min", any ? self->min : NAN);
  lw_report_number(job, "max", any ? self->max : NAN);
  lw_report_number(job, "mean",
                   any ? self->share * ((double)job->pass->row_count / (double)self->count) : NAN);
  lw_report_boolean(job, "increasing", self->increasing);
  lw_report_boolean(job, "consecutive", self->consecutive);
  lw_report_boolean(job, "whole", self->whole);
  if (self->distinct_count <= FEW_VALUES) {
    lw_report_numbers(job, "distinct", self->distinct, self->distinct_count);
  }
  return !lw_failed(job);
}

bool lw_summary_start(lw_job *job, size_t row_count) {
  summary *self = job->state = LW_NEW(job, summary, 1);
  if (!self) return false;
  *self = (summary){
      .min = INFINITY, .max = -INFINITY, .increasing = true, .consecutive = true, .whole = true};
  return lw_pass_prepare(job, row_count, 1, 0) &&
         lw_pass_request(job, 1, summarise_rows, report_summary);
}
