#include "formula/conditions.h"

#include <math.h>

#include "base/report.h"
#include "formula/doubts.h"
#include "formula/functions.h"
#include "numeric/decimal.h"
#include "table/date.h"

struct lw_given_levels {
  size_t column, count;
  const lw_text *texts;
  const struct lw_given_levels *next;
};

bool lw_give_levels(lw_job *job, size_t column, const lw_text *texts, size_t count) {
  struct lw_given_levels *given = LW_NEW(job, struct lw_given_levels, 1);
  if (!given) return false;
  *given = (struct lw_given_levels){column, count, texts, job->given_levels};
  job->given_levels = given;
  return true;
}

static struct lw_given_levels levels_of(const lw_job *job, size_t column) {
  while (job->parent) job = job->parent;
  const struct lw_given_levels *given = job->given_levels;
  while (given && given->column != column) given = given->next;
  return given ? *given : (struct lw_given_levels){0};
}

static double code_of_level(const lw_job *job, size_t column, lw_text level) {
  struct lw_given_levels levels = levels_of(job, column);
  for (size_t code = 0; code < levels.count; code++) {
    if (lw_text_equal(levels.texts[code], level)) return (double)code;
  }
  return NAN;
}

// The whole text as a number, or NaN.
static double as_number(lw_text text) {
  lw_powers powers = {{0}};
  lw_decimal decimal;
  size_t length = lw_read_decimal(&powers, text, '.', &decimal);
  return length && length == text.length ? decimal.value : NAN;
}

double lw_value_of_level(const lw_program *program, size_t op, const lw_node *literal) {
  lw_text level = literal->kind == LW_NODE_TEXT ? literal->name : literal->source;
  if (lw_is_category(program, op)) return code_of_level(program->job, program->ops[op].a, level);
  return isnan(as_number(level)) ? lw_read_iso_date(level) : as_number(level);
}

// ---- What kind of value a node has

// A quoted date, or NA, takes the type of what it meets. Of two types, the later here wins.
typedef enum { EITHER, NUMBER, TEXT } value_type;

static bool is_missing_value(const lw_node *node) {
  return node->kind == LW_NODE_CONSTANT && lw_text_is(node->name, "NA");
}

static value_type type_of(const lw_schema *schema, lw_node *node) {
  node = lw_unwrapped(node);
  if (node->kind == LW_NODE_NAME) lw_bind_name(schema, node, false);
  if (node->kind == LW_NODE_TEXT) return isnan(lw_read_iso_date(node->name)) ? TEXT : EITHER;
  if (node->kind == LW_NODE_COLUMN && schema->is_category[node->index]) return TEXT;
  if (!lw_is_call(node, "ifelse")) return is_missing_value(node) ? EITHER : NUMBER;
  value_type type = EITHER;
  for (lw_node *branch = node->first->next; branch; branch = branch->next) {
    value_type own = type_of(schema, branch);
    if (own > type) type = own;
  }
  return type;
}

bool lw_is_text(const lw_program *program, lw_node *node) {
  return type_of(program->schema, node) == TEXT;
}

bool lw_is_condition(const lw_node *node) {
  while (node->kind == LW_NODE_GROUP || lw_is_call(node, "I")) node = node->first;
  return node->kind <= LW_NODE_COMPARISON || node->kind == LW_NODE_NOT || lw_is_call(node, "is.na");
}

// ---- Text

// Its place in the dictionary, which reads a text in words of eight bytes.
static double enter(lw_program *program, lw_text text) {
  char *padded = lw_grow(program->job, program->padded, &program->padded_capacity,
                         text.length + sizeof(uint64_t), 1);
  if (lw_failed(program->job)) return NAN;
  program->padded = padded;
  memcpy(padded, text.bytes, text.length);
  memset(padded + text.length, 0, sizeof(uint64_t));
  const lw_level *entry =
      lw_add_level(program->job, &program->texts, (lw_text){padded, text.length});
  return entry ? (double)(entry - program->texts.items) : NAN;
}

