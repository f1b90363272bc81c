// Poisson regression: μ = e^η is the mean count, and also its variance.
#include <math.h>

#include "models/glm/family.h"
#include "numeric/exponential.h"
#include "stats/distributions.h"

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

static double log_likelihood(double eta, double y, double weight, double deviance) {
  (void)eta;
  bool whole = fabs(y - rint(y)) <= 1e-7 * fmax(y, 1);
  return whole ? -weight * (deviance / 2 + lw_log_factorial_remainder(y)) : NAN;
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
    .least_loss = lw_log_factorial_remainder,
    .log_likelihood = log_likelihood,
};
