// Scales a model's columns for a descent, and writes its penalty in terms of the scaled weights.
#ifndef LW_SCALING_H
#define LW_SCALING_H

#include "descent/loss.h"
#include "models/model.h"

// A column on plain powers, in the basis's units, is scaled as (column − centre) / spread.
typedef struct {
  lw_range range;
  lw_dd centre;
  double spread, deviation;
  bool from_variables; // it is a power of scaled variables instead
} lw_column_scaling;

typedef struct {
  lw_model *model; // it holds the exact fit
  lw_scaling scaling;
  lw_loss loss;
  lw_column_scaling *columns;
  size_t *linear; // for each variable, the column that is its first power, or LW_NONE
  lw_dd *deltas;  // for each variable, from its conditioned centre to its mean
  lw_dd *work;    // one for each column

  double *penalty_targets; // Pw at the exact fit: its squares sum to the penalty there
} lw_scaler;

bool lw_scaler_create(lw_scaler *self, lw_model *model, lw_scaling scaling, lw_loss loss);
// For each block of a pass, once its design is formed. It overwrites the model's `values`.
void lw_scaler_add_block(lw_scaler *self);
// Sets the loss's columns and penalty, given the unweighted Gram matrix of the design.
void lw_scaler_finish(lw_scaler *self, const lw_dd *gram);

// Reports the finished `loss`, of this length, with its `theory` and `scales`.
bool lw_report_landscape(const lw_scaler *self, size_t length);

#endif
