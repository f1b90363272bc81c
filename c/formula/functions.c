#include "formula/functions.h"

#include "formula/conditions.h"
#include "formula/doubts.h"

typedef struct {
  const char *name;
  lw_op_kind kind;
} function;

static const function OF_ONE_NUMBER[] = {
    {"exp", LW_OP_EXP},     {"log", LW_OP_LOG},         {"ln", LW_OP_LOG},
    {"log10", LW_OP_LOG10}, {"log2", LW_OP_LOG2},       {"sqrt", LW_OP_SQRT},
    {"abs", LW_OP_ABS},     {"sin", LW_OP_SIN},         {"cos", LW_OP_COS},
    {"tan", LW_OP_TAN},     {"asin", LW_OP_ASIN},       {"acos", LW_OP_ACOS},
    {"atan", LW_OP_ATAN},   {"sinh", LW_OP_SINH},       {"cosh", LW_OP_COSH},
    {"tanh", LW_OP_TANH},   {"erf", LW_OP_ERF},         {"floor", LW_OP_FLOOR},
    {"sign", LW_OP_SIGN},   {"ceiling", LW_OP_CEILING}, {NULL, 0}};
static const function OF_SEVERAL[] = {
    {"min", LW_OP_MIN}, {"pmin", LW_OP_MIN}, {"max", LW_OP_MAX}, {"pmax", LW_OP_MAX}, {NULL, 0}};

// A date or a time is a number of days, and seconds(t) counts it in another unit.
static const struct time_unit {
  const char *name;
  lw_op_kind kind;
  double amount;
} TIME_UNITS[] = {{"seconds", LW_OP_MULTIPLY, 86400}, {"minutes", LW_OP_MULTIPLY, 1440},
                  {"hours", LW_OP_MULTIPLY, 24},      {"weeks", LW_OP_DIVIDE, 7},
                  {"years", LW_OP_DIVIDE, 365.25},    {NULL, 0, 0}};

static const struct time_unit *find_time_unit(lw_text name) {
  const struct time_unit *unit = TIME_UNITS;
  while (unit->name && !lw_text_is(name, unit->name)) unit++;
  return unit->name ? unit : NULL;
}

static const function *find(const function *list, lw_text name) {
  while (list->name && !lw_text_is(name, list->name)) list++;
  return list->name ? list : NULL;
}

bool lw_is_function(lw_text name) {
  return find(OF_ONE_NUMBER, name) != NULL;
}

bool lw_is_known_call(const lw_node *call) {
  return lw_is_function(call->name) || find_time_unit(call->name) || find(OF_SEVERAL, call->name) ||
         lw_is_call(call, "I") || lw_is_call(call, "ifelse") || lw_is_call(call, "round") ||
         lw_is_call(call, "is.na");
}

static size_t refuse_call(const lw_node *call, const char *id, const lw_node *at) {
  LW_FAIL(lw_at(call->formula->job, at->position), id, lw_text_value("name", call->name));
  return LW_NONE;
}

// In ifelse(sex = 'f', 1, 0), the keyword is one side of a comparison.
static bool refuse_keyword(const lw_node *argument) {
  lw_doubt doubt = lw_doubt_about(argument, "formula-syntax.equals");
  lw_text gap = lw_text_between(argument->after_keyword, argument->source.bytes);
  doubt.edits[LW_AS_ALGEBRA] = (lw_edit){gap, LW_LITERAL(" == ")};
  lw_add_doubt(argument->formula, doubt);
  return lw_refuse_doubts_with(argument->formula, (lw_entry){.kind = LW_END});
}

bool lw_check_arguments(const lw_node *call, size_t fewest, size_t most,
                        const char *const *keywords) {
  size_t count = 0;
  const lw_node *argument = call->first;
  for (; argument && count < most; argument = argument->next, count++) {
    bool expected = keywords && lw_text_is(argument->keyword, keywords[count]);
    if (argument->keyword.length && !expected) return refuse_keyword(argument);
  }
  if (!argument && count >= fewest) return true;
  refuse_call(call, "formula-syntax.arguments", argument ? argument : call);
  return false;
}

static size_t compile_extreme(lw_program *program, lw_node *call, lw_op_kind kind) {
  if (!call->first->next) return refuse_call(call, "formula-syntax.extreme", call);
  if (!lw_check_arguments(call, 2, SIZE_MAX, NULL)) return LW_NONE;
  size_t result = lw_compile_number(program, call->first);
  for (lw_node *argument = call->first->next; argument; argument = argument->next) {
    result = lw_emit(program, kind, result, lw_compile_number(program, argument));
  }
  return result;
}

static size_t compile_round(lw_program *program, lw_node *call) {
  if (!lw_check_arguments(call, 1, 2, (const char *[]){"x", "digits"})) return LW_NONE;
  size_t value = lw_compile_number(program, call->first);
  lw_node *digits = call->first->next;
  return lw_emit(program, LW_OP_ROUND, value,
                 digits ? lw_compile_number(program, digits) : lw_emit_constant(program, 0));
}

size_t lw_compile_call(lw_program *program, lw_node *call) {
  if (lw_makes_terms(call)) return refuse_call(call, "unknown-function.makes-terms", call);
  if (!lw_is_known_call(call)) return refuse_call(call, "unknown-function", call);
  if (lw_is_call(call, "ifelse")) return lw_compile_ifelse(program, call, lw_compile_number);
  if (lw_is_call(call, "round")) return compile_round(program, call);
  const function *extreme = find(OF_SEVERAL, call->name);
  if (extreme) return compile_extreme(program, call, extreme->kind);
  if (call->first->next) return refuse_call(call, "formula-syntax.arguments", call->first->next);
  // I(g = 1) is a comparison, mistyped. Version 1 passed over any keyword.
  bool harmless = call->formula->of_version_1 || lw_text_is(call->first->keyword, "x");
  if (lw_is_call(call, "I") && !harmless && !lw_check_arguments(call, 1, 1, NULL)) return LW_NONE;
  if (lw_is_call(call, "is.na")) {
    size_t value = lw_compile_any(program, call->first);
    return lw_emit(program, LW_OP_IS_MISSING, value, value);
  }
  size_t argument = lw_compile_number(program, call->first);
  const struct time_unit *unit = find_time_unit(call->name);
  if (unit) return lw_emit(program, unit->kind, argument, lw_emit_constant(program, unit->amount));
  const function *own = find(OF_ONE_NUMBER, call->name);
  return own ? lw_emit(program, own->kind, argument, argument) : argument;
}
