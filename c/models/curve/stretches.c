// Finds where the residuals of all rows are more than noise, at any width from one row up.
//
// The residuals are summed in bins along each column, with about as many rows in each bin. Bins are
// then merged two by two, and at each width every neighbouring pair is tested: for a mean that is
// not 0, as under a missed peak, and for a raised variance, as under a missed burst of oscillation.
// The rows around the strongest of each kind join the sample, so that the search can see them.
#include <math.h>

#include "models/curve/curve_fit.h"

enum { ROWS_IN_A_BIN = 4, MOST_BINS = 1 << 16 };
enum { BY_MEAN, BY_VARIANCE };

typedef struct {
  double rows, weight, sum, squares;
} bin;

// Between two knots the bins are evenly spaced. The knots are the sample's values in order or, if
// those are spread evenly enough, only the least and the greatest.
typedef struct {
  size_t input, intervals, bins_per_interval;
  double *knots; // one more than the intervals
  bin *bins;
} scan_axis;

typedef struct lw_scan {
  lw_curve_stage *after;
  scan_axis axes[LW_MAX_AXES];
  size_t axis_count;
} scan;

static const double *input_values(const lw_curve_fit *fit, size_t input) {
  const lw_frame *frame = &fit->model->frame;
  return frame->program.ops[frame->inputs[input].op].values;
}

static bin merged(bin a, bin b) {
  return (bin){a.rows + b.rows, a.weight + b.weight, a.sum + b.sum, a.squares + b.squares};
}

static size_t bin_count(const scan_axis *axis) {
  return axis->intervals * axis->bins_per_interval;
}

static size_t part_of(double x, double from, double to, size_t parts) {
  double position = (x - from) * ((double)parts / (to - from));
  return position < (double)parts ? (size_t)(int)position : parts - 1;
}

static size_t bin_of(const scan_axis *axis, double x) {
  const double *knots = axis->knots;
  size_t k = axis->intervals > 1 ? lw_count_below(knots + 1, axis->intervals - 1, x) : 0;
  return k * axis->bins_per_interval + part_of(x, knots[k], knots[k + 1], axis->bins_per_interval);
}

// The index may lie outside the bins.
static double start_of_bin(const scan_axis *axis, double index) {
  double position = index / (double)axis->bins_per_interval;
  if (position <= 0) return -INFINITY;
  if (position >= (double)axis->intervals) return INFINITY;
  size_t k = (size_t)position;
  return axis->knots[k] + (position - (double)k) * (axis->knots[k + 1] - axis->knots[k]);
}

static void add_rows(lw_curve_fit *fit, const double *response, const double *weights,
                     size_t count) {
  const double *residuals = lw_curve_residuals(fit, fit->best.parameters, response, count, 0);
  for (size_t i = 0; i < fit->scan->axis_count; i++) {
    scan_axis axis = fit->scan->axes[i];
    const double *x = input_values(fit, axis.input);
    for (size_t row = 0; row < count; row++) {
      bin *into = &axis.bins[bin_of(&axis, x[row])];
      double weight = weights ? weights[row] : 1, weighted = weight * residuals[row];
      *into = merged(*into, (bin){1, weight, weighted, weighted * residuals[row]});
    }
  }
}

// Tests the `width` bins from `first` on, whose sums are `window`.
static void test(lw_curve_fit *fit, const scan_axis *axis, bin window, size_t first, size_t width) {
  double rows = (double)fit->row_total, total = fit->best.sum, evidence[2] = {0, 0};
  double explained = window.sum * window.sum / window.weight;
  evidence[BY_MEAN] =
      explained / lw_noise_variance(fit, fmax(0, total - explained), fit->row_total);
  if (2 * window.rows < rows) {
    size_t others = fit->row_total - (size_t)window.rows;
    double ratio = window.squares / window.rows /
                   lw_noise_variance(fit, fmax(0, total - window.squares), others);
    bool may_win = window.rows * (ratio - 1) > fit->stretches[BY_VARIANCE].evidence;
    if (may_win) evidence[BY_VARIANCE] = window.rows * (ratio - 1 - log(ratio));
  }
  for (size_t kind = 0; kind < 2; kind++) {
    if (!(evidence[kind] > fit->stretches[kind].evidence)) continue;
    // The search needs some of what lies on either side too.
    double margin = (double)width + 2;
    lw_range range = {start_of_bin(axis, (double)first - margin),
                      start_of_bin(axis, (double)(first + width) + margin)};
    fit->stretches[kind] =
        (lw_stretch){.input = axis->input, .range = range, .evidence = evidence[kind]};
  }
}

// Most windows are too plain to be worth the test's divisions.
static inline void glance(lw_curve_fit *fit, const scan_axis *axis, bin window, size_t first,
                          size_t width) {
  double others = fit->best.sum - window.squares, rows = (double)fit->row_total;
  double level = window.rows + 2 * sqrt(window.rows);
  if (window.sum * window.sum * rows > 4 * window.weight * others ||
      window.squares * (rows - window.rows) > level * others)
    test(fit, axis, window, first, width);
}

static void test_every_width(lw_curve_fit *fit, const scan_axis *axis) {
  bin *bins = axis->bins;
  size_t count = bin_count(axis);
  for (size_t i = 0; i < count; i++) glance(fit, axis, bins[i], i, 1);
  for (size_t width = 1; count > 2; width *= 2, count = (count + 1) / 2) {
    for (size_t i = 0; i + 1 < count; i++)
      glance(fit, axis, merged(bins[i], bins[i + 1]), i * width, 2 * width);
    for (size_t i = 0; i < count; i += 2)
      bins[i / 2] = i + 1 < count ? merged(bins[i], bins[i + 1]) : bins[i];
  }
}

