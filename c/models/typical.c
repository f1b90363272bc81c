// What is typical of the rows that a model was fitted to: where a chart holds the predictors that
// it does not show, and how far each group's own data reaches. Every row counts once, whatever its
// weight.
#include <math.h>

#include "base/report.h"
#include "models/model.h"

// A number that takes no more values than this, such as a 0/1 column, makes groups as a category
// does.
enum { FEW_VALUES = 2 };

typedef struct {
  lw_dd share;                 // Σ value / rows, which cannot overflow
  const lw_variable *category; // the variable that has this column's levels, if any
  double few[FEW_VALUES];      // otherwise its values, as they first occur
  size_t value_count;
  bool many; // more than a few
  size_t *counts;
} tally;

typedef struct {
  tally *tallies;   // one for each input
  size_t by;        // the input that makes the groups, or LW_NONE
  lw_range *ranges; // for each group, of each input
} typical;

static const double *values_of(const lw_frame *frame, size_t input) {
  return frame->program.ops[frame->inputs[input].op].values;
}

// The value's place among the column's, or LW_NONE if it has too many.
static size_t place_of(tally *column, double value) {
  if (column->category) return lw_level_index(column->category, value);
  for (size_t k = 0; k < column->value_count; k++) {
    if (column->few[k] == value) return k;
  }
  column->many |= column->value_count == FEW_VALUES;
  if (column->many) return LW_NONE;
  column->few[column->value_count] = value;
  return column->value_count++;
}

static void widen_group(const lw_frame *frame, lw_range *ranges, size_t row) {
  for (size_t i = 0; i < frame->input_count; i++) {
    double value = values_of(frame, i)[row];
    if (value < ranges[i].min) ranges[i].min = value;
    if (value > ranges[i].max) ranges[i].max = value;
  }
}

static bool tally_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  typical *self = model->task;
  lw_frame *frame = &model->frame;
  if (!lw_frame_load(frame, rows)) return false;
  double shares[LW_BLOCK_ROWS];
  lw_fill(shares, 1 / lw_power_of_two_above(model->totals.rows), frame->rows);
  lw_fill_padding(shares, frame->count, 0);
  for (size_t i = 0; i < frame->input_count; i++) {
    tally *column = &self->tallies[i];
    const double *values = values_of(frame, i);
    column->share = lw_dd_add(column->share, lw_dd_of(lw_dot(values, shares, frame->rows)));
    for (size_t row = 0; row < frame->count && !column->many; row++) {
      size_t place = place_of(column, values[row]);
      if (place == LW_NONE) break;
      column->counts[place]++;
      if (i == self->by) widen_group(frame, self->ranges + place * frame->input_count, row);
    }
  }
  return true;
}

static const double *distinct_values(const tally *column) {
  return column->category ? column->category->levels : column->few;
}

static void report_groups(const lw_frame *frame, const typical *self) {
  lw_job *job = frame->job;
  const tally *by = &self->tallies[self->by];
  lw_report_list(job, "groups");
  for (size_t k = 0; k < by->value_count && !by->many; k++) {
    lw_report_object(job, NULL);
    lw_report_number(job, "value", distinct_values(by)[k]);
    lw_report_count(job, "count", by->counts[k]);
    lw_report_doubles(job, "ranges", &self->ranges[k * frame->input_count].min,
                      2 * frame->input_count);
    lw_report_end(job);
  }
  lw_report_end(job);
}

static bool report_typical(lw_job *job) {
  const lw_model *model = lw_model_of(job);
  const lw_frame *frame = &model->frame;
  const typical *self = model->task;
  double rows = (double)frame->row_total / lw_power_of_two_above(model->totals.rows);
  lw_report_list(job, "columns");
  for (size_t i = 0; i < frame->input_count; i++) {
    const tally *column = &self->tallies[i];
    lw_report_object(job, NULL);
    lw_report_count(job, "column", frame->inputs[i].column);
    lw_report_number(job, "mean", column->share.high / rows);
    if (!column->many) {
      lw_report_numbers(job, "values", distinct_values(column), column->value_count);
    }
    lw_report_end(job);
  }
  lw_report_end(job);
  if (self->by != LW_NONE) report_groups(frame, self);
  return !lw_failed(job);
}

static bool prepare_tally(const lw_frame *frame, size_t input, tally *column) {
  for (size_t v = 0; v < frame->variable_count; v++) {
    const lw_variable *variable = &frame->variables[v];
    if (!variable->used || !variable->categorical || variable->op != frame->inputs[input].op)
      continue;
    column->category = variable;
    column->value_count = variable->level_count;
  }
  column->counts = LW_NEW(frame->job, size_t, lw_max(column->value_count, FEW_VALUES));
  return column->counts != NULL;
}

bool lw_typical_start(lw_job *job, size_t row_count, lw_weighting weighting, int by) {
  lw_model *model = lw_model_of(job);
  lw_frame *frame = &model->frame;
  typical *self = model->task = LW_NEW(job, typical, 1);
  if (!self || !lw_model_open(model, row_count, weighting, 0)) return false;
  self->by = LW_NONE;
  self->tallies = LW_NEW(job, tally, frame->input_count);
  if (!self->tallies) return false;
  for (size_t i = 0; i < frame->input_count; i++) {
    if (!prepare_tally(frame, i, &self->tallies[i])) return false;
    if ((int)frame->inputs[i].column == by) self->by = i;
  }
  if (self->by != LW_NONE) {
    size_t count = lw_max(self->tallies[self->by].value_count, FEW_VALUES) * frame->input_count;
    self->ranges = LW_NEW(job, lw_range, count);
    if (!self->ranges) return false;
    for (size_t i = 0; i < count; i++) self->ranges[i] = (lw_range){INFINITY, -INFINITY};
  }
  return lw_frame_pass(frame, 1, tally_rows, report_typical);
}
