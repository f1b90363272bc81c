// A column's smallest and largest numbers, which betray a code such as -999, and its sum, which
// betrays a row of totals.
#ifndef LW_EXTREMES_H
#define LW_EXTREMES_H

#include "table/places.h"

// Surveys have several codes side by side, such as -999, -888 and -777.
enum { LW_MOST_CODES = 3 };

// The lowest distinct numbers, or the lowest of their negatives, in order; infinite where there are
// no more. They are exact up to the first that could not be a code.
typedef struct {
  double values[LW_MOST_CODES + 1];
  lw_places places[LW_MOST_CODES + 1];
} lw_extreme;

typedef struct {
  lw_extreme low, high;
  double sum, last;
} lw_extremes;

void lw_reset_extremes(lw_extremes *extremes);

// `values` has room for one more. They are the rows from `first_row` on, read from `lines`.
void lw_track_extremes(lw_job *job, lw_extremes *extremes, double *values, size_t count,
                       const uint32_t *lines, size_t first_row);

// Reports `codes`: { value, sure, places } for each extreme that looks like a code for a missing
// value. One that is not `sure` may well be real.
void lw_report_codes(lw_job *job, const lw_extremes *extremes);

#endif
