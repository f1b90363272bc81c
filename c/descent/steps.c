// Takes a descent's steps: on all rows, which the loss stands for, or on batches of rows.
#include <math.h>

#include "base/report.h"
#include "descent/descent.h"
#include "descent/likelihood.h"
#include "descent/quadratic.h"
#include "models/model.h"
#include "numeric/random.h"

enum { ROWS_AT_A_TIME = 4096 };

typedef struct {
  lw_job *job;
  lw_loss loss;
  lw_descent run;
  double last_iteration;
  double *history; // iteration, loss and weights, for each step that is kept
  size_t history_length, history_capacity;
  // With batches:
  bool seldom_measured;
  size_t row_count;
  lw_column *scaled;
  double *batch_sum, *picks;
  double batch_rows, first_position;
} stepper;

static double loss_now(const lw_descent *run) {
  return run->loss->facts->least + run->facts->excess;
}

static const char *status_of(const lw_descent *run) {
  if (run->facts->diverged != 0) return "diverged";
  return lw_has_converged(run) ? "converged" : "running";
}

static bool report_run(lw_job *job, const lw_descent *run) {
  const lw_descent_facts *facts = run->facts;
  lw_report_number(job, "iteration", facts->iteration);
  lw_report_number(job, "loss", loss_now(run));
  lw_report_numbers(job, "weights", run->weights, run->loss->size);
  lw_report_numbers(job, "gradient", run->gradient, run->loss->size);
  lw_report_word(job, "status", status_of(run));
  lw_report_number(job, "learningRate", facts->learning_rate);
  lw_report_number(job, "convergedAt", facts->converged_at);
  lw_report_doubles(job, "state", (const double *)facts, lw_descent_length(run->loss));
  return !lw_failed(job);
}

bool lw_descent_create(lw_job *job, double *loss_numbers, const double *start, bool random,
                       double seed, int method, double batch_size, double learning_rate) {
  lw_loss loss = lw_loss_view(loss_numbers);
  double *numbers = LW_NEW(job, double, lw_descent_length(&loss));
  double *minimum = LW_NEW(job, double, loss.width);
  if (lw_failed(job)) return false;
  lw_descent run = lw_descent_view(&loss, numbers);
  *run.facts = (lw_descent_facts){.method = method, .batch_size = batch_size, .seed = seed};
  lw_random generator = lw_random_seeded(seed, 0);
  for (size_t j = 0; j < loss.size; j++)
    run.weights[j] = random ? lw_random_normal(&generator) : start[j];
  lw_descent_begin(&run, learning_rate);
  if (!isfinite(run.facts->excess) || !lw_all_finite(run.gradient, loss.width))
    return lw_fail(job, "overflow.descent-start");
  lw_nearest_minimum(&loss, run.weights, minimum);
  lw_report_numbers(job, "minimum", minimum, loss.size);
  lw_report_number(job, "stepsExpected", lw_steps_needed(&run));
  lw_report_number(job, "maxStableRate", lw_max_stable_rate(&run));
  lw_report_boolean(job, "decays", run.facts->halving < INFINITY);
  return report_run(job, &run);
}

// The history has every step up to 256, then 128 of each doubling: at most 6,016 in all.
static bool history_keeps(double iteration) {
  uint64_t steps = (uint64_t)(int64_t)iteration;
  if (steps < 256) return true;
  // Odd and even steps take turns, or a zigzag would be seen from one side only.
  int shift = 63 - 7 - __builtin_clzll(steps);
  return (steps & ((1ULL << shift) - 1)) == ((steps >> shift) & 1);
}

static bool is_finished(const stepper *self) {
  return self->run.facts->iteration == self->last_iteration || self->run.facts->diverged != 0;
}

static void take_step(stepper *self, const double *gradient) {
  double before = self->run.facts->iteration;
  if (self->seldom_measured && !history_keeps(before + 1))
    lw_descent_advance_unmeasured(&self->run, gradient);
  else
    lw_descent_advance(&self->run, gradient);
  if (self->run.facts->iteration == before || !history_keeps(before + 1)) return;
  size_t used = self->history_length, size = self->loss.size;
  double *history =
      lw_grow(self->job, self->history, &self->history_capacity, used + 2 + size, sizeof *history);
  if (!history) return;
  history[used] = before + 1;
  history[used + 1] = loss_now(&self->run);
  memcpy(history + used + 2, self->run.weights, size * sizeof *history);
  self->history = history;
  self->history_length += 2 + size;
}

static bool report_steps(const stepper *self) {
  lw_report_doubles(self->job, "history", self->history, self->history_length);
  return report_run(self->job, &self->run);
}

static stepper *resume(lw_job *job, double *loss, double *state, double count) {
  stepper *self = LW_NEW(job, stepper, 1);
  if (!self) return NULL;
  self->job = job;
  self->loss = lw_loss_view(loss);
  self->run = lw_descent_view(&self->loss, state);
  self->last_iteration = self->run.facts->iteration + count;
  return self;
}

// ---- Batches

