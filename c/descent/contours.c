// The true contours, in two weights, of a loss that keeps its rows.
//
// The loss is convex, so a ray from a point inside a contour crosses it once, and Newton's method
// finds where. Four rays make a diamond. Each side is then split by a ray through its middle, until
// the contour hardly bulges beyond it. Unlike a grid, this follows a valley however narrow it is.
#include <math.h>

#include "base/pass.h"
#include "base/report.h"
#include "descent/likelihood.h"
#include "descent/quadratic.h"
#include "numeric/random.h"

enum { MOST_ROWS = 4096, LEAST_SPLITS = 2, MOST_SPLITS = 8, MOST_ITERATIONS = 80 };
enum { MOST_POINTS = 4 << MOST_SPLITS };
static const double SMALL_BULGE = 0.001, CLOSE_ENOUGH = 1e-4;

// The loss as two weights move from a centre. Of many rows it has a sample, tilted so that at the
// centre it has the gradient of them all; so the contours still close in on the minimum.
typedef struct {
  lw_loss loss;
  size_t count, rows;       // of the sample, and padded
  double *first, *second;   // the two weights' columns
  double *base, *responses; // η at the centre, and y
  double level;             // the sample's loss at the centre
  lw_pair tilt;             // the gradient of all rows and the penalty, less that of the sample
  double penalty[3], reach; // PᵀP in the two weights, as ii, ij, jj; how far a ray goes
  lw_pair centre;
  lw_ellipse ellipse;
  const double *rises;
  size_t rise_count, traced;
  double **curves; // for each rise, x and y of each point in turn
  size_t *lengths;
} slice;

// The sample's mean loss, and its gradient.
static double sample_loss(const slice *self, lw_pair move, lw_pair *gradient) {
  double values[LW_BLOCK_ROWS], sum = 0;
  *gradient = lw_both(0);
  for (size_t at = 0; at < self->rows; at += LW_BLOCK_ROWS) {
    size_t rows = lw_min(LW_BLOCK_ROWS, self->rows - at);
    const double *first = self->first + at, *second = self->second + at, *base = self->base + at;
    for (size_t i = 0; i < rows; i += 2) {
      lw_store(values + i,
               lw_load(base + i) + move[0] * lw_load(first + i) + move[1] * lw_load(second + i));
    }
    sum += self->loss.kind->sum_rows(values, self->responses + at, rows);
    *gradient += (lw_pair){lw_dot(first, values, rows), lw_dot(second, values, rows)};
  }
  *gradient /= (double)self->count;
  return sum / (double)self->count;
}

// How much higher the loss is after this move from the centre.
static double rise_at(const slice *self, lw_pair move, lw_pair *gradient) {
  const double *p = self->penalty;
  lw_pair pull = {p[0] * move[0] + p[1] * move[1], p[1] * move[0] + p[2] * move[1]};
  double rise = sample_loss(self, move, gradient) - self->level;
  *gradient += self->tilt + 2 * pull;
  return rise + lw_pair_sum((self->tilt + pull) * move);
}

// The multiple of `ray` at which the loss has risen so far, or at which it leaves the reach.
static double crossing(const slice *self, lw_pair ray, double rise) {
  double furthest = self->reach / hypot(ray[0], ray[1]), t = fmin(1, furthest);
  double inside = 0, outside = INFINITY, last_change = INFINITY;
  for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    lw_pair gradient;
    double gap = rise_at(self, t * ray, &gradient) - rise, slope = lw_pair_sum(gradient * ray);
    if (gap <= 0)
      inside = t;
    else
      outside = t;
    double next = slope > 0 ? fmin(t - gap / slope, 4 * t) : 4 * t;
    // Down the wall of an exponential Newton's steps do not shrink, and halving is quicker.
    bool strays = !(next >= inside && next <= outside) || fabs(next - t) > last_change / 2;
    if (strays && outside < INFINITY) next = (inside + outside) / 2;
    next = fmin(next, furthest);
    last_change = fabs(next - t);
    t = next;
    if (last_change <= CLOSE_ENOUGH * t) break;
  }
  return t;
}

static void add_point(slice *self, lw_pair move) {
  lw_store(self->curves[self->traced] + self->lengths[self->traced], self->centre + move);
  self->lengths[self->traced] += 2;
}

