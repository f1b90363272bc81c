// Writes terms back as the text of a formula.
#ifndef LW_SPELLING_H
#define LW_SPELLING_H

#include "formula/terms.h"
#include "formula/writer.h"

// As a term of its own: a + b would be two terms, so it is I(a + b).
void lw_write_variable(lw_writer *writer, const lw_frame *frame, size_t variable);
void lw_write_part(lw_writer *writer, const lw_frame *frame, const lw_part *part);

// a + b + a:b. Unless it is `bare`, it has the parentheses that make it one operand.
lw_text lw_spell_terms(const lw_frame *frame, const lw_terms *terms, bool bare);

#endif
