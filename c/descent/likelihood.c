#include "descent/likelihood.h"

#include <math.h>

#include "base/job.h"
#include "descent/quadratic.h"
#include "numeric/exponential.h"

double lw_kept_prediction(const lw_loss *loss, size_t row, const double *weights) {
  double prediction = lw_kept_offsets(loss)[row];
  for (size_t j = 0; j < loss->size; j++) prediction += lw_kept_column(loss, j)[row] * weights[j];
  return prediction;
}

static void predict_block(const lw_loss *loss, size_t first, size_t rows, const double *weights,
                          double *predictions) {
  memcpy(predictions, lw_kept_offsets(loss) + first, rows * sizeof *predictions);
  for (size_t j = 0; j < loss->size; j++) {
    const double *column = lw_kept_column(loss, j) + first;
    lw_pair weight = lw_both(weights[j]);
    EACH_PAIR (rows)
      lw_store(predictions + i, lw_load(predictions + i) + weight * lw_load(column + i));
  }
}

double lw_likelihood_loss(const lw_loss *loss, const double *weights, double *gradient) {
  double values[LW_BLOCK_ROWS], sum = 0;
  memset(gradient, 0, loss->width * sizeof *gradient);
  for (size_t first = 0; first < lw_kept_rows(loss); first += LW_BLOCK_ROWS) {
    size_t rows = lw_min(LW_BLOCK_ROWS, lw_kept_rows(loss) - first);
    predict_block(loss, first, rows, weights, values);
    sum += loss->kind->sum_rows(values, lw_kept_responses(loss) + first, rows);
    for (size_t j = 0; j < loss->size; j++)
      gradient[j] += lw_dot(lw_kept_column(loss, j) + first, values, rows);
  }
  for (size_t j = 0; j < loss->size; j++) gradient[j] /= loss->facts->rows;
  return sum / loss->facts->rows + loss->facts->constant + lw_add_penalty(loss, weights, gradient);
}

// Within this share of the loss's size, its difference from the minimum is mostly rounding. The
// gradient still tells how far there is to go.
static const double LOST_IN_ROUNDING = 1e-12;

static double excess(const lw_loss *loss, const double *weights, double *gradient) {
  const lw_loss_facts *facts = loss->facts;
  double difference = lw_likelihood_loss(loss, weights, gradient) - facts->least;
  bool lost =
      facts->endless == 0 && difference < LOST_IN_ROUNDING * (facts->least + facts->constant);
  return lost ? lw_newton_decrement(loss, gradient) : difference;
}

// ---- Binomial

// With e = e^−|η|, which cannot overflow, the loss is log(1 + e) + (max(η, 0) − y·η). The block's
// logarithms are taken as one, of the product Π(1 + e). That is kept less 1, so that the small
// losses of well separated rows keep their digits.
static double sum_binomial(double *predictions, const double *responses, size_t rows) {
  double small[LW_BLOCK_ROWS];
  for (size_t i = 0; i < rows; i += 2) lw_store(small + i, -lw_pair_abs(lw_load(predictions + i)));
  lw_exponentials(small, small, rows);
  lw_pair product = {0}, linear = {0}, zero = {0};
  for (size_t i = 0; i < rows; i += 2) {
    lw_pair eta = lw_load(predictions + i), e = lw_load(small + i), rarer = e / (1 + e);
    lw_pair_bits likely = (lw_pair_bits)(eta > zero);
    lw_pair miss = lw_pair_select(likely, lw_both(1), zero) - lw_load(responses + i);
    product = product * (1 + e) + e;
    linear += miss * eta;
    lw_store(predictions + i, miss + lw_pair_select(likely, -rarer, rarer));
  }
  return log1p(product[0] * product[1] + lw_pair_sum(product)) + lw_pair_sum(linear);
}

static double binomial_slope(double prediction, double response) {
  return 1 / (1 + exp(-prediction)) - response;
}

// p·(1 − p) is greatest at η = 0.
static double binomial_steepest(const lw_loss *loss, const double *weights) {
  (void)weights;
  return loss->facts->steepest_at_zero;
}

const lw_loss_kind lw_binomial_loss = {.excess = excess,
                                       .row_slope = binomial_slope,
                                       .steepest_ahead = binomial_steepest,
                                       .has_bounded_curvature = true,
                                       .sum_rows = sum_binomial};

// ---- Poisson

static double sum_poisson(double *predictions, const double *responses, size_t rows) {
  double means[LW_BLOCK_ROWS];
  lw_exponentials(means, predictions, rows);
  lw_pair sum = {0};
  for (size_t i = 0; i < rows; i += 2) {
    lw_pair mean = lw_load(means + i), count = lw_load(responses + i);
    sum += mean - count * lw_load(predictions + i);
    lw_store(predictions + i, mean - count);
  }
  return lw_pair_sum(sum);
}

static double poisson_slope(double prediction, double response) {
  return exp(prediction) - response;
}

// e^η has no bound, so this is the steeper of the way's two ends. The Hessian at the start is taken
// to be that at η = 0, times the ratio of their traces.
static double poisson_steepest(const lw_loss *loss, const double *weights) {
  double at_start = 0, at_zero = 0;
  for (size_t row = 0; row < (size_t)loss->facts->rows; row++) {
    double squares = 0;
    for (size_t j = 0; j < loss->size; j++)
      squares += lw_kept_column(loss, j)[row] * lw_kept_column(loss, j)[row];
    at_zero += squares;
    at_start += squares * exp(lw_kept_prediction(loss, row, weights));
  }
  return fmax(loss->facts->steepest, loss->facts->steepest_at_zero * at_start / at_zero);
}

const lw_loss_kind lw_poisson_loss = {.excess = excess,
                                      .row_slope = poisson_slope,
                                      .steepest_ahead = poisson_steepest,
                                      .sum_rows = sum_poisson};
