// The horizontal axis of a normal Q-Q plot. Only the points to be drawn are sorted; every other
// value is just counted into the gap between them where it falls.
#include <math.h>
#include <stdlib.h>

#include "base/pass.h"
#include "base/report.h"
#include "numeric/columns.h"
#include "stats/distributions.h"

typedef struct {
  const double *picked;
  size_t count, sorted_count, total;
  double *sorted;
  size_t *at_most; // values ≤ sorted[k] that are above sorted[k − 1]
} ranking;

static int compare(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

static bool count_values(lw_job *job, const lw_rows *rows) {
  ranking *self = job->state;
  for (size_t row = 0; row < rows->count; row++) {
    if (isnan(rows->input[row])) continue;
    self->at_most[lw_count_below(self->sorted, self->sorted_count, rows->input[row])]++;
    self->total++;
  }
  return true;
}

static bool report_scores(lw_job *job) {
  ranking *self = job->state;
  double *scores = LW_NEW(job, double, self->count);
  if (!scores) return false;
  for (size_t k = 1; k < self->sorted_count; k++) self->at_most[k] += self->at_most[k - 1];
  // Equal values take their ranks in order.
  for (size_t i = self->count; i-- > 0;) {
    scores[i] = NAN;
    if (isnan(self->picked[i])) continue;
    size_t rank =
        self->at_most[lw_count_below(self->sorted, self->sorted_count, self->picked[i])]--;
    scores[i] = lw_normal_score((double)rank, (double)self->total);
  }
  lw_report_doubles(job, "scores", scores, self->count);
  return !lw_failed(job);
}

bool lw_normal_scores_start(lw_job *job, size_t row_count, const double *picked, size_t count) {
  ranking *self = job->state = LW_NEW(job, ranking, 1);
  if (!self) return false;
  *self = (ranking){.picked = picked,
                    .count = count,
                    .sorted = LW_NEW(job, double, count),
                    .at_most = LW_NEW(job, size_t, count + 1)};
  if (!lw_pass_prepare(job, row_count, 1, 0)) return false;
  for (size_t i = 0; i < count; i++) {
    if (!isnan(picked[i])) self->sorted[self->sorted_count++] = picked[i];
  }
  qsort(self->sorted, self->sorted_count, sizeof(double), compare);
  return lw_pass_request(job, 1, count_values, report_scores);
}
