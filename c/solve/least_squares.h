// Least squares by the normal equations, w = (DᵀD)⁻¹Dᵀy, with iterative refinement.
// least_squares.c gives the steps, and rounding_errors.c judges what they leave.
#ifndef LW_LEAST_SQUARES_H
#define LW_LEAST_SQUARES_H

#include "solve/basis.h"

typedef enum { LW_GRAM_PLAIN, LW_GRAM_PRECONDITIONED, LW_GRAM_PRECISE } lw_gram_kind;

typedef struct {
  const lw_factor *factor;
  const lw_basis *basis;
  lw_dd *coefficients;
  lw_dd *projection; // L⁻¹DᵀWy: y's coordinates along the orthonormalised columns
  lw_dd *gradient;   // DᵀWr, over this pass
  lw_dd *work;
  double *sensitivity; // of each plain coefficient to a relative error in the Gram matrix
  double *split_floor; // the error in each that split precision would leave
  double magnitude;    // of the sums that cancel in a residual
  double misfit;       // the residuals' norm, as a share of `magnitude`
  double typical;      // the size of the response in an ordinary row
  double error, contraction, tolerance;

  int passes;
  bool is_exact;          // the residuals are nothing but rounding
  lw_precision precision; // of this pass; in doubles it only measures
} lw_least_squares;

// Whether a Gram matrix in doubles is too coarse for this factor: to solve with; to give standard
// errors and leverages as well; and even when it was preconditioned.
bool lw_needs_precise_gram(const lw_factor *factor);
bool lw_needs_preconditioning(const lw_factor *factor);
bool lw_is_past_preconditioning(const lw_factor *factor);

// `gram` has the response in the row after the factor's columns. `spread` is lw_design_spread's.
bool lw_least_squares_start(lw_job *job, lw_least_squares *solver, const lw_factor *factor,
                            const lw_basis *basis, const lw_dd *gram, lw_gram_kind kind,
                            double spread);

// Ends a pass, and brings its error sums up to date. Returns whether another is needed.
bool lw_least_squares_refine(lw_least_squares *solver, lw_error_sums *errors);

// ---- rounding_errors.c

// Anything this small beside the sums that made it is the rounding of double-double.
static const double LW_DD_RESOLUTION = 1e-28;
// Anything this small beside an ordinary row's response is far below the response's own rounding.
static const double LW_IMMATERIAL = 1e-20;

// Adds to sums[j] how far a relative error of 1 moves plain coefficient j: an error in the Gram
// matrix or, if `gram` is null, in the residuals.
void lw_add_sensitivity(const lw_least_squares *solver, const lw_dd *gram, double *sums);

// Ends the solution: sets to 0 what is only rounding, and writes the plain coefficients. Returns
// whether each of the others has all its digits.
bool lw_finish_coefficients(lw_least_squares *solver, const lw_dd *gram, lw_dd *plain,
                            double *work);

// For redundant column j: the plain coefficients that make it from earlier columns, less those that
// the columns' `noise` explains. Returns false if noise could explain one that matters.
bool lw_explain_redundant(const lw_factor *factor, const lw_basis *basis, size_t j,
                          const double *noise, lw_dd *coefficients, lw_dd *work);

#endif
