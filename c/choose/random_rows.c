// Jobs that make a column from a seed: a split into test and training rows, and simulated data.
#include "base/report.h"
#include "formula/frame.h"
#include "numeric/random.h"

typedef struct {
  lw_random random;
  size_t wanted;
} selection;

// Selection sampling (Knuth, Algorithm 3.4.2 S): every set of rows is as likely as any other.
static bool select_rows(lw_job *job, const lw_rows *rows) {
  selection *self = job->state;
  for (size_t row = 0; row < rows->count; row++) {
    size_t left = job->pass->row_count - rows->first - row;
    bool chosen = lw_random_below(&self->random, left) < self->wanted;
    rows->output[row] = chosen;
    self->wanted -= chosen;
  }
  return true;
}

bool lw_split_start(lw_job *job, size_t row_count, size_t test_count, double seed) {
  selection *self = job->state = LW_NEW(job, selection, 1);
  if (!self) return false;
  *self = (selection){lw_random_seeded(seed, 0), test_count};
  return lw_pass_prepare(job, row_count, 0, 1) &&
         lw_pass_request(job, 1, select_rows, lw_pass_done);
}

typedef struct {
  lw_frame frame;
  size_t curve;
  lw_random places, errors;
  double from, to, noise;
} simulation;

static bool simulate_rows(lw_job *job, const lw_rows *rows) {
  simulation *self = job->state;
  double *x = rows->output, *y = rows->output + rows->stride;
  for (size_t row = 0; row < rows->count; row++) {
    x[row] = self->from + (self->to - self->from) * lw_random_uniform(&self->places);
  }
  lw_rows drawn = *rows;
  drawn.input = x;
  if (!lw_frame_load(&self->frame, &drawn)) return false;
  const double *curve = lw_variable_op(&self->frame, self->curve)->values;
  for (size_t row = 0; row < rows->count; row++) {
    y[row] = curve[row] + self->noise * lw_random_normal(&self->errors);
  }
  return true;
}

bool lw_simulate_start(lw_job *job, const lw_text *formula, size_t row_count, double from,
                       double to, double noise, double seed) {
  static const lw_text name = {"x", 1};
  static const uint8_t is_category = false;
  static const lw_schema schema = {&name, &is_category, 1};
  simulation *self = job->state = LW_NEW(job, simulation, 1);
  lw_syntax syntax;
  if (!self || !lw_parse_formula(job, *formula, &syntax)) return false;
  if (syntax.response->kind != LW_NODE_NAME || lw_text_equal(syntax.response->name, name)) {
    return lw_fail(lw_at(job, 0), "formula-syntax.new-column");
  }
  *self = (simulation){.places = lw_random_seeded(seed, 0),
                       .errors = lw_random_seeded(seed, 1),
                       .from = from,
                       .to = to,
                       .noise = noise};
  if (!lw_frame_create(job, &self->frame, &schema)) return false;
  self->curve = lw_frame_variable(&self->frame, syntax.right, false);
  if (self->curve == LW_NONE) return false;
  self->frame.variables[self->curve].used = true;
  lw_report_text(job, "response", syntax.response->name);
  return lw_frame_open(&self->frame, row_count, LW_UNWEIGHTED, 2) &&
         lw_frame_pass(&self->frame, 1, simulate_rows, lw_pass_done);
}
