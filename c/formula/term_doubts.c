#include "formula/term_doubts.h"

#include "formula/conditions.h"
#include "formula/spelling.h"

// Whether it has a number as its value, and so could stand inside I().
static bool is_arithmetic(const lw_frame *frame, const lw_node *root) {
  for (const lw_node *node = root; node; node = lw_next_node(root, node)) {
    bool category = node->kind == LW_NODE_COLUMN &&
                    frame->program.schema->is_category[node->index] &&
                    !(node->parent && node->parent->kind == LW_NODE_COMPARISON);
    bool terms = node->kind == LW_NODE_DOT || node->kind == LW_NODE_INTERACTION;
    if (category || terms || lw_makes_terms(node)) return false;
  }
  return true;
}

static const lw_node *inside_parentheses(const lw_node *node) {
  while (node->kind == LW_NODE_GROUP) node = node->first;
  return node;
}

// Whether it is `number` or its negative.
static bool is_literal(const lw_node *node, double number) {
  if (node->kind == LW_NODE_NEGATE) node = node->first;
  return node->kind == LW_NODE_NUMBER && node->number == number;
}

// How many terms it lists with + and *, or 0 if it does any other arithmetic with them.
static size_t count_listed(const lw_node *node) {
  node = inside_parentheses(node);
  if (node->kind != LW_NODE_SUM && node->kind != LW_NODE_PRODUCT) {
    return node->kind != LW_NODE_NEGATE && lw_uses_column(node);
  }
  size_t count = 0;
  for (const lw_node *operand = node->first; operand; operand = operand->next) {
    if (operand->joined_by == '-' || operand->joined_by == '/') return 0;
    if (node->kind == LW_NODE_SUM && (is_literal(operand, 0) || is_literal(operand, 1))) continue;
    size_t inner = count_listed(operand);
    if (inner == 0) return 0;
    count += inner;
  }
  return count;
}

bool lw_is_list_of_terms(const lw_frame *frame, const lw_node *base) {
  if (is_arithmetic(frame, base)) return count_listed(base) > 1;
  base = inside_parentheses(base);
  return base->kind == LW_NODE_DOT || base->kind == LW_NODE_SUM || base->kind == LW_NODE_PRODUCT;
}

bool lw_is_shifted(const lw_frame *frame, const lw_node *group) {
  const lw_node *sum = group->first;
  if (group->formula->of_version_1) return false;
  if (sum->kind != LW_NODE_SUM || !lw_uses_column(sum) || !is_arithmetic(frame, sum)) return false;
  for (const lw_node *operand = sum->first; operand; operand = operand->next) {
    const lw_node *inner = inside_parentheses(operand);
    if (inner->kind == LW_NODE_SUM || lw_uses_column(inner)) continue;
    if (!is_literal(inner, 0) && !is_literal(inner, 1)) return true;
  }
  return false;
}

static lw_edit as_one_term(const lw_node *node) {
  const lw_node *inner = inside_parentheses(node);
  return (lw_edit){node->source, lw_enclosed(node->formula->job, "I(", inner->source, ")")};
}

static lw_edit as_terms(const lw_frame *frame, const lw_node *node, const lw_terms *terms) {
  const lw_node *parent = node->parent;
  bool bare = !parent || (parent->kind == LW_NODE_SUM && node->joined_by != '-');
  return (lw_edit){node->source, lw_spell_terms(frame, terms, bare)};
}

bool lw_doubt_power(const lw_frame *frame, const lw_node *power, const lw_terms *terms) {
  if (!is_arithmetic(frame, power)) return false;
  lw_doubt doubt = lw_doubt_about(power, "ambiguous-formula.power");
  doubt.edits[LW_AS_ALGEBRA] = doubt.edits[LW_AS_VERSION_1] = as_one_term(power);
  doubt.edits[LW_AS_R] = as_terms(frame, power, terms);
  lw_add_doubt(power->formula, doubt);
  return true;
}

