// Says why a curve could not be fitted, or what qualifies the one that was.
#include <math.h>

#include "base/failure.h"
#include "base/report.h"
#include "models/curve/curve_fit.h"
#include "stats/digits.h"

// The parameters that take part in the first direction along which the curve does not change.
static size_t name_entangled(const lw_curve_fit *fit, lw_text *names) {
  const lw_marquardt *solver = &fit->solver;
  const lw_dd *gram = solver->current.gram;
  size_t last = 0, count = 0;
  while (!lw_is_redundant(&solver->factor, last) || lw_has_bit(solver->held, last)) last++;
  lw_dd direction[LW_MAX_PARAMETERS];
  lw_null_vector(&solver->factor, last, direction);
  for (size_t j = 0; j <= last; j++) {
    double part = fabs(direction[j].high) * sqrt(gram[lw_packed(j, j)].high);
    if (j == last || part > 1e-9 * sqrt(gram[lw_packed(last, last)].high))
      names[count++] = fit->curve->program->parameters[j]->name;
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
static const lw_op *column_far_from_zero(const lw_frame *frame) {
  for (size_t i = 0; i < frame->input_count; i++) {
    const lw_op *op = &frame->program.ops[frame->inputs[i].op];
    double span = op->range.max - op->range.min;
    if (op->purposes & LW_FOR_CURVE && span > 0 && op->range.min >= 10 * span &&
        !is_shifted(&frame->program, frame->inputs[i].op))
      return op;
  }
  return NULL;
}

bool lw_fail_curve(lw_curve_fit *fit) {
  lw_job *job = fit->model->job;
  lw_marquardt *solver = &fit->solver;
  lw_text *names = LW_NEW(job, lw_text, solver->count);
  if (!names) return false;
  const char *id = solver->status == LW_STALLED ? "not-converged.stalled" : "not-converged.moving";
  size_t count = 0;
  if (solver->status == LW_UNDEFINED_AT_START) {
    id = "not-finite.curve";
  } else {
    if (!lw_marquardt_factorise(solver)) count = name_entangled(fit, names);
    if (count)
      id = count > 1 ? "indistinguishable-parameters.several" : "indistinguishable-parameters.one";
  }
  const lw_op *far = column_far_from_zero(&fit->model->frame);
  return LW_FAIL(job, id, lw_texts_value("parameters", names, count),
                 lw_word_value("far", far ? "true" : "false"),
                 lw_text_value("column", far ? far->node->source : (lw_text){"", 0}),
                 lw_number_value("origin", far ? far->range.min : 0));
}

// Begins { id, values: { …
static void begin_message(lw_job *job, const char *id) {
  lw_report_object(job, NULL);
  lw_report_word(job, "id", id);
  lw_report_object(job, "values");
}

static void end_message(lw_job *job) {
  lw_report_end(job);
  lw_report_end(job);
}

// Names the rival's nonlinear parameters, with digits enough to tell them from the best's. An
// alias is named by its frequency alone.
static void report_rival(const lw_curve_fit *fit) {
  lw_job *job = fit->model->job;
  const double *own = fit->best.parameters, *other = fit->rival.parameters;
  uint32_t different = 0, waves = 0;
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (lw_is_linear(fit->curve, j) || !(fabs(other[j] - own[j]) > 1e-12 * fabs(own[j]))) continue;
    different |= 1U << j;
    if (fit->roles[j].wave) waves |= 1U << j;
  }
  begin_message(job, waves ? "another-minimum.alias" : "another-minimum.curve");
  lw_report_list(job, "parameters");
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (!lw_has_bit(waves ? waves : different, j)) continue;
    double decade = floor(log10(fmin(fabs(other[j]) / 1000, fabs(other[j] - own[j]) / 100)));
    begin_message(job, "curve.parameter");
    lw_report_text(job, "name", fit->curve->program->parameters[j]->name);
    lw_report_number(job, "value", other[j] == 0 ? 0 : lw_round_to_decade(other[j], decade));
    end_message(job);
  }
  lw_report_end(job);
  end_message(job);
}

static void report_plain_note(lw_job *job, const char *id) {
  begin_message(job, id);
  end_message(job);
}

void lw_report_curve_notes(lw_curve_fit *fit) {
  lw_job *job = fit->model->job;
  lw_report_list(job, "notes");
  bool has_start = false;
  for (size_t j = 0; j < fit->curve->count; j++)
    has_start |= lw_has_bit(lw_nonlinear(fit->curve), j) && !isnan(fit->start[j]);
  if (has_start && !fit->best.from_start)
    report_plain_note(job,
                      fit->start_succeeded ? "start-replaced.bettered" : "start-replaced.failed");
  if (fit->passed_over_spike) report_plain_note(job, "another-minimum.spike");
  double variance = lw_noise_variance(fit, fit->best.sum, fit->row_total);
  if (fit->rival.sum <= fit->best.sum + LW_AS_GOOD * variance) report_rival(fit);
  lw_report_end(job);
}