// ---- The stretches' rows

static size_t room_for_each(const lw_curve_fit *fit) {
  size_t spare = fit->sample.room - 2 * (size_t)LW_ROW_GROUP - fit->sample.end;
  return lw_min(LW_STRETCH_ROWS, spare / 2);
}

static void gather_rows(lw_curve_fit *fit, const double *response, const double *weights,
                        size_t count) {
  size_t room = room_for_each(fit);
  for (lw_stretch *stretch = fit->stretches; stretch < fit->stretches + fit->stretch_count;
       stretch++) {
    const double *x = input_values(fit, stretch->input);
    for (size_t row = 0; row < count; row++) {
      if (x[row] < stretch->range.min || x[row] > stretch->range.max) continue;
      stretch->seen++;
      size_t place =
          stretch->count < room ? stretch->count++ : lw_random_below(&fit->random, stretch->seen);
      if (place < room)
        lw_copy_to_sample(fit, row, stretch->first + place, response[row],
                          weights ? weights[row] : 1);
    }
  }
}

static bool after_gathering(lw_curve_fit *fit) {
  size_t end = fit->sample.end, kept = 0;
  for (size_t i = 0; i < fit->stretch_count; i++) {
    lw_stretch stretch = fit->stretches[i];
    for (size_t c = 0; c < fit->model->frame.input_count + 2; c++) {
      double *column = lw_sample_column(fit, c);
      memmove(column + end, column + stretch.first, stretch.count * sizeof *column);
    }
    stretch.first = end;
    end += stretch.count;
    if (stretch.count) fit->stretches[kept++] = stretch;
  }
  fit->stretch_count = kept;
  lw_extend_sample(fit, end);
  return fit->scan->after(fit);
}

static bool after_binning(lw_curve_fit *fit) {
  const scan *self = fit->scan;
  // Noise alone gives about 2·log(rows) somewhere. A sound fit is not doubted for so little.
  double chance = 2 * log((double)fit->row_total) +
                  (fit->best.is_spike || !fit->best.is_minimum ? 0 : LW_AS_GOOD);
  fit->stretches[BY_MEAN] = fit->stretches[BY_VARIANCE] = (lw_stretch){.evidence = chance};
  for (size_t i = 0; i < self->axis_count; i++) test_every_width(fit, &self->axes[i]);
  if (lw_sample_is_whole(fit)) fit->sample.end = fit->sample.count;
  for (size_t kind = 0; kind < 2; kind++) {
    if (!(fit->stretches[kind].evidence > chance)) continue;
    fit->stretches[kind].first = fit->sample.end + fit->stretch_count * room_for_each(fit);
    fit->stretches[fit->stretch_count++] = fit->stretches[kind];
  }
  return fit->stretch_count ? lw_visit_all_rows(fit, gather_rows, after_gathering)
                            : self->after(fit);
}

// Whether no small part of the range has over four times its share of the values.
static bool is_spread_evenly(const double *values, size_t count, lw_range range) {
  enum { SHARE = 4 };
  uint16_t tallies[LW_CURVE_SAMPLE_ROWS / SHARE] = {0};
  size_t parts = count / SHARE;
  if (parts < 16) return false;
  for (size_t row = 0; row < count; row++) {
    if (++tallies[part_of(values[row], range.min, range.max, parts)] > 4 * SHARE) return false;
  }
  return true;
}

static bool create_axis(lw_curve_fit *fit, scan_axis *axis, size_t input, lw_range range) {
  lw_job *job = fit->model->job;
  const double *values = lw_sample_column(fit, input);
  size_t count = fit->sample.random_count;
  size_t intervals = is_spread_evenly(values, count, range) ? 1 : count - 1;
  size_t bins = lw_min(lw_max(count, fit->row_total / ROWS_IN_A_BIN), MOST_BINS);
  *axis = (scan_axis){input, intervals, bins / lw_max(intervals, 1),
                      LW_NEW(job, double, intervals + 1), NULL};
  axis->bins = LW_NEW(job, bin, bin_count(axis));
  if (lw_failed(job)) return false;
  lw_sort(memcpy(axis->knots, values, (intervals + 1) * sizeof *values), intervals + 1, 1);
  axis->knots[0] = range.min;
  axis->knots[intervals] = range.max;
  return true;
}

static bool create_scan(lw_curve_fit *fit) {
  const lw_frame *frame = &fit->model->frame;
  scan *self = fit->scan = LW_NEW(frame->job, scan, 1);
  for (size_t i = 0; self && i < frame->input_count && self->axis_count < LW_MAX_AXES; i++) {
    const lw_op *op = &frame->program.ops[frame->inputs[i].op];
    if (!(op->purposes & LW_FOR_CURVE) || !isnormal(op->range.max - op->range.min)) continue;
    if (!create_axis(fit, &self->axes[self->axis_count++], i, op->range)) return false;
  }
  return self != NULL;
}

bool lw_find_stretches(lw_curve_fit *fit, lw_curve_stage *after) {
  fit->stretch_count = 0;
  if (!isfinite(fit->best.sum)) return after(fit);
  for (size_t i = 0; fit->scan && i < fit->scan->axis_count; i++)
    memset(fit->scan->axes[i].bins, 0, bin_count(&fit->scan->axes[i]) * sizeof(bin));
  if (!fit->scan && !create_scan(fit)) return false;
  fit->scan->after = after;
  return lw_visit_all_rows(fit, add_rows, after_binning);
}
