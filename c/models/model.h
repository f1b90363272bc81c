// A formula bound to a table and, once it is fitted or loaded, its numbers.
#ifndef LW_MODEL_H
#define LW_MODEL_H

#include "formula/curve.h"
#include "formula/design.h"
#include "stats/metrics.h"

typedef struct {
  lw_job *job;
  lw_schema schema;
  lw_syntax syntax;
  lw_frame frame;
  lw_terms terms;
  lw_design design; // of a curve: only its response, and a basis that scales its slopes
  lw_curve *curve;  // null for a linear model

  size_t count;         // of coefficients
  lw_dd *weights;       // on the design's conditioned columns; these predict
  double *coefficients; // in the data's own units; NaN if redundant
  lw_factor factor;     // of the design's Gram matrix; size 0 if it was not loaded
  lw_totals totals;

  lw_column values; // of the current block: fitted values or residuals, on the conditioned scale
  void *task;       // the state of the work under way
  struct lw_measurement *measurement;
} lw_model;

static inline lw_model *lw_model_of(const lw_job *job) {
  return job->state;
}

static inline const lw_conditioning *lw_response(const lw_model *model) {
  return &model->design.variables[model->terms.response];
}

// Creates the design and room for the coefficients. Needs the categories' levels.
bool lw_model_lay_out(lw_model *model);

// Prepares a loaded model for passes over rows.
bool lw_model_open(lw_model *model, size_t row_count, bool weighted, size_t output_columns);

// These form the design for the frame's current block, and fill `values`.
void lw_model_fit_block(lw_model *model);
void lw_model_residual_block(lw_model *model, bool precise);

// The rows of D for the block that was last fitted; for a curve, its slopes in each parameter.
lw_matrix_block lw_model_block(lw_model *model);

// Takes `values` from fitted values on the conditioned scale to the response's own.
void lw_model_restore_scale(lw_model *model);

// From `weights` to `coefficients`, by way of the weights on plain powers.
void lw_model_plain_weights(const lw_model *model, lw_dd *plain);
bool lw_model_set_coefficients(lw_model *model, const lw_dd *plain, bool mark_redundant);

// ---- predict.c

bool lw_model_open_to_predict(lw_model *model, size_t row_count, bool lenient,
                              size_t output_columns);
// Fails if `values` is not finite in some row; if `lenient`, makes it NaN there.
bool lw_model_check_values(lw_model *model, bool lenient);
// Loads the rows, and leaves their predictions in `values`.
bool lw_model_predict_block(lw_model *model, const lw_rows *rows);

// ---- measure.c

// A pass that sets `totals` for the current weights, and then calls `done`.
bool lw_model_measure(lw_model *model, bool centred, lw_after_pass *done);

// ---- describe.c

// Reports terms, coefficients, metrics, the response and the variables.
bool lw_report_description(lw_model *model);
// Reports the ranges of the input columns, and the rows left out.
void lw_report_rows_read(const lw_model *model);

// ---- saved.c

// Reports `state` and, if asked, `factor`.
bool lw_report_saved(lw_model *model, bool with_factor);

#endif
