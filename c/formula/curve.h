// A formula whose right side is arithmetic on columns and parameters, with its derivatives.
#ifndef LW_CURVE_H
#define LW_CURVE_H

#include "formula/frame.h"

typedef struct {
  lw_program *program;
  size_t op, count;
  size_t parameters[LW_MAX_PARAMETERS], slopes[LW_MAX_PARAMETERS]; // operations
  // A bit for each parameter of a set in which the curve is linear, so least squares can solve it.
  uint32_t linear;
  uint32_t fixed;                           // those that the fit may not change
  lw_column columns[LW_MAX_PARAMETERS + 1]; // room for a block of slopes, and of residuals
} lw_curve;

// The operation for the right side, with unknown names as parameters; LW_NONE with the job failed.
size_t lw_compile_curve(lw_frame *frame, lw_node *right);

bool lw_bind_curve(lw_curve *curve, lw_frame *frame, lw_node *right);

// Makes these parameters count as numbers, which may make others linear. Before the frame is open.
void lw_fix_parameters(lw_curve *curve, uint32_t fixed);

// The frame must be open.
bool lw_curve_allocate(lw_curve *curve);

// Reports the names of those that were last compiled, if any, as `parameters`.
void lw_report_parameters(const lw_program *program);

// Whether a formula that might be either is meant as a curve: it has two unknown names or more, and
// no summand without one. A linear formula with a slip in it is not like that.
bool lw_looks_like_curve(const lw_schema *schema, const lw_node *right);

// The curve on the block that the program's columns hold. Also runs the slopes in `purposes`.
const double *lw_curve_values(lw_curve *curve, const double *parameters, unsigned purposes,
                              size_t rows);

// Copies the slopes in parameter j, once they have been run, to columns[j].
double *lw_curve_slopes(lw_curve *curve, size_t j, size_t count);

static inline bool lw_is_linear(const lw_curve *curve, size_t j) {
  return curve->linear >> j & 1;
}

#endif