// Whether a column is in two numeric factors, as in x * sin(x). Whoever writes I() knows R's rules,
// and x * (x > 3) is the usual way to fit two lines.
static bool repeats_column(const lw_frame *frame, const lw_node *product) {
  for (const lw_node *factor = product->first; factor; factor = factor->next) {
    if (lw_is_call(factor, "I") || lw_is_condition(factor) || !is_arithmetic(frame, factor))
      continue;
    for (const lw_node *later = factor->next; later; later = later->next) {
      if (lw_is_call(later, "I") || lw_is_condition(later) || !is_arithmetic(frame, later))
        continue;
      for (const lw_node *node = factor; node; node = lw_next_node(factor, node)) {
        if (node->kind == LW_NODE_COLUMN && lw_has_column(later, node->index)) return true;
      }
    }
  }
  return false;
}

// The numeric factors go into one I(), which is still crossed with the others: I(x * x) * g.
// Null text if there are not two of them.
static lw_text multiplied(const lw_frame *frame, const lw_node *product) {
  lw_writer numbers = {.job = frame->job}, others = {.job = frame->job};
  size_t count = 0;
  for (const lw_node *factor = product->first; factor; factor = factor->next) {
    bool numeric = is_arithmetic(frame, factor);
    if (!numeric) lw_write_word(&others, product->kind == LW_NODE_PRODUCT ? " * " : ":");
    if (numeric) lw_write_word(&numbers, count++ ? " * " : "I(");
    lw_write(numeric ? &numbers : &others, factor->source);
  }
  lw_write_word(&numbers, ")");
  lw_write(&numbers, lw_written(&others));
  return count > 1 ? lw_written(&numbers) : (lw_text){0};
}

// Whether it divides, or has a constant factor, and so crosses nothing.
static bool is_only_arithmetic(const lw_frame *frame, const lw_node *product) {
  for (const lw_node *factor = product->first; factor; factor = factor->next) {
    const lw_node *inner = factor->kind == LW_NODE_NEGATE ? factor->first : factor;
    bool constant = inner->kind == LW_NODE_NUMBER || inner->kind == LW_NODE_CONSTANT;
    if (constant || factor->joined_by == '/') return is_arithmetic(frame, product);
  }
  return false;
}

// Whoever crosses a poly() means terms.
static bool has_polynomial(const lw_node *product) {
  for (const lw_node *node = product; node; node = lw_next_node(product, node)) {
    if (lw_is_call(node, "poly")) return true;
  }
  return false;
}

bool lw_doubt_crossing(const lw_frame *frame, const lw_node *product, const lw_terms *terms,
                       bool absorbed) {
  if (has_polynomial(product)) return false;
  bool repeats = absorbed || (product->kind == LW_NODE_PRODUCT && repeats_column(frame, product));
  // Version 1 took x * -1 for x without the intercept.
  if (!repeats && !is_only_arithmetic(frame, product)) return false;
  lw_doubt doubt = lw_doubt_about(product, "ambiguous-formula.crossing");
  doubt.edits[LW_AS_ALGEBRA] = (lw_edit){product->source, multiplied(frame, product)};
  if (!doubt.edits[LW_AS_ALGEBRA].text.bytes) return false;
  doubt.edits[LW_AS_R] = doubt.edits[LW_AS_VERSION_1] = as_terms(frame, product, terms);
  lw_add_doubt(product->formula, doubt);
  return true;
}

bool lw_doubt_group(const lw_frame *frame, const lw_node *group, const lw_terms *terms) {
  const lw_node *sum = group->first;
  if (sum->kind != LW_NODE_SUM || !lw_uses_column(sum) || !is_arithmetic(frame, sum)) return false;
  const lw_node *one = sum->first;
  while (one && !is_literal(one, 1)) one = one->next;
  if (!one) return false;
  lw_doubt doubt = lw_doubt_about(group, "ambiguous-formula.shift");
  doubt.edits[LW_AS_ALGEBRA] = as_one_term(group);
  doubt.edits[LW_AS_R] = doubt.edits[LW_AS_VERSION_1] = as_terms(frame, group, terms);
  lw_add_doubt(group->formula, doubt);
  return true;
}

