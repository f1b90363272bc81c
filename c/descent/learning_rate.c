// The default learning rate of each method, and what theory says of any rate.
#include <math.h>

#include "descent/descent.h"
#include "descent/quadratic.h"
#include "stats/digits.h"

// Adam's default covers the distance in this many steps, and with batches keeps up for this long.
enum { ADAM_STEPS_TO_ARRIVE = 20, ADAM_LEAST_HALVING = 100 };

// Adam moves each weight by about its rate at each step, whatever the gradient. So the rate is a
// share of the furthest that a weight has to go, unless one such step could swell the loss 50-fold.
static double adam_rate(const lw_descent *run) {
  double distance = 0, *minimum = run->previous;
  lw_nearest_minimum(run->loss, run->weights, minimum);
  for (size_t j = 0; j < run->loss->size; j++)
    distance = fmax(distance, fabs(minimum[j] - run->weights[j]));
  double bearable = 10 * sqrt(run->facts->first_loss / run->loss->facts->steepest);
  // Where the loss grows as e^η, no row's η may move by more than 1.
  if (!run->loss->kind->has_bounded_curvature)
    bearable = fmin(bearable, 1 / sqrt(run->loss->facts->size * run->loss->facts->longest_row));
  return fmin(distance / ADAM_STEPS_TO_ARRIVE, bearable);
}

// Three digits, so that typing the rate that is shown gives the same run.
static double rounded(double rate) {
  return lw_round_to_decade(rate, floor(log10(rate)) - 2);
}

static double steepest_ahead(const lw_descent *run) {
  return run->loss->kind->steepest_ahead(run->loss, run->weights);
}

// At 1 / steepest no direction overshoots.
static void choose_for_all_rows(lw_descent *run) {
  lw_descent_facts *facts = run->facts;
  facts->first_rate = 1 / steepest_ahead(run);
  // Momentum swings past the minimum, and must not run far up a wall that steepens without end.
  if (facts->method == LW_MOMENTUM && !run->loss->kind->has_bounded_curvature)
    facts->first_rate *= 1 - LW_BETA;
  if (facts->method != LW_ADAM) return;
  // At the minimum √s fades, so Adam's steps grow until they throw it out again. At the resting
  // rate they are stable even with s = 0.
  facts->resting_rate = facts->first_rate * LW_ADAM_EPSILON;
  facts->first_rate = rounded(fmax(adam_rate(run), 10 * facts->resting_rate));
}

// Robbins and Monro (1951): a batch's noise dies away if the rate falls as 1 / t, and the flattest
// direction is still covered if a step is at least 2 / (flattest · t) times the gradient.
static void choose_for_batches(lw_descent *run) {
  lw_descent_facts *facts = run->facts;
  const lw_loss_facts *loss = run->loss->facts;
  double rate = 1 / (steepest_ahead(run) + loss->row_curvature / facts->batch_size);
  facts->halving = 2 / (rate * loss->flattest);
  // Momentum goes ten times as far at the same rate, which a batch's noise cannot bear.
  facts->first_rate = facts->method == LW_MOMENTUM ? rate * (1 - LW_BETA) : rate;
  if (facts->method != LW_ADAM) return;
  // Adam divides the gradient by its noise. This bound on that takes every row to be as far out as
  // the furthest, so a quarter of it is enough for the halving.
  double noise = sqrt(2 * loss->row_curvature * loss->least / facts->batch_size / loss->size);
  facts->first_rate = fmax(adam_rate(run), rate * (noise + LW_ADAM_EPSILON));
  facts->halving = fmax(ADAM_LEAST_HALVING, noise / 2 / (facts->first_rate * loss->flattest));
}

void lw_choose_learning_rate(lw_descent *run, double given) {
  lw_descent_facts *facts = run->facts;
  facts->halving = facts->resting_rate = INFINITY;
  if (given > 0)
    facts->first_rate = given;
  else if (lw_uses_batches(run))
    choose_for_batches(run);
  else
    choose_for_all_rows(run);
  // Without a minimum there is nowhere to settle.
  if (run->loss->facts->endless != 0) facts->halving = INFINITY;
  facts->learning_rate = facts->first_rate;
}

void lw_update_learning_rate(lw_descent *run) {
  lw_descent_facts *facts = run->facts;
  if (facts->halving < INFINITY)
    facts->learning_rate = facts->first_rate / (1 + facts->iteration / facts->halving);
  else if (facts->learning_rate > facts->resting_rate && lw_has_converged(run))
    facts->learning_rate = fmax(facts->resting_rate, 0.99 * facts->learning_rate);
}

static double momentum_of(const lw_descent *run) {
  if (run->facts->method == LW_ADAM || lw_uses_batches(run)) return NAN;
  return run->facts->method == LW_MOMENTUM ? LW_BETA : 0;
}

double lw_max_stable_rate(const lw_descent *run) {
  if (run->loss->facts->endless != 0) return NAN;
  return 2 * (1 + momentum_of(run)) / run->loss->facts->steepest;
}

double lw_steps_needed(const lw_descent *run) {
  if (isnan(momentum_of(run)) || run->loss->facts->endless != 0) return NAN;
  return lw_quadratic_steps(run->loss, run->weights, run->facts->first_rate, momentum_of(run),
                            run->facts->tolerance);
}
