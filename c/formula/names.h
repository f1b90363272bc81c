// Finds the column that a name means.
#ifndef LW_NAMES_H
#define LW_NAMES_H

#include "formula/syntax.h"

#define LW_NONE SIZE_MAX

// The columns of a table, without their values.
typedef struct {
  const lw_text *names;
  const uint8_t *is_category;
  size_t count;
} lw_schema;

// The column with exactly this name, or LW_NONE.
size_t lw_exact_column(const lw_schema *schema, lw_text name);

// The same, or else the one column that differs only in letter case.
size_t lw_find_column(const lw_schema *schema, lw_text name);

// About how many letters must change to make the name the column's, case aside.
size_t lw_name_remoteness(lw_text name, lw_text column);

// Makes a name a column or a constant. Any other is a parameter in a curve, and else stays a name.
// x² becomes a power, unless a column has that name.
void lw_bind_name(const lw_schema *schema, lw_node *node, bool in_curve);

// The same for all names under `root`, outside a curve.
void lw_bind_names(const lw_schema *schema, lw_node *root);

// Whether there is a column under a bound node: any, or this one.
bool lw_uses_column(const lw_node *root);
bool lw_has_column(const lw_node *root, size_t column);

// Fails with the message `id`, and offers the nearest columns in place of the name. Returns false.
bool lw_fail_unknown_column(const lw_schema *schema, const lw_node *node, const char *id);

// Marks the column of the error that follows.
static inline lw_job *lw_about(lw_job *job, lw_text column) {
  if (!lw_failed(job)) job->error_column = column;
  return job;
}

#endif