// Rows are added one at a time, so the sum does not depend on where a call or a block ends.
static void add_row(stepper *self, size_t row, double offset, double response) {
  size_t size = self->loss.size;
  lw_descent_facts *facts = self->run.facts;
  double prediction = offset;
  for (size_t j = 0; j < size; j++) prediction += self->scaled[j].high[row] * self->run.weights[j];
  double slope = self->loss.facts->factor * self->loss.kind->row_slope(prediction, response);
  for (size_t j = 0; j < size; j++) self->batch_sum[j] += self->scaled[j].high[row] * slope;
  bool ends_epoch = ++facts->rows_used == self->loss.facts->rows;
  if (ends_epoch) facts->rows_used = 0;
  if (++self->batch_rows < facts->batch_size && !ends_epoch) return;
  for (size_t j = 0; j < size; j++) self->batch_sum[j] *= 1 / self->batch_rows;
  lw_add_penalty(&self->loss, self->run.weights, self->batch_sum);
  take_step(self, self->batch_sum);
  memset(self->batch_sum, 0, size * sizeof(double));
  self->batch_rows = 0;
}

// Each epoch has an order of its own.
static uint64_t order_of_epoch(const stepper *self, uint64_t epoch) {
  return lw_random_seeded(self->run.facts->seed, epoch + 1).state;
}

static bool step_on_kept_rows(stepper *self) {
  const lw_loss *loss = &self->loss;
  self->batch_sum = LW_NEW(self->job, double, loss->width);
  self->scaled = LW_NEW(self->job, lw_column, loss->size);
  if (lw_failed(self->job)) return false;
  for (size_t j = 0; j < loss->size; j++) self->scaled[j].high = lw_kept_column(loss, j);
  size_t count = (size_t)loss->facts->rows;
  self->seldom_measured = true;
  for (double *position = &self->run.facts->position; !is_finished(self); ++*position) {
    uint64_t key = order_of_epoch(self, (uint64_t)*position / count);
    size_t row = lw_shuffled_position(key, (size_t)((uint64_t)*position % count), count);
    add_row(self, row, lw_kept_offsets(loss)[row], lw_kept_responses(loss)[row]);
  }
  lw_descent_measure(&self->run);
  return report_steps(self);
}

bool lw_descent_step(lw_job *job, double *loss, double *state, double count) {
  stepper *self = resume(job, loss, state, count);
  if (!self) return false;
  if (lw_uses_batches(&self->run)) return step_on_kept_rows(self);
  while (!is_finished(self)) take_step(self, self->run.gradient);
  return report_steps(self);
}

// ---- Batches of a loss that keeps no rows, and so asks for them

static bool request_rows(lw_job *job);

static bool step_on_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  stepper *self = model->task;
  lw_frame *frame = &model->frame;
  if (!lw_frame_load(frame, rows)) return false;
  lw_design_form(&model->design, false);
  for (size_t j = 0; j < model->count; j++) {
    const lw_dd *column = self->loss.columns + j * model->count;
    lw_combine_from_zero(self->scaled[j], column, model->count, &model->design.block);
  }
  const double *response = lw_variable_op(frame, model->terms.response)->values;
  for (size_t row = 0; row < frame->count && !is_finished(self); row++) {
    add_row(self, row, model->design.offset ? model->design.offset[row] : 0, response[row]);
    self->run.facts->position = self->first_position + (double)lw_table_row(frame, row) + 1;
  }
  return true;
}

static bool after_rows(lw_job *job) {
  stepper *self = lw_model_of(job)->task;
  if (is_finished(self)) return report_steps(self);
  self->run.facts->position = self->first_position + (double)job->pass->row_count;
  return request_rows(job);
}

// Epoch after epoch. Incomplete rows are passed over as they come.
static bool request_rows(lw_job *job) {
  lw_model *model = lw_model_of(job);
  stepper *self = model->task;
  self->first_position = self->run.facts->position;
  uint64_t epoch = (uint64_t)self->first_position / self->row_count;
  size_t place = (size_t)((uint64_t)self->first_position % self->row_count);
  for (size_t i = 0; i < job->pass->row_count; epoch++, place = 0) {
    uint64_t key = order_of_epoch(self, epoch);
    for (; place < self->row_count && i < job->pass->row_count; place++) {
      self->picks[i++] = (double)lw_shuffled_position(key, place, self->row_count);
    }
  }
  lw_report_doubles(job, "picks", self->picks, job->pass->row_count);
  return lw_frame_pass(&model->frame, 1, step_on_rows, after_rows);
}

bool lw_descent_batches_start(lw_job *job, double *loss, double *state, double count,
                              size_t row_count, lw_weighting weighting) {
  lw_model *model = lw_model_of(job);
  stepper *self = model->task = resume(job, loss, state, count);
  if (!self) return false;
  size_t picks = (size_t)fmin(count * self->run.facts->batch_size + LW_ROW_GROUP, ROWS_AT_A_TIME);
  self->row_count = row_count;
  self->picks = LW_NEW(job, double, picks);
  self->batch_sum = LW_NEW(job, double, self->loss.width);
  self->scaled = LW_NEW(job, lw_column, model->count);
  if (!lw_model_open(model, picks, weighting, 0)) return false;
  for (size_t j = 0; j < model->count; j++) lw_column_create(job, &self->scaled[j]);
  return !lw_failed(job) && request_rows(job);
}