void lw_doubt_removal(const lw_frame *frame, const lw_node *operand, const lw_terms *removed,
                      bool first_in_sum) {
  const lw_node *sum = operand->parent;
  const char *start = lw_text_end(operand->previous->source);
  lw_doubt doubt = lw_doubt_about(operand, "ambiguous-formula.removal");
  lw_edit added = {lw_text_between(start, operand->source.bytes), LW_LITERAL(" + ")};
  lw_edit dropped = {lw_text_between(start, lw_text_end(operand->source)), LW_LITERAL("")};
  doubt.edits[LW_AS_ALGEBRA] = added;
  doubt.edits[LW_AS_R] = removed->count ? as_terms(frame, operand, removed) : dropped;
  doubt.edits[LW_AS_VERSION_1] = doubt.edits[LW_AS_R];
  bool one_quantity = first_in_sum && is_arithmetic(frame, sum);
  if (one_quantity && sum->parent) { // parentheses around a difference show that it is meant so
    doubt.edits[LW_AS_ALGEBRA] = as_one_term(sum->parent);
    doubt.edits[LW_AS_OTHER] = added;
  } else if (one_quantity) {
    doubt.edits[LW_AS_OTHER] = as_one_term(sum);
  }
  lw_add_doubt(operand->formula, doubt);
}

bool lw_doubt_arithmetic(const lw_frame *frame, const lw_node *product) {
  if (product->formula->of_version_1 || !is_only_arithmetic(frame, product)) return false;
  lw_doubt doubt = lw_doubt_about(product, "formula-syntax.arithmetic");
  doubt.edits[LW_AS_ALGEBRA] = as_one_term(product);
  lw_add_doubt(product->formula, doubt);
  return true;
}

void lw_doubt_negation(const lw_frame *frame, const lw_node *negation) {
  lw_doubt doubt = lw_doubt_about(negation, "formula-syntax.negation");
  lw_text sign = lw_text_between(negation->source.bytes, negation->first->source.bytes);
  doubt.edits[LW_AS_ALGEBRA] = (lw_edit){sign, LW_LITERAL("")};
  if (is_arithmetic(frame, negation)) doubt.edits[LW_AS_OTHER] = as_one_term(negation);
  lw_add_doubt(negation->formula, doubt);
}

// It is a column such as `2015`, or the constant of a line, which the intercept will find.
void lw_doubt_number(const lw_frame *frame, const lw_node *number) {
  lw_doubt doubt = lw_doubt_about(number, "formula-syntax.number");
  const lw_node *whole =
      number->parent && number->parent->kind == LW_NODE_NEGATE ? number->parent : number;
  lw_edit edit = {whole->source, LW_LITERAL("1")};
  if (lw_exact_column(frame->program.schema, number->source) != LW_NONE) {
    edit = (lw_edit){number->source, lw_quoted_name(frame->job, number->source)};
  } else if (whole->joined_by) {
    edit =
        (lw_edit){lw_text_between(lw_text_end(whole->previous->source), lw_text_end(whole->source)),
                  LW_LITERAL("")};
  }
  doubt.edits[LW_AS_ALGEBRA] = edit;
  lw_add_doubt(number->formula, doubt);
}

void lw_restate_intercept(const lw_node *right, bool intercept) {
  lw_edit edit = {{lw_text_end(right->source), 0},
                  intercept ? LW_LITERAL(" + 1") : LW_LITERAL(" - 1")};
  lw_add_doubt(right->formula, (lw_doubt){.edits = {[LW_AS_R] = edit, [LW_AS_VERSION_1] = edit}});
}
