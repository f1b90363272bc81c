#include "formula/doubts.h"

#include <stdlib.h>

// A longer formula is not shown whole on a button.
enum { LONGEST_LABEL = 240 };

void lw_add_doubt(lw_formula_text *formula, lw_doubt doubt) {
  lw_doubt *doubts = lw_grow(formula->job, formula->doubts, &formula->doubt_capacity,
                             formula->doubt_count + 1, sizeof doubt);
  if (!doubts) return;
  formula->doubts = doubts;
  doubts[formula->doubt_count++] = doubt;
}

// In the order of the text. At one place an insertion comes first, and then the longest span.
static int compare_edits(const void *first, const void *second) {
  lw_text a = ((const lw_edit *)first)->span, b = ((const lw_edit *)second)->span;
  if (a.bytes != b.bytes) return a.bytes < b.bytes ? -1 : 1;
  if (a.length == 0 || b.length == 0) return (b.length == 0) - (a.length == 0);
  return (a.length < b.length) - (a.length > b.length);
}

lw_text lw_respell(const lw_formula_text *formula, lw_meaning meaning) {
  lw_edit *edits = LW_NEW(formula->job, lw_edit, formula->doubt_count);
  if (!edits) return formula->text;
  size_t count = 0;
  for (size_t i = 0; i < formula->doubt_count; i++) {
    lw_edit edit = formula->doubts[i].edits[meaning];
    if (!edit.span.bytes && meaning != LW_AS_VERSION_1) {
      edit = formula->doubts[i].edits[LW_AS_ALGEBRA];
    }
    if (edit.span.bytes) edits[count++] = edit;
  }
  qsort(edits, count, sizeof *edits, compare_edits);
  lw_writer writer = {.job = formula->job};
  const char *done = formula->text.bytes;
  for (size_t i = 0; i < count; i++) {
    if (edits[i].span.bytes < done) continue;
    lw_write(&writer, lw_text_between(done, edits[i].span.bytes));
    lw_write(&writer, edits[i].text);
    done = lw_text_end(edits[i].span);
  }
  lw_write(&writer, lw_text_between(done, lw_text_end(formula->text)));
  return lw_written(&writer);
}

// The first in the text that has a message. Of two that start together, the outer is noted later.
static const lw_doubt *first_doubt(const lw_formula_text *formula) {
  const lw_doubt *first = formula->doubts;
  for (const lw_doubt *doubt = first; doubt < formula->doubts + formula->doubt_count; doubt++) {
    if (!first->id || (doubt->id && doubt->position <= first->position)) first = doubt;
  }
  return first;
}

static lw_entry whole_text(const char *name, lw_text text) {
  return (lw_entry){
      .kind = LW_TEXT, .name = name, .data = text.bytes, .length = (uint32_t)text.length};
}

static lw_entry excerpt(lw_job *job, const char *name, lw_text text) {
  lw_text shown = {text.bytes, lw_text_value(name, text).length};
  return whole_text(name, shown.length < text.length ? lw_enclosed(job, "", shown, "…") : text);
}

static lw_entry *add_choice(lw_job *job, lw_entry *entry, lw_text formula, lw_text changed_part) {
  bool whole = formula.length <= LONGEST_LABEL;
  *entry++ = (lw_entry){.kind = LW_OBJECT};
  *entry++ = lw_word_value("id", whole ? "choice.formula" : "choice.part-of-formula");
  *entry++ = whole_text("formula", formula);
  *entry++ = (lw_entry){.kind = LW_OBJECT, .name = "values"};
  *entry++ = whole ? whole_text("text", formula) : excerpt(job, "text", changed_part);
  *entry++ = (lw_entry){.kind = LW_END};
  *entry++ = (lw_entry){.kind = LW_END};
  return entry;
}

bool lw_refuse_doubts_with(const lw_formula_text *formula, lw_entry value) {
  enum { ENTRIES_OF_A_CHOICE = 7, OTHER_ENTRIES = 7 };
  lw_job *job = formula->job;
  lw_text *spellings = LW_NEW(job, lw_text, LW_MEANINGS);
  if (lw_failed(job)) return false;
  const lw_doubt *doubt = first_doubt(formula);
  lw_entry values[OTHER_ENTRIES + ENTRIES_OF_A_CHOICE * LW_MEANINGS], *entry = values;
  size_t count = 0;
  *entry++ = (lw_entry){.kind = LW_LIST, .name = "choices"};
  for (lw_meaning meaning = 0; meaning < LW_AS_VERSION_1; meaning++) {
    if (!doubt->edits[meaning].span.bytes) continue;
    spellings[count] = lw_respell(formula, meaning);
    entry = add_choice(job, entry, spellings[count++], doubt->edits[meaning].text);
  }
  *entry++ = (lw_entry){.kind = LW_END};
  *entry++ = (lw_entry){.kind = LW_OBJECT, .name = "spellings"};
  *entry++ = lw_texts_value("anyOf", spellings, count);
  *entry++ = (lw_entry){.kind = LW_END};
  *entry++ = excerpt(job, "text", doubt->text);
  *entry++ = lw_count_value("count", count);
  *entry++ = value;
  return lw_fail_with(lw_at(job, doubt->position), doubt->id, values, (size_t)(entry - values));
}

bool lw_refuse_doubts(const lw_formula_text *formula) {
  if (formula->doubt_count == 0 || formula->of_version_1) return !lw_failed(formula->job);
  return lw_refuse_doubts_with(formula, (lw_entry){.kind = LW_END});
}
