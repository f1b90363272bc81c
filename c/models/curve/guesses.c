#include "models/curve/guesses.h"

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
  return op->kind <= LW_OP_NEGATE || op->kind == LW_OP_SQRT || op->kind == LW_OP_ABS ||
         op->kind == LW_OP_WHERE;
}

static void relate(inference *self, size_t y, bool downwards) {
  const lw_op *op = &self->ops[y];
  const double *sizes = self->sizes;
  double p, q;
  if (op->kind >= LW_OP_LESS && op->kind <= LW_OP_EQUAL) {
    settle(self, y, 0);
    settle(self, op->a, sizes[op->b]);
    settle(self, op->b, sizes[op->a]);
  } else if (op->kind == LW_OP_ADD || op->kind == LW_OP_SUBTRACT || op->kind == LW_OP_MIN ||
             op->kind == LW_OP_MAX) {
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
    bool is_logarithm = op->kind >= LW_OP_LOG && op->kind <= LW_OP_LOG2;
    if (downwards && !is_logarithm) settle(self, op->b, 0);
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

// The operand that parameter j is in; the first, if it is in both.
static size_t operand_with(const lw_op *ops, size_t y, size_t j) {
  return ops[ops[y].a].parameters >> j & 1 ? ops[y].a : ops[y].b;
}

// Whether parameter j makes this angle turn faster (+1) or slower (−1), or only shifts it (0).
static int find_wave(const lw_op *ops, size_t y, size_t j) {
  int wave = 1;
  for (; lw_has_operands(&ops[y]); y = operand_with(ops, y, j)) {
    const lw_op *op = &ops[y];
    size_t operand = operand_with(ops, y, j);
    bool is_sum = op->kind == LW_OP_ADD || op->kind == LW_OP_SUBTRACT;
    if (is_sum && op->varies && !ops[operand].varies) return 0;
    if (op->kind == LW_OP_DIVIDE && operand == op->b) wave = -wave;
    if (op->kind == LW_OP_POWER && op->varies) return 0;
  }
  return wave;
}

// Goes down through sums, and through factors that are the same in every row.
static uint32_t find_group(const lw_op *ops, size_t y, size_t j) {
  for (;; y = operand_with(ops, y, j)) {
    const lw_op *op = &ops[y];
    if (op->kind < LW_OP_ADD || op->kind > LW_OP_DIVIDE) break;
    size_t operand = operand_with(ops, y, j), other = op->a + op->b - operand;
    bool is_sum = op->kind <= LW_OP_SUBTRACT,
         is_divisor = op->kind == LW_OP_DIVIDE && operand == op->b;
    if (!ops[operand].varies || is_divisor || (!is_sum && ops[other].varies)) break;
  }
  return ops[y].parameters;
}

void lw_find_roles(const lw_curve *curve, lw_role *roles) {
  const lw_op *ops = curve->program->ops;
  for (size_t j = 0; j < curve->count; j++) {
    lw_role *role = &roles[j];
    *role = (lw_role){.beside = LW_NONE, .angle = LW_NONE, .group = find_group(ops, curve->op, j)};
    for (size_t i = 0; i <= curve->op && role->angle == LW_NONE; i++) {
      bool is_sine = ops[i].kind == LW_OP_SIN || ops[i].kind == LW_OP_COS;
      if (!is_sine || !ops[i].varies || !(ops[i].parameters >> j & 1)) continue;
      role->angle = ops[i].a;
      role->wave = find_wave(ops, role->angle, j);
    }
  }
  for (size_t i = 0; i <= curve->op; i++) find_place(ops, i, roles);
}

void lw_find_sizes(const lw_curve *curve, const lw_range *ranges, double response_size,
                   double *work, lw_role *roles) {
  inference self = {.ops = curve->program->ops, .count = curve->op + 1};
  self.sizes = work;
  for (size_t kind = 0; kind < 2; kind++) {
    infer_sizes(&self, ranges, response_size, kind == 0);
    for (size_t j = 0; j < curve->count; j++)
      roles[j].sizes[kind] = self.sizes[curve->parameters[j]];
  }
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
