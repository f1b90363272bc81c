// Levenberg-Marquardt as a trust region: Moré, "The Levenberg-Marquardt algorithm: implementation
// and theory" (1978). The caller evaluates the curve, so the rows can be anywhere.
//
// 1. From the Gram matrix of [J r], take the step that lowers the linearised sum of squares most
//    within the region. Parameters that enter linearly are not held to it.
// 2. If the sum falls by less than promised, first solve again for those linear parameters, as in
//    Golub and Pereyra's variable projection (1973); that follows the bends of a narrow minimum.
// 3. Keep the step if the sum fell, and widen or narrow the region by how well it was foretold.
// 4. Once the fall is below the rounding of the sum, take Gauss-Newton steps while they shrink.
//
// Where the parameters have bounds, each step is the best that stays within them.
#ifndef LW_MARQUARDT_H
#define LW_MARQUARDT_H

#include "solve/box.h"

typedef enum {
  LW_EVALUATE, // fill `trial`, and call lw_marquardt_advance
  LW_CONVERGED,
  LW_UNDEFINED_AT_START,
  LW_STALLED, // no step, however short, lowers the sum, and yet the slope is not 0
  LW_OUT_OF_STEPS,
} lw_marquardt_status;

// The curve at one set of parameters. Column j of J is stored divided by scales[j].
typedef struct {
  double parameters[LW_MAX_PARAMETERS], scales[LW_MAX_PARAMETERS];
  lw_dd *gram; // of [J r]
} lw_point;

typedef struct {
  size_t count;
  uint32_t linear;
  lw_box box;
  uint32_t fixed, bounded; // a bit for each parameter with equal bounds, and with any other
  uint32_t held;           // those that `factor` leaves out
  double response_norm;
  double tolerance; // it has converged when a full step would gain no more than this share
  int evaluation_limit;

  lw_marquardt_status status;
  int evaluations;
  bool precise; // the Gram matrix must be summed in double-double
  lw_point current, trial;

  bool started, projected, polishing;
  double gain, promised; // of a Gauss-Newton step from `current`, and of the step being tried
  double radius, length, damping;
  double metric[LW_MAX_PARAMETERS]; // the region is ‖metric·step‖ ≤ radius
  lw_dd *system, *work;
  lw_factor factor;
} lw_marquardt;

bool lw_marquardt_create(lw_job *job, lw_marquardt *solver, size_t count);
// Each has a number for each parameter; NaN where there is no bound.
void lw_marquardt_bound(lw_marquardt *solver, const double *lower, const double *upper);
// Moves each parameter that is out of bounds to the nearer one.
void lw_marquardt_clamp(const lw_marquardt *solver, double *parameters);
void lw_marquardt_start(lw_marquardt *solver, const double *parameters);
void lw_marquardt_advance(lw_marquardt *solver);

static inline double lw_sum_of_squares(const lw_marquardt *solver, const lw_point *point) {
  return point->gram[lw_packed(solver->count, solver->count)].high;
}

// Moves the parameters in `chosen` to their least-squares values, as the point's Gram matrix has
// them. Returns the sum of squares that this foretells; infinity if the point is undefined.
double lw_solve_linear_parameters(lw_marquardt *solver, lw_point *point, uint32_t chosen);

// Factorises JᵀJ at `current` into `factor`. Fixed parameters are held. So are those on a bound, if
// the data would not determine the rest without that. Returns whether it determines them all.
bool lw_marquardt_factorise(lw_marquardt *solver);

#endif