// Adds the points between two of a contour, and the second of them.
static void split(slice *self, lw_pair from, lw_pair to, int depth) {
  lw_pair middle = (from + to) / 2;
  double bulge = crossing(self, middle, self->rises[self->traced]);
  if (depth + 1 < MOST_SPLITS && (depth < LEAST_SPLITS || bulge - 1 > SMALL_BULGE)) {
    split(self, from, bulge * middle, depth + 1);
    split(self, bulge * middle, to, depth + 1);
    return;
  }
  add_point(self, bulge * middle);
  add_point(self, to);
}

static bool report_curves(lw_job *job, const slice *self) {
  lw_report_list(job, "curves");
  for (size_t k = 0; k < self->rise_count; k++)
    lw_report_doubles(job, NULL, self->curves[k], self->lengths[k]);
  lw_report_end(job);
  return !lw_failed(job);
}

static bool trace_next(lw_job *job) {
  slice *self = job->state;
  if (self->traced == self->rise_count) return report_curves(job, self);
  self->curves[self->traced] = LW_NEW(job, double, 2 * (size_t)MOST_POINTS);
  if (lw_failed(job)) return false;
  double rise = self->rises[self->traced];
  lw_pair corners[4], direction = {cos(self->ellipse.angle), sin(self->ellipse.angle)};
  for (size_t k = 0; k < 4; k++) {
    double curvature = k % 2 ? self->ellipse.across : self->ellipse.along;
    lw_pair ray = fmin(sqrt(rise / curvature), self->reach) * direction;
    corners[k] = crossing(self, ray, rise) * ray;
    direction = (lw_pair){-direction[1], direction[0]};
  }
  for (size_t k = 0; k < 4; k++) split(self, corners[k], corners[(k + 1) % 4], 0);
  self->traced++;
  return lw_pass_pause(job, (double)self->traced / (double)self->rise_count, trace_next);
}

static void take_sample(slice *self, size_t i, size_t j, const double *weights) {
  const lw_loss *loss = &self->loss;
  size_t all = (size_t)loss->facts->rows;
  uint64_t key = lw_random_seeded(1, 0).state;
  lw_fill(self->base, LW_PADDING_OFFSET, self->rows);
  for (size_t k = 0; k < self->count; k++) {
    size_t row = lw_shuffled_position(key, k, all);
    self->first[k] = lw_kept_column(loss, i)[row];
    self->second[k] = lw_kept_column(loss, j)[row];
    self->base[k] = lw_kept_prediction(loss, row, weights);
    self->responses[k] = lw_kept_responses(loss)[row];
  }
  for (size_t k = 0; k < loss->size && loss->penalty; k++) {
    const double *row = loss->penalty + k * loss->width;
    self->penalty[0] += row[i] * row[i];
    self->penalty[1] += row[i] * row[j];
    self->penalty[2] += row[j] * row[j];
  }
}

bool lw_descent_trace_start(lw_job *job, double *numbers, size_t i, size_t j, const double *centre,
                            const double *rises, size_t rise_count, double reach) {
  lw_loss loss = lw_loss_view(numbers);
  size_t count = lw_min((size_t)loss.facts->rows, MOST_ROWS), rows = lw_padded(count);
  slice *self = job->state = LW_NEW(job, slice, 1);
  double *columns = LW_NEW(job, double, 4 * rows), *weights = LW_NEW(job, double, 2 * loss.width);
  double **curves = LW_NEW(job, double *, rise_count);
  size_t *lengths = LW_NEW(job, size_t, rise_count);
  if (lw_failed(job) || !lw_pass_prepare(job, 0, 0, 0)) return false;
  *self = (slice){.loss = loss,
                  .count = count,
                  .rows = rows,
                  .first = columns,
                  .second = columns + rows,
                  .base = columns + 2 * rows,
                  .responses = columns + 3 * rows,
                  .reach = reach,
                  .centre = {centre[i], centre[j]},
                  .ellipse = lw_ellipse_of(&loss, i, j),
                  .rises = rises,
                  .rise_count = rise_count,
                  .curves = curves,
                  .lengths = lengths};
  double *gradient = weights + loss.width;
  memcpy(weights, centre, loss.size * sizeof *weights);
  lw_likelihood_loss(&loss, weights, gradient);
  take_sample(self, i, j, weights);
  self->level = sample_loss(self, lw_both(0), &self->tilt);
  self->tilt = (lw_pair){gradient[i], gradient[j]} - self->tilt;
  return trace_next(job);
}
