// Any text as a formula: it is refused with a message, or it fits and its saved model loads.
// It has a tree however it is mistyped, and no two meanings once it is upgraded.
#include <stdlib.h>

#include "formula_calls.h"
#include "models/model.h"

// Larger models, and searches, are sound but slow, and would leave the fuzzer few runs.
static bool is_quick(const saved_model *model) {
  lw_job *job = lw_job_create();
  const lw_model *bound = bind(job, model) ? lw_model_of(job) : NULL;
  bool quick =
      !bound || (model->is_curve ? bound->frame.program.count < 14 : bound->terms.count < 12);
  for (size_t t = 0; bound && t < bound->terms.count; t++) quick &= bound->terms.items[t].count < 3;
  lw_job_free(job);
  return quick;
}

static bool is_ambiguous(lw_text formula, bool is_curve) {
  static saved_model model;
  model.formula = formula;
  model.is_curve = is_curve;
  lw_job *job = lw_job_create();
  bool ambiguous = !bind(job, &model) && strstr(job->error_code, "ambiguous-formula");
  lw_job_free(job);
  return ambiguous;
}

static void try_every_call(lw_text text, bool is_curve) {
  for (formula_call call = 0; call < FORMULA_CALLS; call++) {
    lw_job *job = lw_job_create();
    const lw_entry *upgraded = find(call_on_formula(job, call, &text, is_curve), "formula");
    if (call == TREE && lw_failed(job) && !strstr(job->error_code, "limit")) abort();
    if (upgraded && is_ambiguous((lw_text){upgraded->data, upgraded->length}, is_curve)) abort();
    lw_job_free(job);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static saved_model model;
  model.formula = (lw_text){(const char *)data, size};
  model.is_curve = size % 2;
  try_every_call(model.formula, model.is_curve);
  if (!is_quick(&model)) return 0;
  lw_job *job = lw_job_create();
  fit(job, &model, ROWS, size % 6 == 0 ? 0.1 : 0);
  bool fitted = !lw_failed(job);
  if (!fitted && job->error_position > 2.0 * (double)size) abort();
  lw_job_free(job);
  if (!fitted || model.state.count == MAX_KEPT) return 0;
  job = lw_job_create();
  if (!load(job, &model)) abort();
  lw_job_free(job);
  use_in_every_way(&model);
  return 0;
}
