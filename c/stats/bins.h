// Counts of values in bins of one round width. A bin holds its left edge, and the last both.
#ifndef LW_BINS_H
#define LW_BINS_H

#include "base/job.h"
#include "numeric/columns.h"

typedef struct {
  size_t size;
  double *edges, *counts;
} lw_bins;

// At most about `wanted` bins over the range. Those of `whole` numbers have edges between them.
bool lw_bins_create(lw_bins *self, lw_job *job, lw_range range, size_t wanted, bool whole);

// Passes over what is not finite.
void lw_bins_add(lw_bins *self, const double *values, size_t count);

#endif
