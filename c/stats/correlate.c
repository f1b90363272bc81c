// Pearson's correlations of all pairs of columns, each from the rows that have both.
//
// 1. Find each column's extent.
// 2. Sum the Gram matrix of the deviations z, with 0 for a gap, and of a column of ones. For each
//    gap in a column, also sum what the other columns have in that row.
// 3. Take those rows out of each pair's n, Σz and Σz².
//
// Step 3 cancels digits if a pair's rows hold little of a column's variance. Such a pair is
// reported as unsure, for the caller to give again by itself, with its incomplete rows dropped from
// the start.
#include <math.h>

#include "base/failure.h"
#include "base/pass.h"
#include "base/report.h"
#include "numeric/gram.h"
#include "stats/extent.h"

// With less than this share of a column's Σz², a pair would lose more than two digits.
static const double LEAST_SHARE = 0.01;

typedef struct {
  size_t count;
  lw_dd sum, squares;
} moments;

typedef struct {
  size_t size; // the number of columns
  bool complete_rows;
  lw_extent *extents;
  lw_scale *scales;
  lw_column *deviations; // size + 1: the last is ones
  lw_dd *gram;
  moments **in_gaps; // [j][i]: of column i, in the rows that j lacks. Null if it lacks none
} correlation;

static void drop_incomplete(const correlation *self, const lw_rows *rows) {
  for (size_t row = 0; self->complete_rows && row < rows->count; row++) {
    bool complete = true;
    for (size_t j = 0; j < self->size; j++) complete &= !isnan(rows->input[j * rows->stride + row]);
    for (size_t j = 0; !complete && j < self->size; j++) rows->input[j * rows->stride + row] = NAN;
  }
}

static void sum_gaps(correlation *self, const lw_rows *rows, size_t j) {
  size_t gaps[LW_BLOCK_ROWS], count = 0;
  for (size_t row = 0; row < rows->count; row++) {
    if (isnan(rows->input[j * rows->stride + row])) gaps[count++] = row;
  }
  for (size_t i = 0; count && i < self->size; i++) {
    const double *values = rows->input + i * rows->stride, *z = self->deviations[i].high;
    moments *lost = &self->in_gaps[j][i];
    double sum = 0, squares = 0;
    for (size_t k = 0; k < count; k++) {
      lost->count += !isnan(values[gaps[k]]);
      sum += z[gaps[k]];
      squares += z[gaps[k]] * z[gaps[k]];
    }
    lost->sum = lw_dd_add(lost->sum, lw_dd_of(sum));
    lost->squares = lw_dd_add(lost->squares, lw_dd_of(squares));
  }
}

static bool sum_products(lw_job *job, const lw_rows *rows) {
  correlation *self = job->state;
  drop_incomplete(self, rows);
  for (size_t j = 0; j < self->size; j++) {
    lw_deviations(self->deviations[j].high, rows->input + j * rows->stride, rows->count,
                  self->scales[j]);
  }
  lw_matrix_block block = {.columns = self->deviations, .rows = lw_padded(rows->count)};
  lw_gram_add(self->gram, self->size + 1, &block);
  for (size_t j = 0; j < self->size; j++) {
    if (self->in_gaps[j]) sum_gaps(self, rows, j);
  }
  return true;
}

// Of column i, in the rows that column j has too.
static moments shared_with(const correlation *self, size_t i, size_t j) {
  moments lost = self->in_gaps[j] ? self->in_gaps[j][i] : (moments){0};
  return (moments){lw_present(&self->extents[i]) - lost.count,
                   lw_dd_subtract(self->gram[lw_packed(self->size, i)], lost.sum),
                   lw_dd_subtract(self->gram[lw_packed(i, i)], lost.squares)};
}

// Σ(a − ā)(b − b̄)
static double centred(lw_dd products, moments a, moments b) {
  lw_dd of_means = lw_dd_divide(lw_dd_multiply(a.sum, b.sum), lw_dd_of((double)a.count));
  return lw_dd_subtract(products, of_means).high;
}

