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

// Momentum and Adam can fly through the minimum, so they must be there twice running.
static inline bool lw_has_converged(const lw_descent *run) {
  const lw_descent_facts *facts = run->facts;
  return facts->excess <= facts->tolerance &&
         (facts->method == LW_PLAIN || facts->previous_excess <= facts->tolerance);
}

// Once the weights, method, batch size and seed are set. A rate of 0 asks for the default.
void lw_descent_begin(lw_descent *run, double learning_rate);

// One step against `gradient`. Where that would overflow, the run stays as it is and is diverged.
void lw_descent_advance(lw_descent *run, const double *gradient);

// ---- learning_rate.c

// Sets the first rate, and how it changes. One that is given, above 0, stays fixed.
void lw_choose_learning_rate(lw_descent *run, double given);
// Sets the rate of the next step.
void lw_update_learning_rate(lw_descent *run);

// The rate above which this run diverges, and the steps that it takes to converge. NaN for Adam and
// for batches, where only trying can tell.
double lw_max_stable_rate(const lw_descent *run);
double lw_steps_needed(const lw_descent *run);

#endif
