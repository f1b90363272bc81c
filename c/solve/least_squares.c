// Least squares. The coefficients w that make ‖Dw − y‖² least solve the normal equations:
//
//   w = (DᵀD)⁻¹Dᵀy,     or with row weights W,  w = (DᵀWD)⁻¹DᵀWy
//
// That is the first function here. The rest keeps rounding from spoiling it, as in Björck,
// "Numerical Methods for Least Squares Problems" (1996), sections 2.2 and 2.9:
//
// 1. Factorise the Gram matrix DᵀD and solve. In doubles it is quick but squares the condition
//    number, so it may have to be preconditioned, or summed again in double-double.
// 2. Estimate how far the Gram matrix's rounding can move each coefficient in the data's units.
// 3. Read the rows again for the residuals r. If a coefficient may have too few digits, do so in
//    as high a precision as that takes, add (DᵀD)⁻¹Dᵀr to w, and repeat until it has enough.
#include "solve/least_squares.h"

#include <math.h>

#include "numeric/split.h"

// w = (DᵀD)⁻¹Dᵀy. With DᵀD = LLᵀ no inverse is needed: solve Lz = Dᵀy, and then Lᵀw = z.
static void solve_normal_equations(const lw_factor *factor, const lw_dd *moments, lw_dd *z,
                                   lw_dd *w) {
  memcpy(z, moments, factor->size * sizeof *z);
  lw_solve_lower(factor, z, factor->size);
  memcpy(w, z, factor->size * sizeof *w);
  lw_solve_upper(factor, w, factor->size);
}

// The factor of a Gram matrix in doubles is off by up to about 5e-16 times its inflation. That will
// do for solving, which is refined; standard errors and leverages are not, and need nine digits.
static const double MAX_INFLATION_UNREFINED = 5e5;
static const double MAX_INFLATION_IN_DOUBLES = 4e6, MAX_INFLATION_PRECONDITIONED = 1e13;
// The relative error allowed in each coefficient. Work in double-double aims at the last bit.
static const double TOLERANCE = 1e-13, PRECISE_TOLERANCE = 1e-16;
enum { MAX_PASSES = 10 };

bool lw_needs_precise_gram(const lw_factor *factor) {
  return factor->rank < factor->size || !(factor->inflation < MAX_INFLATION_IN_DOUBLES);
}

bool lw_needs_preconditioning(const lw_factor *factor) {
  return factor->rank < factor->size || !(factor->inflation < MAX_INFLATION_UNREFINED);
}

bool lw_is_past_preconditioning(const lw_factor *factor) {
  return factor->rank < factor->size || !(factor->inflation < MAX_INFLATION_PRECONDITIONED);
}

// Whether the plain coefficients can bear errors of factor·errors[j].
static bool tolerates(const lw_least_squares *solver, double factor, const double *errors) {
  memcpy(solver->work, solver->coefficients, solver->factor->size * sizeof(lw_dd));
  lw_to_plain_model(solver->basis, solver->work);
  for (size_t j = 0; j < solver->factor->size; j++) {
    if (!(factor * errors[j] <= solver->tolerance * fabs(solver->work[j].high))) return false;
  }
  return true;
}

static bool is_accurate(const lw_least_squares *solver) {
  return solver->error * sqrt(solver->factor->inflation) <= LW_DD_ERROR ||
         tolerates(solver, solver->error, solver->sensitivity);
}

// `unexplained` is the residuals' share of the sums that cancel in them, squared. The residuals of
// a close fit need more than doubles to keep twelve digits.
static lw_precision choose_precision(lw_least_squares *solver, double unexplained, double spread) {
  if (unexplained < 1e-13 * spread) return LW_DOUBLE_DOUBLE;
  if (unexplained >= 1e-8 && is_accurate(solver)) return LW_DOUBLE;
  // Refinement rounds the residuals r, and then DᵀWr in proportion to r.
  lw_add_sensitivity(solver, NULL, solver->split_floor);
  for (size_t j = 0; j < solver->factor->size; j++) {
    solver->split_floor[j] += sqrt(unexplained) * solver->sensitivity[j];
    solver->split_floor[j] *= LW_SPLIT_ERROR * spread;
  }
  return tolerates(solver, 1, solver->split_floor) ? LW_SPLIT : LW_DOUBLE_DOUBLE;
}

