#include "formula/guesses.h"

#include <math.h>

typedef struct {
  const lw_op *ops;
  size_t count;
  double *sizes; // logarithms; NaN while unknown
  bool changed;
} inference;

static void settle(inference *self, size_t op, double size) {
  if (!isnan(self->sizes[op]) || !isfinite(size)) return;
  self->sizes[op] = size;
  self->changed = true;
}

// The size of y = op(a, b) as p·size(a) + q·size(b), where there is such a rule.
static bool power_rule(const lw_op *ops, const lw_op *op, double *p, double *q) {
  *p = 1;
  *q = op->kind == LW_OP_MULTIPLY ? 1 : op->kind == LW_OP_DIVIDE ? -1 : 0;
  if (op->kind == LW_OP_SQRT) *p = 0.5;
  if (op->kind == LW_OP_POWER) *p = ops[op->b].constant;
  if (op->kind == LW_OP_MULTIPLY && op->a == op->b) {
    *p = 2;
    *q = 0;
  }
  if (op->kind == LW_OP_POWER) return ops[op->b].kind == LW_OP_CONSTANT;
  return op->kind <= LW_OP_NEGATE || op->kind == LW_OP_SQRT || op->kind == LW_OP_ABS;
}

static void relate(inference *self, size_t y, bool downwards) {
  const lw_op *op = &self->ops[y];
  const double *sizes = self->sizes;
  double p, q;
  if (op->kind == LW_OP_ADD || op->kind == LW_OP_SUBTRACT) {
    settle(self, y, fmax(sizes[op->a], sizes[op->b]));
    if (downwards) settle(self, op->a, sizes[y]);
    if (downwards) settle(self, op->b, sizes[y]);
  } else if (power_rule(self->ops, op, &p, &q)) {
    double from_b = q == 0 ? 0 : q * sizes[op->b];
    settle(self, y, p * sizes[op->a] + from_b);
    if (downwards) settle(self, op->a, (sizes[y] - from_b) / p);
    if (downwards) settle(self, op->b, (sizes[y] - p * sizes[op->a]) / q);
  } else {
    settle(self, y, 0);
    if (downwards && op->kind != LW_OP_LOG && op->kind != LW_OP_LOG10) settle(self, op->b, 0);
  }
}

// What the data says goes up through the formula first, and what the formula needs then comes down.
static void propagate(inference *self) {
  do {
    self->changed = false;
    for (int downwards = 0; downwards < 2; downwards++) {
      for (size_t k = 0; k < self->count; k++) {
        size_t i = downwards ? self->count - 1 - k : k;
        if (self->ops[i].parameters && lw_has_operands(&self->ops[i])) relate(self, i, downwards);
      }
    }
  } while (self->changed);
}

static void infer_sizes(inference *self, const lw_range *ranges, double response_size,
                        bool by_span) {
  for (size_t i = 0; i < self->count; i++) {
    const lw_op *op = &self->ops[i];
    self->sizes[i] = NAN;
    if (op->parameters) continue;
    double magnitude = op->varies ? fmax(ranges[i].max, -ranges[i].min) : fabs(op->constant);
    if (op->varies && by_span) settle(self, i, log(ranges[i].max - ranges[i].min));
    settle(self, i, log(magnitude));
  }
  propagate(self);
  settle(self, self->count - 1, log(response_size));
  // What is still open is taken to be about 1, from the outside in.
  for (size_t i = self->count; i-- > 0;) {
    if (self->changed) propagate(self);
    settle(self, i, 0);
  }
}

static void find_place(const lw_op *ops, size_t y, lw_role *roles) {
  const lw_op *op = &ops[y];
  bool is_factor = op->kind == LW_OP_MULTIPLY;
  if (op->kind != LW_OP_ADD && op->kind != LW_OP_SUBTRACT && !is_factor) return;
  size_t varying = ops[op->a].varies ? op->a : op->b, other = op->a + op->b - varying;
  if (!ops[varying].varies || ops[other].kind != LW_OP_PARAMETER) return;
  if (is_factor && ops[varying].kind != LW_OP_EXP) return;
  roles[ops[other].a].is_factor = is_factor;
  roles[ops[other].a].beside = varying;
  roles[ops[other].a].sign = op->kind == LW_OP_ADD ? -1 : 1;
}

// Passes down from each sine whether a part makes it oscillate faster (+1) or slower (−1).
static void find_waves(const lw_op *ops, size_t count, int *waves) {
  for (size_t i = count; i-- > 0;) {
    const lw_op *op = &ops[i];
    if (!lw_has_operands(op)) continue;
    if (op->kind == LW_OP_SIN || op->kind == LW_OP_COS) waves[op->a] = 1;
    if (!waves[i] || op->kind > LW_OP_NEGATE || op->kind == LW_OP_POWER) continue;
    bool sum = op->kind <= LW_OP_SUBTRACT;
    if (!sum || ops[op->a].varies) waves[op->a] = waves[i];
    if (!sum || ops[op->b].varies) waves[op->b] = op->kind == LW_OP_DIVIDE ? -waves[i] : waves[i];
  }
}

bool lw_find_roles(const lw_curve *curve, const lw_range *ranges, double response_size,
                   lw_role *roles) {
  const lw_op *ops = curve->program->ops;
  lw_job *job = curve->program->job;
  inference self = {
      .ops = ops, .count = curve->op + 1, .sizes = LW_NEW(job, double, curve->op + 1)};
  int *waves = LW_NEW(job, int, self.count);
  if (lw_failed(job)) return false;
  find_waves(ops, self.count, waves);
  for (size_t j = 0; j < curve->count; j++) {
    roles[j] = (lw_role){.beside = LW_NONE, .wave = waves[curve->parameters[j]]};
  }
  for (size_t i = 0; i < self.count; i++) find_place(ops, i, roles);
  for (size_t kind = 0; kind < 2; kind++) {
    infer_sizes(&self, ranges, response_size, kind == 0);
    for (size_t j = 0; j < curve->count; j++)
      roles[j].sizes[kind] = self.sizes[curve->parameters[j]];
  }
  return true;
}

double lw_guess(const lw_role *role, size_t rows, lw_random *random) {
  double choice = lw_random_uniform(random), u = lw_random_uniform(random);
  if (role->wave) {
    // From a sixth of a cycle over the data to one in every two rows, favouring the slow.
    double most = 3.14 * (double)rows, radians = choice < 0.7 ? pow(most, u) : 1 + most * u;
    return exp(role->sizes[0] + role->wave * log(radians));
  }
  double decades = (u + lw_random_uniform(random) - 1) * (choice < 0.85 ? 2.5 : 6);
  double size = exp(role->sizes[lw_random_uniform(random) < 0.3] + decades * log(10));
  return lw_random_uniform(random) < 0.3 ? -size : size;
}
