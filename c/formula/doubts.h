// Places in a formula that people mean in different ways, such as x*x, and how to spell each way.
//
// Binding notes a doubt and goes on. At its end the formula is refused, with one choice for each
// way of meaning it, in which every doubt is respelled. The same edits bring a formula that was
// stored by version 1 up to date.
#ifndef LW_DOUBTS_H
#define LW_DOUBTS_H

#include "base/failure.h"
#include "formula/syntax.h"
#include "formula/writer.h"

typedef enum {
  LW_AS_ALGEBRA, // as school algebra and Desmos have it. A doubt falls back on this one
  LW_AS_R,
  LW_AS_OTHER,
  LW_AS_VERSION_1, // never offered as a choice
  LW_MEANINGS,
} lw_meaning;

enum { LW_MOST_CHOICES = LW_AS_VERSION_1 };

// Puts `text` in place of `span`, a part of the formula. One that lies inside another is dropped.
typedef struct {
  lw_text span, text;
} lw_edit;

typedef struct lw_doubt {
  const char *id; // of its message; null if it only completes another doubt's edits
  lw_text text;
  size_t position;
  lw_edit edits[LW_MEANINGS]; // zeroed where there is no such meaning
} lw_doubt;

static inline lw_doubt lw_doubt_about(const lw_node *node, const char *id) {
  return (lw_doubt){.id = id, .text = node->source, .position = node->position};
}

void lw_add_doubt(lw_formula_text *formula, lw_doubt doubt);

// The formula with every doubt settled in one way.
lw_text lw_respell(const lw_formula_text *formula, lw_meaning meaning);

// Fails if there is a doubt. The message is the first one's, with the values `text` and
// `spellings`.
bool lw_refuse_doubts(const lw_formula_text *formula);

// The same, with one more value for the message.
bool lw_refuse_doubts_with(const lw_formula_text *formula, lw_entry value);

#endif
