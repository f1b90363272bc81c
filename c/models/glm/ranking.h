// How well scores put the rows that are yes above those that are no: the ROC curve, and the area
// under it. That area is the chance that a yes outranks a no, with ties counting a half.
#ifndef LW_RANKING_H
#define LW_RANKING_H

#include "base/job.h"

// A row's score, never below 0, and the weight that it has as a yes and as a no.
typedef struct {
  double score, yes, no;
} lw_ranked;

// Sorts by falling score, and merges the rows that tie. Returns how many are left.
size_t lw_rank(lw_job *job, lw_ranked *rows, size_t count);

// Of rows that lw_rank has sorted. NaN if they are all yes or all no.
double lw_area_under_curve(const lw_ranked *rows, size_t count);

// ---- The same area to about seven digits, without keeping the rows

// Where most values lie.
typedef struct {
  double centre, width;
} lw_spread;

typedef struct {
  lw_spread spread;
  struct lw_bin *bins;
} lw_histogram;

bool lw_histogram_create(lw_job *job, lw_histogram *histogram, lw_spread spread);
// `weights` may be null.
void lw_histogram_add(lw_histogram *histogram, const double *values, const double *y,
                      const double *weights, size_t count);
double lw_histogram_area(const lw_histogram *histogram);

#endif
