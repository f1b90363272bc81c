// The list of the kinds of model. Each is defined in the kind.c of its folder.
#include "models/model.h"

extern const lw_kind LW_LINEAR_KIND, LW_CURVE_KIND;

static const lw_kind *const KINDS[] = {&LW_LINEAR_KIND, &LW_CURVE_KIND};

const lw_kind *lw_kind_named(lw_job *job, lw_text name) {
  for (size_t i = 0; i < sizeof KINDS / sizeof(const lw_kind *); i++) {
    if (lw_text_is(name, KINDS[i]->name)) return KINDS[i];
  }
  lw_fail(job, "bad-model.kind");
  return NULL;
}

const lw_kind *lw_default_kind(lw_formula_style style) {
  return style == LW_EXPRESSION ? &LW_CURVE_KIND : &LW_LINEAR_KIND;
}
