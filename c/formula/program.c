#include "formula/program.h"

static const struct {
  const char *name;
  lw_op_kind kind;
} FUNCTIONS[] = {{"exp", LW_OP_EXP},     {"log", LW_OP_LOG},   {"ln", LW_OP_LOG},
                 {"log10", LW_OP_LOG10}, {"sqrt", LW_OP_SQRT}, {"abs", LW_OP_ABS},
                 {"sin", LW_OP_SIN},     {"cos", LW_OP_COS},   {"tan", LW_OP_TAN},
                 {"atan", LW_OP_ATAN},   {"tanh", LW_OP_TANH}};
enum { FUNCTION_COUNT = sizeof FUNCTIONS / sizeof *FUNCTIONS };

static const double PI = 3.141592653589793, E = 2.718281828459045;

static size_t intern(lw_program *program, lw_op op) {
  for (size_t i = program->count; i-- > 0;) {
    const lw_op *other = &program->ops[i];
    if (other->a == op.a && other->b == op.b && other->kind == op.kind &&
        other->constant == op.constant) {
      return i;
    }
  }
  if (program->count == LW_MAX_OPERATIONS) {
    lw_fail_in_words(program->job, "limit",
                     "The formula takes more than %d operations. Simplify it.", LW_MAX_OPERATIONS);
    return LW_NONE;
  }
  lw_op *ops =
      lw_grow(program->job, program->ops, &program->capacity, program->count + 1, sizeof op);
  if (!ops) return LW_NONE;
  program->ops = ops;
  ops[program->count] = op;
  return program->count++;
}

size_t lw_emit_constant(lw_program *program, double value) {
  return intern(program, (lw_op){.kind = LW_OP_CONSTANT, .constant = value});
}

static bool is_constant(const lw_program *program, size_t op, double value) {
  return program->ops[op].kind == LW_OP_CONSTANT && program->ops[op].constant == value;
}

size_t lw_emit(lw_program *program, lw_op_kind kind, size_t a, size_t b) {
  if (a == LW_NONE || b == LW_NONE) return LW_NONE;
  lw_op left = program->ops[a], right = program->ops[b];
  if (left.kind == LW_OP_CONSTANT && right.kind == LW_OP_CONSTANT) {
    double folded[2], x[] = {left.constant, 0}, y[] = {right.constant, 0};
    lw_apply(kind, folded, x, y, 2);
    return lw_emit_constant(program, folded[0]);
  }
  if (kind == LW_OP_MULTIPLY && is_constant(program, a, 1)) return b;
  if ((kind == LW_OP_MULTIPLY || kind == LW_OP_POWER) && is_constant(program, b, 1)) return a;
  // pow() takes some twenty times as long as a product.
  if (kind == LW_OP_POWER && (is_constant(program, b, 2) || is_constant(program, b, 3))) {
    size_t square = lw_emit(program, LW_OP_MULTIPLY, a, a);
    return right.constant == 2 ? square : lw_emit(program, LW_OP_MULTIPLY, square, a);
  }
  return intern(program, (lw_op){.kind = kind,
                                 .a = a,
                                 .b = b,
                                 .parameters = left.parameters | right.parameters,
                                 .varies = left.varies || right.varies});
}

static size_t find_function(lw_text name) {
  size_t i = 0;
  while (i < FUNCTION_COUNT && !lw_text_is(name, FUNCTIONS[i].name)) i++;
  return i;
}

static size_t compile_parameter(lw_program *program, lw_node *node) {
  size_t index = 0;
  while (index < program->parameter_count &&
         !lw_text_equal(program->parameters[index]->name, node->name)) {
    index++;
  }
  if (index == LW_MAX_PARAMETERS) {
    lw_fail_in_words(lw_at(program->job, node->position), "limit",
                     "A curve can have at most %d parameters. Use a simpler one.",
                     LW_MAX_PARAMETERS);
    return LW_NONE;
  }
  if (index == program->parameter_count) program->parameters[program->parameter_count++] = node;
  node->kind = LW_NODE_PARAMETER;
  node->index = index;
  return intern(program,
                (lw_op){.kind = LW_OP_PARAMETER, .a = index, .parameters = UINT32_C(1) << index});
}

