// A model's slope f′ in one predictor. Solving for x needs it, and so do errors in x.
#ifndef LW_CALCULUS_H
#define LW_CALCULUS_H

#include "models/model.h"
#include "solve/marquardt.h"

// All on the conditioned scale of the response and the coefficients, and for a unit of the column.
typedef struct lw_x_slopes {
  size_t column;                // operations: the predictor,
  size_t own;                   // one that the kind keeps,
  size_t *mixed;                // and the slope of f′ in each coefficient
  double values[LW_BLOCK_ROWS]; // f′ in the current block
  double sigmas[LW_BLOCK_ROWS]; // of x, if the rows have them
} lw_x_slopes;

struct lw_calculus {
  // Writes `own` and `mixed` into the program.
  void (*derive)(lw_model *model, lw_x_slopes *slopes);
  // Runs them on the frame's block, and fills `values`.
  void (*run)(lw_model *model, lw_x_slopes *slopes);
  // Gives the solver its bounds, and `point` the parameters and the scales of the kind's `slopes`.
  void (*lend)(const lw_model *model, const double *settings, lw_marquardt *solver,
               lw_point *point);
  // Takes such parameters back.
  bool (*adopt)(lw_model *model, const double *parameters);
};

// Both set `x_slopes`, before the model is opened. `column` is in the schema.
bool lw_derive_in_x(lw_model *model, size_t column);
// From then on a row's weight is 1/(σ² + f′²·σx²), at the coefficients of the moment.
bool lw_allow_for_x_errors(lw_model *model);

#endif