// With `as_dates`, each level is a date, and gives its days.
static size_t compile_category(lw_program *program, lw_node *node, bool as_dates) {
  size_t column = lw_compile(program, node);
  size_t op =
      lw_emit(program, LW_OP_RECODE, column, as_dates ? lw_emit_constant(program, 0) : column);
  if (op == LW_NONE || program->ops[op].codes) return op;
  struct lw_given_levels levels = levels_of(program->job, node->index);
  double *codes = LW_NEW(program->job, double, levels.count + 1);
  for (size_t k = 0; k < levels.count && !lw_failed(program->job); k++) {
    codes[k] = as_dates ? lw_read_iso_date(levels.texts[k]) : enter(program, levels.texts[k]);
  }
  program->ops[op].codes = codes;
  program->ops[op].code_count = levels.count;
  return lw_failed(program->job) ? LW_NONE : op;
}

// A number stands for its own spelling, so that cyl == 4 holds once cyl is a category.
static size_t compile_text(lw_program *program, lw_node *node) {
  node = lw_unwrapped(node);
  bool signed_number = node->kind == LW_NODE_NEGATE && node->first->kind == LW_NODE_NUMBER;
  if (node->kind == LW_NODE_TEXT || node->kind == LW_NODE_NUMBER || signed_number) {
    double code = enter(program, node->kind == LW_NODE_TEXT ? node->name : node->source);
    return lw_failed(program->job) ? LW_NONE : lw_emit_constant(program, code);
  }
  if (lw_is_call(node, "ifelse")) return lw_compile_ifelse(program, node, compile_text);
  if (lw_is_text(program, node)) return compile_category(program, node, false);
  size_t op = lw_compile(program, node);
  if (op == LW_NONE || is_missing_value(node)) return op;
  lw_fail_at(node, "formula-syntax.number-among-text");
  return LW_NONE;
}

size_t lw_compile_any(lw_program *program, lw_node *node) {
  return lw_is_text(program, node) ? compile_text(program, node) : lw_compile_number(program, node);
}

size_t lw_compile_date(lw_program *program, const lw_node *node) {
  double days = lw_read_iso_date(node->name);
  if (!isnan(days)) return lw_emit_constant(program, days);
  lw_fail_at(node, "not-numeric.quoted");
  return LW_NONE;
}

// ---- Comparisons

static bool offer_quotes(const lw_node *node, const char *id) {
  lw_doubt doubt = lw_doubt_about(node, id);
  lw_text quoted = lw_enclosed(node->formula->job, "'", node->source, "'");
  doubt.edits[LW_AS_ALGEBRA] = (lw_edit){node->source, quoted};
  lw_add_doubt(node->formula, doubt);
  return lw_refuse_doubts_with(node->formula, (lw_entry){.kind = LW_END});
}

// Without quotes, 2020-01-31 would be 1988, and the f of sex == f a column.
static bool check_quotes(const lw_program *program, const lw_node *side, lw_node *other) {
  if (side->kind == LW_NODE_SUM && !isnan(lw_read_iso_date(side->source))) {
    return offer_quotes(side, "formula-syntax.bare-date");
  }
  bool is_truth = side->kind == LW_NODE_NUMBER && side->name.length;
  if (is_truth && lw_is_text(program, other))
    return offer_quotes(side, "formula-syntax.bare-level");
  bool unknown = side->kind == LW_NODE_NAME || side->kind == LW_NODE_PARAMETER;
  if (!unknown || other->kind != LW_NODE_COLUMN) return true;
  if (isnan(code_of_level(program->job, other->index, side->name))) return true;
  return offer_quotes(side, "formula-syntax.bare-level");
}

// Rows from JSON have their dates as text.
static bool holds_dates(const lw_program *program, const lw_node *node) {
  if (node->kind != LW_NODE_COLUMN || !program->schema->is_category[node->index]) return false;
  struct lw_given_levels levels = levels_of(program->job, node->index);
  for (size_t k = 0; k < levels.count; k++) {
    if (isnan(lw_read_iso_date(levels.texts[k]))) return false;
  }
  return true;
}

