// Gradient descent takes the weights w a little way against the gradient ∇ of the loss, again and
// again. With α the learning rate:
//
//   plain      w ← w − α∇
//   momentum   v ← 0.9·v + ∇,  w ← w − αv              Polyak (1964)
//   Adam       w ← w − α·m / (√s + 1e-8)               Kingma and Ba (2015)
//              where m and s are running means of ∇ and ∇², corrected for having started at 0
#include "descent/descent.h"

#include <math.h>

#include "base/compile.h"

// w ← w − α∇, for two weights at a time.
static void plain_step(lw_descent *run, const double *gradient, double learning_rate) {
  for (size_t j = 0; j < run->loss->size; j += 2)
    lw_store(run->weights + j, lw_load(run->weights + j) - learning_rate * lw_load(gradient + j));
}

static void momentum_step(lw_descent *run, const double *gradient, double learning_rate) {
  double *velocity = run->mean;
  for (size_t j = 0; j < run->loss->size; j += 2)
    lw_store(velocity + j, LW_BETA * lw_load(velocity + j) + lw_load(gradient + j));
  plain_step(run, velocity, learning_rate);
}

static void adam_step(lw_descent *run, const double *gradient, double learning_rate) {
  lw_descent_facts *facts = run->facts;
  facts->mean_weight += (1 - LW_BETA) * (1 - facts->mean_weight);
  facts->square_weight += (1 - LW_BETA_OF_SQUARES) * (1 - facts->square_weight);
  for (size_t j = 0; j < run->loss->size; j++) {
    run->mean[j] += (1 - LW_BETA) * (gradient[j] - run->mean[j]);
    run->square[j] += (1 - LW_BETA_OF_SQUARES) * (gradient[j] * gradient[j] - run->square[j]);
    double gain = learning_rate / (sqrt(run->square[j] / facts->square_weight) + LW_ADAM_EPSILON);
    run->weights[j] -= gain * run->mean[j] / facts->mean_weight;
  }
}

// No stable run's loss swells by this much on its way down.
static const double UNBOUNDED_GROWTH = 1e12;

LW_INLINE void move(lw_descent *run, const double *gradient) {
  const lw_descent_facts *facts = run->facts;
  for (size_t j = 0; j < run->loss->size; j += 2)
    lw_store(run->previous + j, lw_load(run->weights + j));
  if (facts->method == LW_PLAIN) plain_step(run, gradient, facts->learning_rate);
  if (facts->method == LW_MOMENTUM) momentum_step(run, gradient, facts->learning_rate);
  if (facts->method == LW_ADAM) adam_step(run, gradient, facts->learning_rate);
}

void lw_descent_advance_unmeasured(lw_descent *run, const double *gradient) {
  move(run, gradient);
  if (!lw_all_finite(run->weights, run->loss->width)) {
    run->facts->diverged = true;
    memcpy(run->weights, run->previous, run->loss->size * sizeof(double));
    return;
  }
  run->facts->iteration++;
  lw_update_learning_rate(run);
}

void lw_descent_measure(lw_descent *run) {
  double excess = run->loss->kind->excess(run->loss, run->weights, run->gradient);
  run->facts->excess = isnan(excess) ? INFINITY : excess;
}

void lw_descent_advance(lw_descent *run, const double *gradient) {
  lw_descent_facts *facts = run->facts;
  const lw_loss *loss = run->loss;
  move(run, gradient);
  double excess = loss->kind->excess(loss, run->weights, run->gradient);
  if (!(excess <= UNBOUNDED_GROWTH * facts->first_loss)) {
    facts->diverged = true;
    if (!isfinite(excess) || !lw_all_finite(run->gradient, loss->width)) {
      memcpy(run->weights, run->previous, loss->size * sizeof(double));
      loss->kind->excess(loss, run->weights, run->gradient);
      return;
    }
  }
  facts->previous_excess = facts->excess;
  facts->excess = excess;
  facts->iteration++;
  if (isnan(facts->converged_at) && lw_has_converged(run)) facts->converged_at = facts->iteration;
  lw_update_learning_rate(run);
}

// Batches leave noise that fades only slowly, so they are held to less. The second part is what
// rounding the weights leaves, which counts where the response hardly varies.
static double tolerance(const lw_descent *run) {
  const lw_loss_facts *loss = run->loss->facts;
  if (loss->endless != 0) return -1;
  double spread = loss->of_constant > 0 ? loss->of_constant : run->facts->first_loss;
  return (lw_uses_batches(run) ? 1e-6 : 1e-18) * spread + 1e-24 * loss->of_zero;
}

void lw_descent_begin(lw_descent *run, double learning_rate) {
  lw_descent_facts *facts = run->facts;
  const lw_loss *loss = run->loss;
  facts->excess = facts->previous_excess = loss->kind->excess(loss, run->weights, run->gradient);
  facts->first_loss = fmax(facts->excess + loss->facts->least, loss->facts->of_zero);
  facts->tolerance = tolerance(run);
  facts->converged_at = lw_has_converged(run) ? 0 : NAN;
  lw_choose_learning_rate(run, learning_rate);
}

enum { FACTS = sizeof(lw_descent_facts) / sizeof(double), VECTORS = 5 };

size_t lw_descent_length(const lw_loss *loss) {
  return FACTS + VECTORS * loss->width;
}

lw_descent lw_descent_view(const lw_loss *loss, double *numbers) {
  double *vectors = numbers + FACTS;
  return (lw_descent){.loss = loss,
                      .facts = (lw_descent_facts *)numbers,
                      .weights = vectors,
                      .gradient = vectors + loss->width,
                      .mean = vectors + 2 * loss->width,
                      .square = vectors + 3 * loss->width,
                      .previous = vectors + 4 * loss->width};
}
