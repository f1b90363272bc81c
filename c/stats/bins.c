#include "stats/bins.h"

#include <float.h>
#include <math.h>

// A width of 1, 2 or 5 times a power of ten.
typedef struct {
  double digit, power; // the power is 10^|exponent|, which is exact where 0.1 is not
  bool fraction;
} round_width;

static double multiple(round_width width, double times) {
  return width.fraction ? times * width.digit / width.power : times * width.digit * width.power;
}

static round_width width_above(double least) {
  double exponent = floor(log10(least));
  round_width width = {1, pow(10, fabs(exponent)), exponent < 0};
  static const double DIGITS[] = {2, 5, 10};
  for (size_t i = 0; i < 3 && multiple(width, 1) < least; i++) width.digit = DIGITS[i];
  return width;
}

bool lw_bins_create(lw_bins *self, lw_job *job, lw_range range, size_t wanted, bool whole) {
  double size = fmax(fabs(range.min), fabs(range.max));
  double least = range.max / (double)wanted - range.min / (double)wanted;
  if (least == 0) least = whole ? 1 : size / 10;
  // Edges must be different doubles.
  least = fmax(fmax(least, 4 * DBL_EPSILON * size), whole ? 1 : 1e-300);
  round_width width = width_above(fmin(least, DBL_MAX / 10));
  double step = multiple(width, 1), first = floor(range.min / step);
  if (whole && step == 1) first -= 0.5;
  if (multiple(width, first) > range.min) first--;
  if (multiple(width, first + 1) <= range.min) first++;
  // Only the last bin would hold both its edges, which for whole numbers is one more of them.
  self->size = 1;
  while (multiple(width, first + (double)self->size) < range.max) self->size++;
  self->size += whole && multiple(width, first + (double)self->size) == range.max;
  self->edges = LW_NEW(job, double, self->size + 1);
  self->counts = LW_NEW(job, double, self->size);
  if (lw_failed(job)) return false;
  for (size_t i = 0; i <= self->size; i++) {
    self->edges[i] = fmax(-DBL_MAX, fmin(multiple(width, first + (double)i), DBL_MAX));
  }
  return true;
}

void lw_bins_add(lw_bins *self, const double *values, size_t count) {
  const double *edges = self->edges;
  size_t last = self->size - 1;
  double per_half = (double)self->size / (edges[self->size] / 2 - edges[0] / 2);
  for (size_t i = 0; i < count; i++) {
    double value = values[i];
    if (!isfinite(value)) continue;
    size_t bin = lw_min((size_t)((value / 2 - edges[0] / 2) * per_half), last);
    // Rounding may have put a value on an edge in the bin beside its own.
    if (value < edges[bin]) bin--;
    if (bin < last && value >= edges[bin + 1]) bin++;
    self->counts[bin]++;
  }
}
