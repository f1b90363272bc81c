// Says why a curve could not be fitted.
#include <math.h>

#include "formula/writer.h"
#include "models/curve/curve_fit.h"

enum { TEXT_BYTES = 300 };

// The parameters that take part in the first direction along which the curve does not change.
static size_t name_entangled(const lw_curve_fit *fit, char *names) {
  const lw_marquardt *solver = &fit->solver;
  size_t last = 0, count = 0, used = 0;
  while (!lw_is_redundant(&solver->factor, last)) last++;
  lw_dd direction[LW_MAX_PARAMETERS];
  lw_null_vector(&solver->factor, last, direction);
  for (size_t j = 0; j <= last && used < TEXT_BYTES; j++) {
    double share = fabs(direction[j].high) * sqrt(solver->current.gram[lw_packed(j, j)].high);
    if (j < last && !(share > 1e-9 * sqrt(solver->current.gram[lw_packed(last, last)].high)))
      continue;
    const char *before = count++ == 0 ? "" : j == last ? " and " : ", ";
    used += lw_print(names + used, TEXT_BYTES - used, "%s%.*s", before,
                     LW_SHOW(fit->curve->program->parameters[j]->name));
  }
  return count;
}

// Whether something constant is added to the column or taken from it, as in x − m.
static bool is_shifted(const lw_program *program, size_t column) {
  for (const lw_op *op = program->ops; op < program->ops + program->count; op++) {
    if (op->kind != LW_OP_ADD && op->kind != LW_OP_SUBTRACT) continue;
    if (op->a != column && op->b != column) continue;
    if (op->purposes & LW_FOR_CURVE && !program->ops[op->a + op->b - column].varies) return true;
  }
  return false;
}

// exp(-k * t) cannot follow an hour's cooling with t in seconds since 1970: a would be 10^700000.
static void suggest_origin(const lw_curve_fit *fit, char *advice) {
  const lw_frame *frame = &fit->model->frame;
  for (size_t i = 0; i < frame->input_count; i++) {
    const lw_op *op = &frame->program.ops[frame->inputs[i].op];
    if (!(op->purposes & LW_FOR_CURVE) || op->range.min < 10 * (op->range.max - op->range.min))
      continue;
    lw_text name = frame->program.schema->names[frame->inputs[i].column];
    if (op->range.max == op->range.min || is_shifted(&frame->program, frame->inputs[i].op))
      continue;
    lw_print(advice, TEXT_BYTES, " If the curve needs it to start near 0, write (%.*s - %g).",
             LW_SHOW(lw_quoted_name(frame->job, name)), op->range.min);
  }
}

bool lw_fail_curve(lw_curve_fit *fit) {
  lw_job *job = fit->model->job;
  lw_marquardt *solver = &fit->solver;
  char names[TEXT_BYTES] = "", advice[TEXT_BYTES] = "";
  suggest_origin(fit, advice);
  if (solver->status == LW_UNDEFINED_AT_START) {
    return lw_fail_in_words(
        job, "not-finite",
        "The curve has no value in some row, for every start that was tried. Look for a "
        "logarithm or a power of a number that is not positive, or a division by 0.%s",
        advice);
  }
  lw_marquardt_factorise(solver);
  if (solver->factor.rank < solver->count) {
    bool several = name_entangled(fit, names) > 1;
    return lw_fail_in_words(
        job, "indistinguishable-parameters",
        several ? "The data cannot tell %s apart: a change in one is undone by the rest. Put a "
                  "number in the place of one, or choose a simpler curve.%s"
                : "The data cannot determine %s: changing it does not move the curve. Put a "
                  "number in its place, or choose a simpler curve.%s",
        names, advice);
  }
  return lw_fail_in_words(
      job, "not-converged",
      "The fit did not converge: %s. The curve may not suit the data; try other starting "
      "values or a simpler curve.%s",
      solver->status == LW_STALLED ? "it reached a place where no small step improves it"
                                   : "its parameters were still moving at the last step",
      advice);
}
