// How many rows a category has at each level.
#include "base/pass.h"
#include "base/report.h"

typedef struct {
  size_t level_count, total;
  double *counts;
} tally;

static bool count_rows(lw_job *job, const lw_rows *rows) {
  tally *self = job->state;
  for (size_t i = 0; i < rows->count; i++) {
    double code = rows->input[i];
    if (!(code >= 0 && code < (double)self->level_count)) continue;
    self->counts[(size_t)code]++;
    self->total++;
  }
  return true;
}

static bool report_counts(lw_job *job) {
  const tally *self = job->state;
  lw_report_count(job, "n", self->total);
  lw_report_count(job, "missing", job->pass->row_count - self->total);
  lw_report_doubles(job, "counts", self->counts, self->level_count);
  return !lw_failed(job);
}

bool lw_tally_start(lw_job *job, size_t row_count, size_t level_count) {
  tally *self = job->state = LW_NEW(job, tally, 1);
  if (!self) return false;
  *self = (tally){.level_count = level_count, .counts = LW_NEW(job, double, level_count + 1)};
  return self->counts && lw_pass_prepare(job, row_count, 1, 0) &&
         lw_pass_request(job, 1, count_rows, report_counts);
}
