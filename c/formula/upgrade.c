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

// A saved model's numbers are in the order in which its variables first appear.
static bool in_same_order(const lw_frame *before, lw_frame *after) {
  size_t last = 0;
  for (size_t v = 1; v < before->variable_count; v++) {
    const lw_variable *variable = &before->variables[v];
    if (!variable->used) continue;
    size_t place = lw_frame_variable(after, variable->node, variable->categorical);
    if (place < last) return false;
    last = place;
  }
  return true;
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
  if (!in_same_order(&before.frame, &after.frame)) {
    text = with_variables_first(&before.frame, &after, text);
  }
  lw_report_text(job, "formula", text);
  return !lw_failed(job);
}
