// The rows to draw when there are too many. A random sample shows where the data is dense but
// loses the outliers, which move a fit most. So the first pass finds the extremes, and the second
// lays a grid between them and keeps the first row in each cell, beside the random ones.
#include <math.h>

#include "base/pass.h"
#include "base/report.h"
#include "leastwise.h"
#include "numeric/random.h"

enum { GRID = 24, EXTREMES = 4 };

typedef struct {
  double min, max;
  size_t min_row, max_row;
} extent;

typedef struct {
  extent x, y;
  size_t wanted, complete; // random rows still to take, and rows still to take them from
  lw_random random;
  bool occupied[GRID + 1][GRID + 1];
  double *rows;
  size_t count;
} sample;

static void widen(extent *range, double value, size_t row) {
  if (value < range->min) range->min = value, range->min_row = row;
  if (value > range->max) range->max = value, range->max_row = row;
}

static bool is_extreme(const extent *range, size_t row) {
  return row == range->min_row || row == range->max_row;
}

// Halves keep the differences finite.
static size_t cell_of(const extent *range, double value) {
  double width = range->max / 2 - range->min / 2;
  return width > 0 ? (size_t)((value / 2 - range->min / 2) / width * GRID) : 0;
}

static bool is_complete(const lw_job *job, const lw_rows *rows, size_t row) {
  for (size_t column = 0; column < job->pass->input_columns; column++) {
    if (!isfinite(rows->input[column * rows->stride + row])) return false;
  }
  return true;
}

static bool find_extremes(lw_job *job, const lw_rows *rows) {
  sample *self = job->state;
  for (size_t i = 0; i < rows->count; i++) {
    double x = rows->input[i], y = rows->input[rows->stride + i];
    if (!is_complete(job, rows, i)) continue;
    widen(&self->x, x, rows->first + i);
    widen(&self->y, y, rows->first + i);
    self->complete++;
  }
  return true;
}

static bool choose_rows(lw_job *job, const lw_rows *rows) {
  sample *self = job->state;
  for (size_t i = 0; i < rows->count; i++) {
    double x = rows->input[i], y = rows->input[rows->stride + i];
    if (!is_complete(job, rows, i)) continue;
    // Selection sampling: Knuth, The Art of Computer Programming, 3.4.2, Algorithm S.
    bool drawn = lw_random_uniform(&self->random) * (double)self->complete-- < (double)self->wanted;
    self->wanted -= drawn;
    bool *occupied = &self->occupied[cell_of(&self->x, x)][cell_of(&self->y, y)];
    size_t row = rows->first + i;
    if (drawn || !*occupied || is_extreme(&self->x, row) || is_extreme(&self->y, row)) {
      self->rows[self->count++] = (double)row;
      *occupied = true;
    }
  }
  return true;
}

static bool report_rows(lw_job *job) {
  const sample *self = job->state;
  lw_report_doubles(job, "rows", self->rows, self->count);
  return !lw_failed(job);
}

static bool after_extremes(lw_job *job) {
  return lw_pass_request(job, 1, choose_rows, report_rows);
}

bool lw_sample_start(lw_job *job, size_t row_count, size_t others, size_t wanted) {
  sample *self = job->state = LW_NEW(job, sample, 1);
  if (!self) return false;
  self->x = self->y = (extent){.min = INFINITY, .max = -INFINITY};
  self->wanted = lw_min(wanted, row_count);
  self->random = lw_random_seeded(1, 0);
  self->rows = LW_NEW(job, double, self->wanted + sizeof self->occupied + EXTREMES);
  return self->rows && lw_pass_prepare(job, row_count, 2 + others, 0) &&
         lw_pass_request(job, 1, find_extremes, after_extremes);
}
