// Logistic regression: μ = 1 / (1 + e^−η) is the probability of yes.
//
// Everything is formed from e^−|η|, which cannot overflow, and from the smaller of μ and 1 − μ, so
// that a probability within 1e-300 of 0 or 1 still has all its digits.
#include <math.h>

#include "models/glm/family.h"
#include "numeric/exponential.h"
#include "numeric/simd.h"
#include "stats/distributions.h"

static double logit(double mean) {
  return log(mean / (1 - mean));
}

// Newton's first step from η = 0.
static double start(double y) {
  return 4 * y - 2;
}

// The odds of the less likely outcome.
static void lesser_odds(double *odds, const double *eta, size_t rows) {
  for (size_t i = 0; i < rows; i += 2) lw_store(odds + i, -lw_pair_abs(lw_load(eta + i)));
  lw_exponentials(odds, odds, rows);
}

static void to_mean(double *values, size_t rows) {
  double odds[LW_BLOCK_ROWS];
  lesser_odds(odds, values, rows);
  for (size_t i = 0; i < rows; i += 2) {
    lw_pair greater = 1 / (1 + lw_load(odds + i)), lesser = lw_load(odds + i) * greater;
    lw_store(values + i, lw_pair_select((lw_pair_bits)(lw_load(values + i) >= 0), greater, lesser));
  }
}

static void evaluate(const double *eta, const double *y, size_t rows, lw_family_rows *out) {
  double odds[LW_BLOCK_ROWS];
  lesser_odds(odds, eta, rows);
  lw_logs_of_one_plus(out->loss, odds, rows);
  for (size_t i = 0; i < rows; i += 2) {
    lw_pair greater = 1 / (1 + lw_load(odds + i)), lesser = lw_load(odds + i) * greater;
    lw_pair_bits says_yes = (lw_pair_bits)(lw_load(eta + i) >= 0);
    // The share of the row's trials that had the less likely outcome.
    lw_pair upsets = lw_pair_select(says_yes, 1 - lw_load(y + i), lw_load(y + i));
    lw_store(out->mean + i, lw_pair_select(says_yes, greater, lesser));
    lw_store(out->residual + i, lw_pair_select(says_yes, lesser - upsets, upsets - lesser));
    lw_store(out->variance + i, greater * lesser);
    lw_store(out->loss + i, lw_load(out->loss + i) + upsets * lw_pair_abs(lw_load(eta + i)));
  }
}

static double constant(double y) {
  (void)y;
  return 0;
}

// The entropy of a share.
static double least_loss(double y) {
  return y * (1 - y) > 0 ? -y * log(y) - (1 - y) * log1p(-y) : 0;
}

static void deviances(const double *eta, const double *y, const double *loss, size_t rows,
                      double *out) {
  (void)eta;
  for (size_t i = 0; i < rows; i++) {
    double excess = loss[i] - least_loss(y[i]);
    out[i] = excess < 0 ? 0 : 2 * excess;
  }
}

// The weight is the number of trials. R rounds it, and the number of successes.
static double log_likelihood_of_share(double eta, double y, double weight) {
  double trials = rint(weight), successes = rint(weight * y);
  if (trials == 0) return 0;
  double share = successes / trials;
  double loss = log1p(exp(-fabs(eta))) + (eta >= 0 ? 1 - share : share) * fabs(eta);
  return lw_log_factorial_remainder(trials) - lw_log_factorial_remainder(successes) -
         lw_log_factorial_remainder(trials - successes) - trials * (loss - least_loss(share));
}

static lw_likelihoods likelihoods(const double *eta, const double *y, const double *weights,
                                  const double *deviances, size_t count) {
  lw_likelihoods sums = {0};
  for (size_t i = 0; i < count; i++) {
    if (y[i] * (1 - y[i]) == 0) {
      sums.logarithm -= rint(weights[i]) * deviances[i] / 2;
    } else {
      sums.least_loss += weights[i] * least_loss(y[i]);
      sums.logarithm += log_likelihood_of_share(eta[i], y[i], weights[i]);
    }
  }
  return sums;
}

const lw_family LW_BINOMIAL = {
    .largest = 1,
    .out_of_range = "bad-response.share",
    .classifies = true,
    .link = logit,
    .start = start,
    .to_mean = to_mean,
    .evaluate = evaluate,
    .deviances = deviances,
    .constant = constant,
    .likelihoods = likelihoods,
};
