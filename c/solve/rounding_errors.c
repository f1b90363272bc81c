// How far rounding moves a least-squares solution, and so which of its numbers are really 0.
//
// Rounding puts an error of about ε·‖column j‖·magnitude into normal equation j. Solving for a few
// random such errors shows their effect: Kenney and Laub, "Small-sample statistical condition
// estimates for general matrix functions" (1994).
#include <math.h>

#include "numeric/random.h"
#include "solve/least_squares.h"

enum { PROBES = 3 };

// With mean 0 and variance 1.
static double probe_entry(lw_random *random) {
  return sqrt(12) * (lw_random_uniform(random) - 0.5);
}

// Leaves in `work` what one random error does to the conditioned coefficients.
static void probe(const lw_least_squares *solver, const lw_dd *gram, lw_random *random) {
  size_t size = solver->factor->size;
  for (size_t j = 0; j < size; j++) {
    double norm = gram ? sqrt(gram[lw_packed(j, j)].high) : 1;
    solver->work[j] = lw_dd_of(probe_entry(random) * norm * solver->magnitude);
  }
  if (gram) lw_solve_lower(solver->factor, solver->work, size);
  lw_solve_upper(solver->factor, solver->work, size);
}

static void add_sizes(const lw_least_squares *solver, double *sums) {
  for (size_t j = 0; j < solver->factor->size; j++) sums[j] += fabs(solver->work[j].high) / PROBES;
}

void lw_add_sensitivity(const lw_least_squares *solver, const lw_dd *gram, double *sums) {
  lw_random random = {0};
  for (int i = 0; i < PROBES; i++) {
    probe(solver, gram, &random);
    lw_to_plain(solver->basis, solver->work);
    add_sizes(solver, sums);
  }
}

// Refinement leaves an error in proportion to κ + κ²·misfit, where a sensitivity goes with κ².
static double after_refinement(const lw_least_squares *solver, double sensitivity) {
  return (solver->misfit + 1 / sqrt(solver->factor->inflation)) * sensitivity;
}

// Far from the origin, the rounding in a high power that is really 0 would swamp the lower powers'
// plain coefficients. So it is taken out first, and its part in their sensitivity with it.
static void clear_conditioned(lw_least_squares *solver, const lw_dd *gram, double *sensitivity) {
  size_t size = solver->factor->size;
  bool any = false;
  for (size_t j = 0; j < size; j++)
    any |= fabs(solver->coefficients[j].high) <= LW_IMMATERIAL * solver->typical;
  if (!any) return;
  lw_random random = {0};
  for (int i = 0; i < PROBES; i++) {
    probe(solver, gram, &random);
    add_sizes(solver, sensitivity);
  }
  for (size_t j = 0; j < size; j++) {
    double rounding = LW_DD_RESOLUTION * after_refinement(solver, sensitivity[j]);
    if (fabs(solver->coefficients[j].high) <= fmin(rounding, LW_IMMATERIAL * solver->typical))
      solver->coefficients[j] = lw_dd_of(0);
  }
  memset(solver->sensitivity, 0, size * sizeof(double));
  for (int i = 0; i < PROBES; i++) {
    probe(solver, gram, &random);
    for (size_t j = 1; j < size; j++) {
      if (solver->coefficients[j].high == 0) solver->work[j] = lw_dd_of(0);
    }
    lw_to_plain(solver->basis, solver->work);
    add_sizes(solver, solver->sensitivity);
  }
}

// The most that plain term j adds to a fitted value, over the size of an ordinary response.
// Conditioned columns are below 1.
static double contribution(const lw_least_squares *solver, size_t j, lw_dd coefficient) {
  const lw_basis *basis = solver->basis;
  memset(solver->work, 0, basis->size * sizeof(lw_dd));
  solver->work[j] = coefficient;
  lw_shift(basis, basis->offsets, 1, solver->work);
  double most = 0;
  for (size_t k = 0; k < basis->size; k++) most += fabs(solver->work[k].high);
  return most / (solver->typical + fabs(basis->response_offset));
}

bool lw_finish_coefficients(lw_least_squares *solver, const lw_dd *gram, lw_dd *plain,
                            double *work) {
  size_t size = solver->factor->size;
  // Past this, rounding cannot be told from the coefficients at all, and the model says so.
  bool is_resolved = solver->factor->inflation < 1e20, has_digits = true;
  if (is_resolved) clear_conditioned(solver, gram, work);
  memcpy(plain, solver->coefficients, size * sizeof *plain);
  lw_to_plain_model(solver->basis, plain);
  // An exact fit has been checked at the size of an ordinary row, however large the largest is.
  double error =
      LW_DD_ERROR * (solver->is_exact ? fmin(1, 1e6 * solver->typical / solver->magnitude) : 1);
  for (size_t j = 0; j < size; j++) {
    double sensitivity = after_refinement(solver, solver->sensitivity[j]),
           value = fabs(plain[j].high);
    bool may_be_zero = value <= LW_DD_RESOLUTION * sensitivity;
    bool is_doubtful = error * sensitivity > 1e-11 * value;
    if (value == 0 || !(may_be_zero || is_doubtful)) continue;
    double effect = contribution(solver, j, plain[j]);
    if (is_resolved && may_be_zero && effect <= LW_IMMATERIAL) plain[j] = lw_dd_of(0);
    // A term that only follows the rounding of the response has no digits to lose.
    has_digits &= !is_doubtful || effect <= 50 * LW_DOUBLE_ERROR;
  }
  return has_digits;
}

// The length of column k: that of its row in the factor.
static double column_norm(const lw_factor *factor, size_t k) {
  return sqrt(lw_dd_dot(lw_factor_row(factor, k), lw_factor_row(factor, k), k + 1).high);
}

bool lw_explain_redundant(const lw_factor *factor, const lw_basis *basis, size_t j,
                          const double *noise, lw_dd *coefficients, lw_dd *work) {
  lw_null_vector(factor, j, coefficients);
  double uncertainty = 0;
  for (size_t k = 0; k <= j; k++) uncertainty += fabs(coefficients[k].high) * noise[k];
  if (basis->null_vectors[j])
    memcpy(coefficients, basis->null_vectors[j], j * sizeof *coefficients);
  else
    lw_to_plain(basis, coefficients);
  lw_random random = {0};
  double lost = 0;
  for (int i = 0; i < PROBES; i++) {
    for (size_t k = 0; k < factor->size; k++) {
      work[k] = lw_dd_of(k < j ? 10 * uncertainty * probe_entry(&random) : 0);
    }
    lw_solve_upper(factor, work, j);
    lw_to_plain(basis, work);
    for (size_t k = 0; k < j; k++) {
      if (fabs(coefficients[k].high) > fabs(work[k].high)) continue;
      lost = fmax(lost, fabs(coefficients[k].high) * column_norm(factor, k));
      coefficients[k] = lw_dd_of(0);
    }
  }
  for (size_t k = 0; k < j; k++) coefficients[k] = lw_dd_negate(coefficients[k]);
  return lost <= 1e-3 * column_norm(factor, j) || column_norm(factor, j) <= noise[j];
}
