// What tells logistic from Poisson regression. Both predict η = D·w + offset, and take η to the
// mean μ of the response by the inverse of their canonical link. For such a link a row's loss has
// the slope μ − y in η, and its curvature there is the variance of y: McCullagh and Nelder,
// "Generalized Linear Models" (1989), chapter 2.
#ifndef LW_FAMILY_H
#define LW_FAMILY_H

#include <stdbool.h>

#include "base/block.h"

// Of each row of a block, before its weight.
typedef struct {
  double mean[LW_BLOCK_ROWS];
  double residual[LW_BLOCK_ROWS]; // y − μ, with all its digits even where μ rounds to 1
  double variance[LW_BLOCK_ROWS];
  double loss[LW_BLOCK_ROWS]; // the negative log-likelihood, less what depends on y alone
} lw_family_rows;

// Summed over rows, with their weights.
typedef struct {
  double least_loss; // the whole negative log-likelihood of each trial or count, were μ = y
  double logarithm;  // of the likelihood, as R has it in the AIC; NaN if some y cannot occur
} lw_likelihoods;

typedef struct {
  double largest;           // a response lies between 0 and this
  const char *out_of_range; // the error for one that does not
  bool classifies;          // the response is yes or no, or the share of trials that are yes

  double (*link)(double mean);
  // A finite η that suits a row with this response, to begin from.
  double (*start)(double y);

  // These take a block, and `rows` is padded.
  void (*to_mean)(double *values, size_t rows);
  void (*evaluate)(const double *eta, const double *y, size_t rows, lw_family_rows *out);
  // Twice what each `loss` is above that of μ = y.
  void (*deviances)(const double *eta, const double *y, const double *loss, size_t rows,
                    double *out);

  // What `loss` lacks of the negative log-likelihood, for one trial or one count.
  double (*constant)(double y);
  lw_likelihoods (*likelihoods)(const double *eta, const double *y, const double *weights,
                                const double *deviances, size_t count);
} lw_family;

extern const lw_family LW_BINOMIAL, LW_POISSON;

#endif
