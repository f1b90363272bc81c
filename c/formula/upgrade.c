// Respells a formula that version 1 stored, so that it means today what it meant then.
#include "base/report.h"
#include "formula/curve.h"
#include "formula/doubts.h"
#include "formula/spelling.h"

enum { MOST_ROUNDS = 4 };

typedef struct {
  lw_syntax syntax;
  lw_frame frame;
  lw_terms terms;
} binding;

static bool bind(lw_job *job, binding *self, const lw_schema *schema, lw_text text,
                 bool with_parameters) {
  if (!lw_parse_formula(job, text, &self->syntax) || !lw_frame_create(job, &self->frame, schema)) {
    return false;
  }
  self->syntax.right->formula->of_version_1 = true;
  if (!with_parameters) return lw_bind_terms(&self->frame, &self->syntax, &self->terms);
  return lw_bind_response(&self->frame, self->syntax.response) != LW_NONE &&
         lw_compile_curve(&self->frame, self->syntax.right) != LW_NONE;
}

// Where a variable of one binding stands in another.
static size_t place_in(binding *after, const binding *before, size_t variable) {
  const lw_variable *own = &before->frame.variables[variable];
  return lw_frame_variable(&after->frame, own->node, own->categorical);
}

// A saved model's numbers are in the order of its variables and of its terms.
static bool in_same_order(const binding *before, binding *after) {
  size_t last = 0;
  for (size_t v = 1; v < before->frame.variable_count; v++) {
    if (!before->frame.variables[v].used) continue;
    size_t place = place_in(after, before, v);
    if (place < last) return false;
    last = place;
  }
  bool same = before->terms.count == after->terms.count;
  for (size_t t = 0; same && t < before->terms.count; t++) {
    const lw_term *a = &before->terms.items[t], *b = &after->terms.items[t];
    same = a->count == b->count;
    for (size_t k = 0; same && k < a->count; k++) {
      same = a->parts[k].power == b->parts[k].power &&
             place_in(after, before, a->parts[k].variable) == b->parts[k].variable;
    }
  }
  return same;
}

// y ~ a + b - a - b + …, which names the variables in order and adds no term.
static lw_text with_variables_first(const lw_frame *before, const binding *after, lw_text text) {
  lw_writer writer = {.job = before->job};
  const char *right = after->syntax.right->source.bytes;
  lw_write(&writer, lw_text_between(text.bytes, right));
  lw_write_word(&writer, "1");
  for (size_t v = 1; v < before->variable_count; v++) {
    for (int removed = 0; removed < 2 && before->variables[v].used; removed++) {
      lw_write_word(&writer, removed ? " - " : " + ");
      lw_write_variable(&writer, before, v);
    }
  }
  lw_write_word(&writer, " + ");
  lw_write(&writer, lw_text_between(right, lw_text_end(text)));
  return lw_written(&writer);
}

bool lw_formula_upgrade(lw_job *job, const lw_text *formula, const lw_text *names,
                        const uint8_t *is_category, size_t column_count, bool with_parameters) {
  lw_schema schema = {names, is_category, column_count};
  binding before = {0}, after = {0};
  if (!bind(job, &before, &schema, *formula, with_parameters)) return false;
  // One edit can expose another doubt: (x - 1 - g) is no arithmetic until the g has gone.
  lw_text text = *formula;
  after = before;
  for (int round = 0; round < MOST_ROUNDS && after.syntax.right->formula->doubt_count; round++) {
    text = lw_respell(after.syntax.right->formula, LW_AS_VERSION_1);
    after = (binding){0};
    if (!bind(job, &after, &schema, text, with_parameters)) return false;
  }
  if (!in_same_order(&before, &after)) {
    text = with_variables_first(&before.frame, &after, text);
    after = (binding){0};
    if (!bind(job, &after, &schema, text, with_parameters)) return false;
    // Better to ask the user than to give a model's numbers to other terms.
    if (!in_same_order(&before, &after)) return lw_fail(job, "ambiguous-formula.version-1");
  }
  lw_report_text(job, "formula", text);
  return !lw_failed(job);
}