// In year == '2005' the quotes are harmless. In date > '2005' they would hide a mistake.
static size_t compile_number_side(lw_program *program, lw_node *side, bool equality) {
  if (!equality && holds_dates(program, side)) return compile_category(program, side, true);
  double quoted = side->kind == LW_NODE_TEXT && equality ? as_number(side->name) : NAN;
  return isnan(quoted) ? lw_compile_number(program, side) : lw_emit_constant(program, quoted);
}

static size_t compile_pair(lw_program *program, lw_node *left, lw_node *right) {
  int symbol = right->joined_by;
  bool equality = symbol == LW_TOKEN_EQUAL || symbol == LW_TOKEN_UNEQUAL;
  value_type types[] = {type_of(program->schema, left), type_of(program->schema, right)};
  if (!check_quotes(program, left, right) || !check_quotes(program, right, left)) return LW_NONE;
  // Quoted text follows the other side.
  bool as_text = equality && (left->kind == LW_NODE_TEXT    ? types[1] == TEXT
                              : right->kind == LW_NODE_TEXT ? types[0] == TEXT
                                                            : types[0] == TEXT || types[1] == TEXT);
  size_t a = as_text ? compile_text(program, left) : compile_number_side(program, left, equality);
  size_t b = as_text ? compile_text(program, right) : compile_number_side(program, right, equality);
  if (equality) {
    size_t equal = lw_emit(program, LW_OP_EQUAL, a, b);
    return symbol == LW_TOKEN_EQUAL ? equal : lw_emit(program, LW_OP_NOT, equal, equal);
  }
  lw_op_kind kind = symbol == '<' || symbol == '>' ? LW_OP_LESS : LW_OP_AT_MOST;
  bool rising = symbol == '<' || symbol == LW_TOKEN_AT_MOST;
  return lw_emit(program, kind, rising ? a : b, rising ? b : a);
}

// 1 < x < 5 is 1 < x & x < 5.
size_t lw_compile_comparison(lw_program *program, lw_node *node) {
  lw_node *right = node->first->next;
  size_t result = compile_pair(program, node->first, right);
  for (; right->next && result != LW_NONE; right = right->next) {
    result = lw_emit(program, LW_OP_AND, result, compile_pair(program, right, right->next));
  }
  return result;
}

// The sum of each branch where it applies. The other adds −0, which changes no number.
size_t lw_compile_ifelse(lw_program *program, lw_node *call,
                         size_t (*compile_branch)(lw_program *, lw_node *)) {
  if (!lw_check_arguments(call, 3, 3, (const char *[]){"test", "yes", "no"})) return LW_NONE;
  lw_bind_names(program->schema, call);
  size_t test = lw_compile_number(program, call->first);
  size_t yes = lw_emit(program, LW_OP_WHERE, compile_branch(program, call->first->next), test);
  size_t otherwise = lw_emit(program, LW_OP_NOT, test, test);
  size_t no = compile_branch(program, call->first->next->next);
  return lw_emit(program, LW_OP_ADD, yes, lw_emit(program, LW_OP_WHERE, no, otherwise));
}

void lw_report_unknown_levels(const lw_program *program, lw_node *root) {
  lw_job *job = program->job;
  lw_report_list(job, "unknownLevels");
  for (lw_node *node = root; node; node = lw_next_node(root, node)) {
    if (node->kind != LW_NODE_TEXT || !node->parent || node->parent->kind != LW_NODE_COMPARISON)
      continue;
    const lw_node *other = node->previous ? node->previous : node->next;
    if (other->kind != LW_NODE_COLUMN || !program->schema->is_category[other->index]) continue;
    if (!isnan(code_of_level(job, other->index, node->name))) continue;
    lw_report_object(job, NULL);
    lw_report_count(job, "column", other->index);
    lw_report_text(job, "level", node->name);
    lw_report_end(job);
  }
  lw_report_end(job);
}
