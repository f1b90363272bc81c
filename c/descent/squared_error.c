#include "descent/squared_error.h"

#include "descent/quadratic.h"
#include "leastwise.h"

static double excess(const lw_loss *loss, const double *weights, double *gradient) {
  double offsets[LW_MAX_TERMS], squares = 0;
  for (size_t i = 0; i < loss->size; i++) {
    offsets[i] = lw_axis_offset(loss, i, weights);
    squares += offsets[i] * offsets[i];
  }
  for (size_t j = 0; j < loss->size; j += 4) {
    lw_pair first = {0}, second = {0};
    for (size_t i = 0; i < loss->size; i++) {
      first += offsets[i] * lw_load(lw_axis(loss, i) + j);
      second += offsets[i] * lw_load(lw_axis(loss, i) + j + 2);
    }
    lw_store(gradient + j, first + first);
    lw_store(gradient + j + 2, second + second);
  }
  return squares;
}

static double row_slope(double prediction, double response) {
  return 2 * (prediction - response);
}

static double steepest_ahead(const lw_loss *loss, const double *weights) {
  (void)weights;
  return loss->facts->steepest;
}

const lw_loss_kind lw_squared_error = {.excess = excess,
                                       .row_slope = row_slope,
                                       .steepest_ahead = steepest_ahead,
                                       .has_bounded_curvature = true};
