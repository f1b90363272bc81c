// Where a column's values lie. A first pass finds that, so that a second can sum deviations from
// the mean, whose squares lose no digits however far the values are from 0, and cannot overflow.
// Chan, Golub and LeVeque, "Algorithms for computing the sample variance" (1983).
#ifndef LW_EXTENT_H
#define LW_EXTENT_H

#include "numeric/columns.h"

typedef struct {
  size_t count;        // of the finite values, which the range and the sum are of
  size_t below, above; // how many are −∞ and +∞
  lw_range range;
  lw_dd sum;
} lw_extent;

lw_extent lw_empty_extent(void);

static inline size_t lw_present(const lw_extent *extent) {
  return extent->below + extent->count + extent->above;
}

// Pads `values` with NaN.
void lw_extent_add(lw_extent *extent, double *values, size_t count);

// A value's deviation is (value − centre) · factor, where the factor is a power of two.
typedef struct {
  double centre, factor;
  bool is_mean; // or else the sum overflowed, and the centre is the middle of the range
} lw_scale;

lw_scale lw_scale_of(const lw_extent *extent);

// Writes 0 for a value that is not finite, and pads with 0. Pads `values` with NaN, and may be it.
void lw_deviations(double *deviations, double *values, size_t count, lw_scale scale);

#endif
