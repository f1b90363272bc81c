#include "stats/extent.h"

#include <math.h>

// All ones where the value is finite.
static lw_pair_bits finite_mask(lw_pair values) {
  return (lw_pair_bits)(lw_pair_abs(values) < lw_both(INFINITY));
}

// Each mask that was subtracted added 1.
static size_t count_of(lw_pair_bits counts) {
  return (size_t)(counts[0] + counts[1]);
}

lw_extent lw_empty_extent(void) {
  return (lw_extent){.range = {INFINITY, -INFINITY}};
}

void lw_extent_add(lw_extent *extent, double *values, size_t count) {
  lw_fill_padding(values, count, NAN);
  lw_pair min = lw_both(extent->range.min), max = lw_both(extent->range.max);
  lw_pair_bits finite = {0};
  lw_dd_pair sum = {{0}, {0}};
  for (size_t i = 0; i < count; i += 2) {
    lw_pair pair = lw_load(values + i);
    lw_pair_bits mask = finite_mask(pair);
    finite -= mask;
    // Both keep their first operand if the second is NaN, as a value with all its bits set is.
    min = lw_pair_min(min, (lw_pair)((lw_pair_bits)pair | ~mask));
    max = lw_pair_max(max, (lw_pair)((lw_pair_bits)pair | ~mask));
    lw_dd_pair exact = lw_exact_sum(sum.high, (lw_pair)((lw_pair_bits)pair & mask));
    sum = (lw_dd_pair){exact.high, sum.low + exact.low};
  }
  extent->range = (lw_range){fmin(min[0], min[1]), fmax(max[0], max[1])};
  extent->sum = lw_dd_add(extent->sum, lw_dd_pair_sum(sum));
  extent->count += count_of(finite);
  for (size_t i = 0; count_of(finite) < count && i < count; i++) {
    extent->below += values[i] == -INFINITY;
    extent->above += values[i] == INFINITY;
  }
}

lw_scale lw_scale_of(const lw_extent *extent) {
  double min = extent->range.min, max = extent->range.max;
  if (!(min < max)) return (lw_scale){extent->count ? min : 0, 1, true};
  double mean = lw_dd_divide(extent->sum, lw_dd_of((double)extent->count)).high;
  return (lw_scale){.centre = isfinite(mean) ? mean : min / 2 + max / 2,
                    .factor = 1 / lw_power_of_two_above(max - min),
                    .is_mean = isfinite(mean)};
}

void lw_deviations(double *deviations, double *values, size_t count, lw_scale scale) {
  lw_fill_padding(values, count, NAN);
  double centre = scale.centre * scale.factor;
  for (size_t i = 0; i < lw_padded(count); i += 2) {
    lw_pair pair = lw_load(values + i);
    lw_store(deviations + i,
             (lw_pair)((lw_pair_bits)(pair * scale.factor - centre) & finite_mask(pair)));
  }
}
