// The mean negative log-likelihood of a yes-or-no response or of counts. With η = d·w + offset,
//
//   binomial   log(1 + e^η) − y·η       p = 1 / (1 + e^−η)      ∇ = Dᵀ(p − y) / n
//   Poisson    e^η − y·η + log y!       μ = e^η                 ∇ = Dᵀ(μ − y) / n
//
// No small matrix sums these up, so the loss keeps its rows: each scaled column, then the offsets,
// then the responses, each padded with rows that have no loss.
#ifndef LW_LIKELIHOOD_H
#define LW_LIKELIHOOD_H

#include "descent/loss.h"

extern const lw_loss_kind lw_binomial_loss, lw_poisson_loss;

// A padding row has this offset and the response 0, so its e^η is exactly 0.
static const double LW_PADDING_OFFSET = -1000;

static inline size_t lw_kept_rows(const lw_loss *loss) {
  return lw_padded((size_t)loss->facts->rows);
}

static inline double *lw_kept_column(const lw_loss *loss, size_t j) {
  return loss->rows + j * lw_kept_rows(loss);
}

static inline double *lw_kept_offsets(const lw_loss *loss) {
  return lw_kept_column(loss, loss->size);
}

static inline double *lw_kept_responses(const lw_loss *loss) {
  return lw_kept_column(loss, loss->size + 1);
}

// The η of one row.
double lw_kept_prediction(const lw_loss *loss, size_t row, const double *weights);

// Returns the loss, penalty included, and writes its gradient.
double lw_likelihood_loss(const lw_loss *loss, const double *weights, double *gradient);

#endif
