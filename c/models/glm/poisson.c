// Poisson regression: μ = e^η is the mean count, and also its variance.
#include <math.h>

#include "models/glm/family.h"
#include "numeric/exponential.h"
#include "stats/distributions.h"

enum { SMALL_COUNTS = 32 };

static double start(double y) {
  return log(y + 0.5);
}

static void to_mean(double *values, size_t rows) {
  lw_exponentials(values, values, rows);
}

static void evaluate(const double *eta, const double *y, size_t rows, lw_family_rows *out) {
  lw_exponentials(out->mean, eta, rows);
  for (size_t i = 0; i < rows; i++) {
    out->variance[i] = out->mean[i];
    out->residual[i] = y[i] - out->mean[i];
    out->loss[i] = out->mean[i] - y[i] * eta[i];
  }
}

// 2·(y·log(y/μ) − y + μ), written in t = log(μ/y) so that large counts do not cancel.
static void deviances(const double *eta, const double *y, const double *loss, size_t rows,
                      double *out) {
  for (size_t i = 0; i < rows; i++) {
    double t = y[i] > 0 ? eta[i] - log(y[i]) : 0;
    out[i] = 2 * (y[i] > 0 ? y[i] * (expm1(t) - t) : loss[i]);
  }
}

static double constant(double y) {
  return lgamma(y + 1);
}

static lw_likelihoods likelihoods(const double *eta, const double *y, const double *weights,
                                  const double *deviances, size_t count) {
  (void)eta;
  lw_likelihoods sums = {0};
  double known[SMALL_COUNTS] = {0}; // small counts recur
  for (size_t i = 0; i < count; i++) {
    size_t small = y[i] > 0 && y[i] < SMALL_COUNTS && y[i] == rint(y[i]) ? (size_t)y[i] : 0;
    double least = known[small] > 0 ? known[small] : lw_log_factorial_remainder(y[i]);
    if (small) known[small] = least;
    bool whole = fabs(y[i] - rint(y[i])) <= 1e-7 * (1 + y[i]);
    sums.least_loss += weights[i] * least;
    sums.logarithm -= whole ? weights[i] * (deviances[i] / 2 + least) : NAN;
  }
  return sums;
}

const lw_family LW_POISSON = {
    .largest = INFINITY,
    .out_of_range = "bad-response.count",
    .link = log,
    .start = start,
    .to_mean = to_mean,
    .evaluate = evaluate,
    .deviances = deviances,
    .constant = constant,
    .likelihoods = likelihoods,
};
