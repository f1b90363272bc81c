#include "solve/box.h"

#include <math.h>

void lw_factorise_holding(const lw_equations *equations, uint32_t held) {
  size_t count = equations->factor->size;
  const lw_dd *matrix = equations->matrix;
  if (held) {
    for (size_t i = 0, entry = 0; i < count; i++) {
      for (size_t j = 0; j <= i; j++, entry++) {
        bool is_held = lw_has_bit(held, i) || lw_has_bit(held, j);
        equations->work[entry] = is_held ? lw_dd_of(0) : matrix[entry];
      }
    }
    matrix = equations->work;
  }
  double noise[LW_MAX_PARAMETERS];
  for (size_t j = 0; j < count; j++)
    noise[j] = equations->noise * sqrt(matrix[lw_packed(j, j)].high);
  lw_factorise(equations->factor, matrix, noise, count);
}

// left = pull − matrix·step
static void find_pull_left(const lw_equations *equations, const lw_dd *step, lw_dd *left) {
  size_t count = equations->factor->size;
  for (size_t i = 0; i < count; i++) {
    left[i] = equations->pull[i];
    for (size_t j = 0; j < count; j++)
      left[i] =
          lw_dd_subtract(left[i], lw_dd_multiply(equations->matrix[lw_packed(i, j)], step[j]));
  }
}

// Adds as much of `change` as the box allows. Returns the bit of the parameter that stopped it.
static uint32_t go_to_first_bound(const lw_box *box, const lw_dd *change, size_t count,
                                  lw_dd *step) {
  double share = 1, met_bound = 0;
  size_t met = count;
  for (size_t j = 0; j < count; j++) {
    if (change[j].high == 0) continue;
    double bound = change[j].high > 0 ? box->upper[j] : box->lower[j];
    double allowed = fmax(0, (bound - step[j].high) / change[j].high);
    if (allowed >= share) continue;
    share = allowed;
    met = j;
    met_bound = bound;
  }
  lw_dd_add_multiple(step, lw_dd_of(share), change, count);
  if (met == count) return 0;
  step[met] = lw_dd_of(met_bound);
  return UINT32_C(1) << met;
}

static uint32_t first_pulled_inwards(const lw_box *box, uint32_t at_bounds, const lw_dd *step,
                                     const lw_dd *left, size_t count) {
  for (size_t j = 0; j < count; j++) {
    double inwards = step[j].high == box->lower[j] ? left[j].high : -left[j].high;
    if (lw_has_bit(at_bounds, j) && inwards > 0) return UINT32_C(1) << j;
  }
  return 0;
}

double lw_step_in_box(const lw_equations *equations, const lw_box *box, uint32_t held,
                      lw_dd *step) {
  size_t count = equations->factor->size;
  lw_dd left[LW_MAX_PARAMETERS], change[LW_MAX_PARAMETERS];
  memset(step, 0, count * sizeof *step);
  memcpy(left, equations->pull, count * sizeof *left);
  uint32_t at_bounds = 0;
  // Rounding could free and hold one parameter for ever.
  for (size_t round = 0; round < 4 * count; round++) {
    lw_factorise_holding(equations, held | at_bounds);
    memcpy(change, left, count * sizeof *change);
    lw_solve(equations->factor, change);
    uint32_t met = go_to_first_bound(box, change, count, step);
    find_pull_left(equations, step, left);
    uint32_t changed = met ? met : first_pulled_inwards(box, at_bounds, step, left, count);
    if (!changed) break;
    at_bounds ^= changed;
  }
  return lw_dd_add(lw_dd_dot(step, equations->pull, count), lw_dd_dot(step, left, count)).high;
}
