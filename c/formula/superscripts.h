// Powers written as x² or x⁻¹. Such characters are letters of a name, since a column may be `m²`.
#ifndef LW_SUPERSCRIPTS_H
#define LW_SUPERSCRIPTS_H

#include "formula/syntax.h"

// The name without the superscripts that it ends in. It is empty if the name is nothing else.
lw_text lw_without_superscript(lw_text name);

// The exponent that `superscript` writes, which ends at `end`. Null with the job failed.
lw_node *lw_exponent_node(lw_formula_text *formula, lw_text superscript, size_t end);

// Turns a name such as x² into a power of the name x, and returns whether it did.
bool lw_split_superscript(lw_node *name);

#endif
