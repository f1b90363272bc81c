// Counts of values in bins of one round width. A bin holds its left edge, and the last both.
#ifndef LW_HISTOGRAM_H
#define LW_HISTOGRAM_H

#include "base/job.h"
#include "numeric/columns.h"

typedef struct {
  size_t bins;
  double *edges, *counts;
} lw_histogram;

// At most about `wanted` bins over the range. Those of `whole` numbers have edges between them.
bool lw_histogram_create(lw_histogram *self, lw_job *job, lw_range range, size_t wanted, bool whole);

// Passes over what is not finite.
void lw_histogram_add(lw_histogram *self, const double *values, size_t count);

#endif
