// A run of gradient descent, on any loss. descent.c has the steps, and learning_rate.c their size.
#ifndef LW_DESCENT_H
#define LW_DESCENT_H

#include "descent/loss.h"

typedef enum { LW_PLAIN, LW_MOMENTUM, LW_ADAM } lw_descent_method;

// The share of its past that a running mean keeps at each step: of the gradient, and of its square.
static const double LW_BETA = 0.9, LW_BETA_OF_SQUARES = 0.999, LW_ADAM_EPSILON = 1e-8;

typedef struct {
  double method, batch_size, seed;
  double first_rate, learning_rate; // of the first step, and of the next
  double halving;                   // the rate at step t is first_rate / (1 + t / halving)
  double resting_rate;              // while the run is converged, the rate falls to this
  double iteration, diverged;
  double excess, previous_excess;    // of the loss over its minimum: now, and a step ago
  double tolerance, first_loss;      // it has converged when the excess is within the tolerance
  double converged_at;               // the first iteration at which it had; NaN until then
  double mean_weight, square_weight; // Adam's corrections for bias: 1 − 0.9^t and 1 − 0.999^t
  double position, rows_used;        // of batches: in the endless shuffle, and in this epoch
} lw_descent_facts;

// A view of one array of doubles, which JavaScript keeps between calls.
typedef struct {
  const lw_loss *loss;
  lw_descent_facts *facts;
  double *weights, *gradient; // the gradient is always that of all rows
  double *mean, *square;      // the running means of momentum and Adam
  double *previous;           // the weights a step ago
} lw_descent;

size_t lw_descent_length(const lw_loss *loss);
lw_descent lw_descent_view(const lw_loss *loss, double *numbers);

static inline bool lw_uses_batches(const lw_descent *run) {
  return run->facts->batch_size < run->loss->facts->rows;
}

// Batches of kept rows are measured only at some steps.
static inline bool lw_is_seldom_measured(const lw_descent *run) {
  return lw_uses_batches(run) && lw_keeps_rows(run->loss);
}

// Momentum and Adam can fly through the minimum, so they must be there twice running.
static inline bool lw_has_converged(const lw_descent *run) {
  const lw_descent_facts *facts = run->facts;
  if (!(facts->excess <= facts->tolerance)) return false;
  return facts->method == LW_PLAIN || lw_is_seldom_measured(run) ||
         facts->previous_excess <= facts->tolerance;
}

// Once the weights, method, batch size and seed are set. A rate of 0 asks for the default.
void lw_descent_begin(lw_descent *run, double learning_rate);

// One step against `gradient`. Where that would overflow, the run stays as it is and is diverged.
void lw_descent_advance(lw_descent *run, const double *gradient);
// The same without measuring the loss, which for a small batch would cost far more than the step.
void lw_descent_advance_unmeasured(lw_descent *run, const double *gradient);
// Brings the loss and the gradient up to date after that. It changes nothing of the run's course.
void lw_descent_measure(lw_descent *run);

// ---- learning_rate.c

// Sets the first rate, and how it changes. One that is given, above 0, stays fixed.
void lw_choose_learning_rate(lw_descent *run, double given);
// Sets the rate of the next step.
void lw_update_learning_rate(lw_descent *run);

// The rate above which this run cannot settle, and the steps that it takes to converge. NaN where
// only trying can tell, as for Adam and for batches. For a loss that keeps its rows, the steps are
// only those that its quadratic would take.
double lw_max_stable_rate(const lw_descent *run);
double lw_steps_needed(const lw_descent *run);

#endif