// NaN if there is none, or if the pair is unsure.
static double pearson(const correlation *self, size_t i, size_t j, bool *unsure) {
  const size_t pair[] = {i, j};
  const moments shared[] = {shared_with(self, i, j), shared_with(self, j, i)};
  if (shared[0].count < 2) return NAN;
  double spreads[2];
  bool doubtful = false;
  for (size_t k = 0; k < 2; k++) {
    const lw_extent *extent = &self->extents[pair[k]];
    spreads[k] = centred(shared[k].squares, shared[k], shared[k]);
    if (extent->below + extent->above > 0) spreads[k] = NAN;
    double total = self->gram[lw_packed(pair[k], pair[k])].high;
    doubtful |= shared[k].count < lw_present(extent) && !(spreads[k] >= LEAST_SHARE * total);
  }
  *unsure = doubtful;
  if (doubtful || !(spreads[0] > 0 && spreads[1] > 0)) return NAN;
  double products = centred(self->gram[lw_packed(i, j)], shared[0], shared[1]);
  return i == j ? 1 : fmax(-1, fmin(products / sqrt(spreads[0] * spreads[1]), 1));
}

static bool report_correlations(lw_job *job) {
  const correlation *self = job->state;
  size_t size = self->size;
  double *r = LW_NEW(job, double, size *size + 1), *n = LW_NEW(job, double, size *size + 1);
  if (lw_failed(job)) return false;
  lw_report_list(job, "unsure");
  for (size_t i = 0; i < size; i++) {
    for (size_t j = 0; j <= i; j++) {
      bool unsure = false;
      r[i * size + j] = r[j * size + i] = pearson(self, i, j, &unsure);
      n[i * size + j] = n[j * size + i] = (double)shared_with(self, i, j).count;
      if (unsure) lw_report_count(job, NULL, i * size + j);
    }
  }
  lw_report_end(job);
  lw_report_doubles(job, "r", r, size * size);
  lw_report_doubles(job, "n", n, size * size);
  return !lw_failed(job);
}

static bool choose_scales(lw_job *job) {
  correlation *self = job->state;
  for (size_t j = 0; j <= self->size; j++) {
    self->deviations[j].high = LW_NEW(job, double, job->pass->block_rows);
    if (j == self->size) break;
    self->scales[j] = lw_scale_of(&self->extents[j]);
    bool has_gaps = !self->complete_rows && lw_present(&self->extents[j]) < job->pass->row_count;
    if (has_gaps) self->in_gaps[j] = LW_NEW(job, moments, self->size);
  }
  if (lw_failed(job)) return false;
  lw_fill(self->deviations[self->size].high, 1, job->pass->block_rows);
  return lw_pass_request(job, 1, sum_products, report_correlations);
}

static bool find_extents(lw_job *job, const lw_rows *rows) {
  correlation *self = job->state;
  drop_incomplete(self, rows);
  for (size_t j = 0; j < self->size; j++) {
    lw_extent_add(&self->extents[j], rows->input + j * rows->stride, rows->count);
  }
  return true;
}

bool lw_correlate_start(lw_job *job, size_t row_count, size_t column_count, bool complete_rows) {
  if (column_count > LW_MAX_CORRELATED) {
    return LW_FAIL(job, "limit.correlated", lw_count_value("most", LW_MAX_CORRELATED));
  }
  correlation *self = job->state = LW_NEW(job, correlation, 1);
  if (!self) return false;
  self->size = column_count;
  self->complete_rows = complete_rows;
  self->extents = LW_NEW(job, lw_extent, column_count + 1);
  self->scales = LW_NEW(job, lw_scale, column_count + 1);
  self->deviations = LW_NEW(job, lw_column, column_count + 1);
  self->in_gaps = LW_NEW(job, moments *, column_count + 1);
  self->gram = LW_NEW(job, lw_dd, lw_triangle(column_count + 1));
  if (lw_failed(job)) return false;
  for (size_t j = 0; j < column_count; j++) self->extents[j] = lw_empty_extent();
  return lw_pass_prepare(job, row_count, column_count, 0) &&
         lw_pass_request(job, 1, find_extents, choose_scales);
}
