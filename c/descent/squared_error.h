// The mean squared error and its gradient:
//
//   MSE(w) = ‖Dw − y‖² / n,     ∇MSE(w) = (2/n)·Dᵀ(Dw − y)
//
// Neither needs the rows. With D = QR, A = R / √n and z = Qᵀy / √n,
//
//   MSE(w) = ‖Aw − z‖² + least,     ∇MSE(w) = 2·Aᵀ(Aw − z),
//
// and A has only as many rows as there are weights. They are rotated to be orthogonal, so each is
// an axis of the elliptical contours: an eigenvector of the Hessian 2·AᵀA, with eigenvalue
// 2·‖row‖².
#ifndef LW_SQUARED_ERROR_H
#define LW_SQUARED_ERROR_H

#include "descent/loss.h"

extern const lw_loss_kind lw_squared_error;

// The loss's summary is the rows of A, each `width` long, and then z.
static inline size_t lw_squared_error_length(size_t size) {
  return lw_loss_length(size) + size * (lw_padded(size) + 1);
}

static inline double *lw_axis(const lw_loss *loss, size_t i) {
  return loss->summary + i * loss->width;
}

static inline double *lw_targets(const lw_loss *loss) {
  return lw_axis(loss, loss->size);
}

// Once A and z are filled in: rotates them, and sets the steepest and the flattest curvature.
void lw_find_axes(const lw_loss *loss);

#endif
