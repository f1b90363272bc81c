// The mean squared error and its gradient:
//
//   MSE(w) = ‖Dw − y‖² / n,     ∇MSE(w) = (2/n)·Dᵀ(Dw − y)
//
// Neither needs the rows. With D = QR, A = R / √n and z = Qᵀy / √n,
//
//   MSE(w) = ‖Aw − z‖² + least,     ∇MSE(w) = 2·Aᵀ(Aw − z),
//
// so it is exactly the quadratic of quadratic.h, and stays one with a ridge penalty.
#ifndef LW_SQUARED_ERROR_H
#define LW_SQUARED_ERROR_H

#include "descent/loss.h"

extern const lw_loss_kind lw_squared_error;

#endif
