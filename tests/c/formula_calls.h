// The calls that take a formula alone, on the table of scenario.h.
#ifndef LW_FORMULA_CALLS_H
#define LW_FORMULA_CALLS_H

#include "scenario.h"

typedef enum {
  COLUMNS_OF,
  TREE,
  TERMS,
  UPGRADE,
  EXPRESSION_TREE,
  EXPRESSION,
  COLUMN,
  FILTER,
  FORMULA_CALLS
} formula_call;

static inline const lw_entry *call_on_formula(lw_job *job, formula_call call, const lw_text *text,
                                              bool with_parameters) {
  if (!give_levels(job)) return run(job);
  if (call == COLUMNS_OF) lw_formula_columns(job, text, NAMES, COLUMNS);
  if (call == TREE) lw_formula_tree(job, text, NAMES, COLUMNS, with_parameters);
  if (call == TERMS) lw_formula_terms(job, text, NAMES, IS_CATEGORY, COLUMNS);
  if (call == UPGRADE) lw_formula_upgrade(job, text, NAMES, IS_CATEGORY, COLUMNS, with_parameters);
  if (call == EXPRESSION_TREE) lw_expression_tree(job, text, NAMES, COLUMNS);
  if (call >= EXPRESSION) {
    lw_expression_start(job, text, NAMES, IS_CATEGORY, COLUMNS, ROWS,
                        (lw_expression_use)(call - EXPRESSION));
  }
  return run(job);
}

#endif