static size_t compile_name(lw_program *program, lw_node *node) {
  const lw_schema *schema = program->schema;
  size_t column = node->kind == LW_NODE_COLUMN ? node->index : lw_exact_column(schema, node->name);
  if (column == LW_NONE && !node->quoted) {
    if (lw_text_is(node->name, "pi") || lw_text_is(node->name, "e")) {
      node->kind = LW_NODE_CONSTANT;
      return lw_emit_constant(program, node->name.length == 1 ? E : PI);
    }
    if (program->has_parameters && find_function(node->name) < FUNCTION_COUNT) {
      lw_fail_in_words(lw_at(program->job, node->position), "formula-syntax",
                       "%.*s is a function. Write %.*s(…).", LW_SHOW(node->name),
                       LW_SHOW(node->name));
      return LW_NONE;
    }
    if (program->has_parameters) return compile_parameter(program, node);
  }
  if (column == LW_NONE) column = lw_find_column(schema, node->name);
  if (column == LW_NONE) {
    lw_fail_unknown_column(program->job, schema, node, "There is no column named");
    return LW_NONE;
  }
  node->kind = LW_NODE_COLUMN;
  node->index = column;
  node->name = schema->names[column];
  program->mentioned[column] = true;
  return intern(program, (lw_op){.kind = LW_OP_COLUMN, .a = column, .varies = true});
}

static size_t compile_call(lw_program *program, lw_node *node) {
  size_t function = find_function(node->name);
  lw_job *job = program->job;
  if (function == FUNCTION_COUNT && !lw_is_call(node, "I")) {
    bool is_term = lw_is_call(node, "poly") || lw_is_call(node, "C");
    lw_fail_in_words(
        lw_at(job, node->position), "unknown-function",
        is_term ? "%.*s() makes terms, so it cannot stand inside arithmetic or in a curve."
                : "There is no function “%.*s”. The functions are exp, log, ln, log10, sqrt, "
                  "abs, sin, cos, tan, atan and tanh. To multiply write *, and put a column's "
                  "name that has parentheses between backticks.",
        LW_SHOW(node->name));
    return LW_NONE;
  }
  if (node->first->next) {
    lw_fail_in_words(lw_at(job, node->first->next->position), "formula-syntax",
                     "%.*s() takes one argument. Decimals are written with a point.",
                     LW_SHOW(node->name));
    return LW_NONE;
  }
  size_t argument = lw_compile_number(program, node->first);
  if (function == FUNCTION_COUNT) return argument;
  return lw_emit(program, FUNCTIONS[function].kind, argument, argument);
}

static lw_op_kind joining_operation(int symbol) {
  switch (symbol) {
  case '+':
    return LW_OP_ADD;
  case '-':
    return LW_OP_SUBTRACT;
  case '*':
    return LW_OP_MULTIPLY;
  case '/':
    return LW_OP_DIVIDE;
  default:
    return LW_OP_POWER;
  }
}

static size_t compile_operators(lw_program *program, lw_node *node) {
  size_t result = lw_compile_number(program, node->first);
  if (node->kind == LW_NODE_NEGATE) return lw_emit(program, LW_OP_NEGATE, result, result);
  for (lw_node *part = node->first->next; part && result != LW_NONE; part = part->next) {
    size_t operand = lw_compile_number(program, part);
    bool natural = node->kind == LW_NODE_POWER && is_constant(program, result, E);
    result = natural ? lw_emit(program, LW_OP_EXP, operand, operand)
                     : lw_emit(program, joining_operation(part->joined_by), result, operand);
  }
  return result;
}

static size_t compile_node(lw_program *program, lw_node *node) {
  switch (node->kind) {
  case LW_NODE_NUMBER:
    return lw_emit_constant(program, node->number);
  case LW_NODE_GROUP:
    return lw_compile(program, node->first);
  case LW_NODE_CALL:
    return compile_call(program, node);
  case LW_NODE_DOT:
  case LW_NODE_INTERACTION:
    lw_fail_in_words(lw_at(program->job, node->position), "formula-syntax",
                     "“%.*s” stands for terms, so it cannot be used in arithmetic.",
                     LW_SHOW(node->source));
    return LW_NONE;
  default:
    return node->first ? compile_operators(program, node) : compile_name(program, node);
  }
}

size_t lw_compile(lw_program *program, lw_node *node) {
  size_t op = compile_node(program, node);
  if (op != LW_NONE && !program->ops[op].node) program->ops[op].node = node;
  return op;
}

size_t lw_compile_number(lw_program *program, lw_node *node) {
  size_t op = lw_compile(program, node);
  if (op == LW_NONE || !lw_is_category(program, op)) return op;
  lw_text name = program->schema->names[program->ops[op].a];
  lw_fail_in_words(lw_about(lw_at(program->job, node->position), name), "not-numeric",
                   "“%.*s” holds text, but a number is needed here. Choose a column of numbers.",
                   LW_SHOW(name));
  return LW_NONE;
}

void lw_spread_purposes(lw_program *program) {
  for (size_t i = program->count; i-- > 0;) {
    const lw_op *op = &program->ops[i];
    if (!lw_has_operands(op)) continue;
    program->ops[op->a].purposes |= op->purposes;
    program->ops[op->b].purposes |= op->purposes;
  }
}
