// The list of the kinds of model. Each is defined in the kind.c of its folder.
#include "base/report.h"
#include "models/model.h"

extern const lw_kind LW_LINEAR_KIND, LW_CURVE_KIND, LW_BINOMIAL_KIND, LW_POISSON_KIND;

static const lw_kind *const KINDS[] = {&LW_LINEAR_KIND, &LW_CURVE_KIND, &LW_BINOMIAL_KIND,
                                       &LW_POISSON_KIND};

const lw_kind *lw_kind_named(lw_job *job, lw_text name) {
  for (size_t i = 0; i < sizeof KINDS / sizeof(const lw_kind *); i++) {
    if (lw_text_is(name, KINDS[i]->name)) return KINDS[i];
  }
  lw_fail(job, "bad-model.kind");
  return NULL;
}

const lw_kind *lw_default_kind(const lw_schema *schema, const lw_syntax *syntax,
                               lw_formula_style style) {
  if (style == LW_EXPRESSION) return &LW_CURVE_KIND;
  return lw_is_yes_or_no(schema, syntax->response) ? &LW_BINOMIAL_KIND : &LW_LINEAR_KIND;
}

bool lw_model_default_kind(lw_job *job, const lw_text *formula, const lw_text *names,
                           const uint8_t *is_category, size_t column_count) {
  lw_schema schema = {names, is_category, column_count};
  lw_syntax syntax;
  if (!lw_parse_draft(job, *formula, &syntax)) return false;
  lw_report_word(job, "kind", lw_default_kind(&schema, &syntax, LW_TERMS)->name);
  return !lw_failed(job);
}
