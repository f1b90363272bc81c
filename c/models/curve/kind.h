// A curve predicts any expression of columns and parameters.
#ifndef LW_CURVE_KIND_H
#define LW_CURVE_KIND_H

#include "formula/curve.h"
#include "models/model.h"

static inline lw_curve *lw_curve_of(const lw_model *model) {
  return model->own;
}

// The settings of a curve's fit are each parameter's starting value, then their lower bounds, then
// their upper ones, with NaN for none. A parameter with equal bounds is fixed.
bool lw_curve_fit_start(lw_job *job, size_t row_count, lw_weighting weighting,
                        const double *settings);

extern const lw_calculus LW_CURVE_CALCULUS;

#endif