bool lw_least_squares_start(lw_job *job, lw_least_squares *solver, const lw_factor *factor,
                            const lw_basis *basis, const lw_dd *gram, lw_gram_kind kind,
                            double spread) {
  size_t size = factor->size;
  bool precise_gram = kind == LW_GRAM_PRECISE;
  *solver = (lw_least_squares){.factor = factor,
                               .basis = basis,
                               .coefficients = LW_NEW(job, lw_dd, size),
                               .projection = LW_NEW(job, lw_dd, size),
                               .gradient = LW_NEW(job, lw_dd, size),
                               .work = LW_NEW(job, lw_dd, size),
                               .sensitivity = LW_NEW(job, double, size),
                               .split_floor = LW_NEW(job, double, size),
                               .error = precise_gram ? LW_DD_ERROR : LW_DOUBLE_ERROR,
                               .tolerance = precise_gram ? PRECISE_TOLERANCE : TOLERANCE};
  if (lw_failed(job)) return false;
  const lw_dd *response = gram + lw_triangle(size);
  solve_normal_equations(factor, response, solver->projection, solver->coefficients);

  double squares = response[size].high;
  for (size_t j = 0; j < size; j++) {
    squares +=
        solver->coefficients[j].high * solver->coefficients[j].high * gram[lw_packed(j, j)].high;
  }
  solver->magnitude = sqrt(squares);
  double growth = kind == LW_GRAM_PRECONDITIONED
                      ? fmax(sqrt(factor->inflation), MAX_INFLATION_IN_DOUBLES)
                      : factor->inflation;
  solver->contraction = fmin(0.5, 8 * solver->error * growth);
  lw_add_sensitivity(solver, gram, solver->sensitivity);

  double explained = lw_dd_dot(solver->projection, solver->projection, size).high;
  double unexplained = squares > 0 ? (response[size].high - explained) / squares : 0;
  solver->precision =
      precise_gram ? LW_DOUBLE_DOUBLE : choose_precision(solver, unexplained, spread);
  return true;
}

// If the rows lie exactly on the model, its coefficients end where their rounding begins, and the
// next pass finds residuals of exactly 0. If they do not, that pass puts these digits back.
static void drop_last_digits(lw_least_squares *solver) {
  double rounding = LW_DD_RESOLUTION * solver->magnitude;
  for (lw_dd *w = solver->coefficients; w < solver->coefficients + solver->factor->size; w++) {
    if (fabs(w->low) <= rounding) w->low = 0;
    if (fabs(w->high) <= rounding) w->high = 0;
  }
}

bool lw_least_squares_refine(lw_least_squares *solver, lw_error_sums *errors) {
  if (solver->precision == LW_DOUBLE) return false;
  size_t size = solver->factor->size;
  lw_dd *correction = solver->gradient;
  lw_solve_lower(solver->factor, correction, size);
  lw_dd gain = lw_dd_dot(correction, correction, size);
  lw_solve_upper(solver->factor, correction, size);
  lw_dd_add_multiple(solver->coefficients, lw_dd_of(1), correction, size);
  memset(solver->gradient, 0, size * sizeof(lw_dd));
  solver->error *= solver->contraction;
  // A coefficient may have turned out far smaller than it seemed.
  if (solver->precision == LW_SPLIT && !tolerates(solver, 1, solver->split_floor)) {
    solver->precision = LW_DOUBLE_DOUBLE;
    solver->error = LW_DOUBLE_ERROR;
    return true;
  }

  // The residuals were those of the coefficients before this correction.
  double norm = sqrt(errors->squared.high);
  bool nearly_exact = norm <= LW_DD_RESOLUTION * solver->magnitude;
  // One huge row must not make the errors of all the others pass for rounding. Their squares may
  // even be too small for a double.
  bool exact = solver->is_exact =
      nearly_exact && fmax(norm, errors->absolute.high) <= LW_IMMATERIAL * solver->typical;
  if (nearly_exact && !exact && solver->passes == 0) {
    drop_last_digits(solver);
    solver->passes++;
    return true;
  }
  bool current = exact || (!nearly_exact && gain.high <= 1e-18 * errors->squared.high);
  solver->misfit = exact ? 0 : norm / solver->magnitude;
  if (exact) *errors = (lw_error_sums){{0, 0}, {0, 0}};
  return ++solver->passes < MAX_PASSES && !(current && is_accurate(solver));
}
