#include "formula/parameters.h"

#include "formula/doubts.h"
#include "formula/functions.h"
#include "formula/products.h"
#include "formula/superscripts.h"

static bool is_loose_e(const lw_node *node) {
  if (node->kind != LW_NODE_CONSTANT || !lw_text_is(node->name, "e")) return false;
  return !lw_is_base_of_power(node) || node->next->kind == LW_NODE_NUMBER;
}

// Whether the node is added to, or subtracted from, all the rest of the curve.
static bool is_summand(const lw_node *node) {
  return !node->parent || (node->parent->kind == LW_NODE_SUM && !node->parent->parent);
}

static bool has_parameter_factor(const lw_node *product) {
  for (const lw_node *factor = product->first; factor; factor = factor->next) {
    if (factor->kind == LW_NODE_PARAMETER) return true;
  }
  return false;
}

typedef enum { EULERS_NUMBER, PARAMETER, EITHER } meaning_of_e;

// In e^(k * x) it is always Euler's number. Elsewhere it is a parameter if it follows a parameter
// d, or is a coefficient of the whole curve. In a * e it could not be fitted apart from a.
static meaning_of_e read_loose_e(const lw_node *right) {
  bool follows_d = false, coefficient = false, only_beside_parameters = true;
  const lw_node *judged = NULL;
  for (const lw_node *node = right; node; node = lw_next_node(right, node)) {
    follows_d |= node->kind == LW_NODE_PARAMETER && lw_text_is(node->name, "d");
    if (!is_loose_e(node)) continue;
    const lw_node *term =
        node->parent && node->parent->kind == LW_NODE_PRODUCT ? node->parent : node;
    if (term == judged) continue;
    judged = term;
    if (has_parameter_factor(term)) continue;
    only_beside_parameters = false;
    coefficient |= is_summand(term);
  }
  if (only_beside_parameters) return EULERS_NUMBER;
  return follows_d || coefficient ? PARAMETER : EITHER;
}

static bool is_as_it_is(const lw_node *node) {
  return node->parent && lw_is_call(node->parent, "I");
}

void lw_bind_parameters(const lw_schema *schema, lw_node *right) {
  bool e_was_constant = right->formula->of_version_1;
  for (lw_node *node = right; node; node = lw_next_node(right, node)) {
    if (node->kind == LW_NODE_NAME) lw_bind_name(schema, node, true);
  }
  if (e_was_constant || read_loose_e(right) != PARAMETER) return;
  for (lw_node *node = right; node; node = lw_next_node(right, node)) {
    if (is_loose_e(node)) node->kind = LW_NODE_PARAMETER;
  }
}

static bool is_taken(const lw_schema *schema, const lw_node *right, lw_text name) {
  for (const lw_node *node = right; node; node = lw_next_node(right, node)) {
    if (lw_text_equal(node->name, name)) return true;
  }
  return lw_exact_column(schema, name) != LW_NONE;
}

static void doubt_e(const lw_schema *schema, lw_formula_text *formula, lw_node *right) {
  bool either = formula->of_version_1 || read_loose_e(right) == EITHER;
  lw_text parameter = LW_LITERAL("e1");
  while (either && !lw_failed(formula->job) && is_taken(schema, right, parameter)) {
    parameter = lw_enclosed(formula->job, "", parameter, "1");
  }
  for (lw_node *node = right; node; node = lw_next_node(right, node)) {
    if (!lw_text_is(node->name, "e")) continue;
    lw_doubt doubt = lw_doubt_about(node, "ambiguous-formula.e");
    lw_edit number = {node->source, LW_LITERAL("exp(1)")};
    doubt.edits[LW_AS_ALGEBRA] = number;
    if (either && is_loose_e(node)) {
      doubt.edits[LW_AS_R] = (lw_edit){node->source, parameter};
      doubt.edits[LW_AS_VERSION_1] = number;
      lw_add_doubt(formula, doubt);
    } else if (node->kind == LW_NODE_COLUMN && !node->quoted && lw_is_base_of_power(node) &&
               lw_uses_column(node->next)) {
      doubt.id = "ambiguous-formula.column-e";
      doubt.edits[LW_AS_R] = (lw_edit){node->source, LW_LITERAL("`e`")};
      doubt.edits[LW_AS_VERSION_1] = doubt.edits[LW_AS_R];
      lw_add_doubt(formula, doubt);
    }
  }
}

static bool ends_in_column(lw_text name, const lw_node *column) {
  if (!column || column->kind != LW_NODE_COLUMN || column->name.length >= name.length) return false;
  const char *end = lw_text_end(name);
  return lw_text_equal(column->name, lw_text_between(end - column->name.length, end));
}

// In kx * x, x / dx and (x - cx), the column's name is a subscript.
static bool has_subscript(const lw_node *node) {
  const lw_node *parent = node->parent;
  if (!parent || is_summand(node) || parent->kind > LW_NODE_PRODUCT) return false;
  return ends_in_column(node->name, node->previous) || ends_in_column(node->name, node->next);
}

// A divisor or an exponent stays one only between parentheses: 1/ax^2 is 1/(a * x^2).
static const lw_node *needing_parentheses(const lw_node *node) {
  const lw_node *whole = lw_is_base_of_power(node) ? node->parent : node, *outer = whole;
  while (outer->parent && outer->parent->kind == LW_NODE_NEGATE) outer = outer->parent;
  bool exponent = outer->parent && outer->parent->kind == LW_NODE_POWER && !outer->next;
  return exponent || outer->joined_by == '/' ? whole : NULL;
}

// A curve needs a column, so the name can stay as it is only if there is one elsewhere.
static void doubt_product(const lw_node *node, lw_text product, bool may_stay) {
  lw_formula_text *formula = node->formula;
  bool call = node->kind == LW_NODE_CALL;
  lw_doubt doubt =
      lw_doubt_about(node, call ? "unknown-function.product" : "ambiguous-formula.product");
  lw_text span = doubt.text = (lw_text){node->source.bytes, node->name.length};
  lw_edit as_it_is = {span, lw_enclosed(formula->job, "I(", span, ")")};
  bool has_signs = lw_with_plain_signs(formula->job, span).bytes != NULL;
  const lw_node *whole = has_signs ? NULL : needing_parentheses(node);
  if (whole) {
    lw_text end = {lw_text_end(whole->source), 0};
    lw_doubt closing = {.edits[LW_AS_ALGEBRA] = {end, LW_LITERAL(")")}};
    if (may_stay) closing.edits[LW_AS_R] = (lw_edit){end, LW_LITERAL("")};
    product = lw_enclosed(formula->job, "(", product, "");
    lw_add_doubt(formula, closing);
  }
  doubt.edits[LW_AS_ALGEBRA] = (lw_edit){span, product};
  if (may_stay) doubt.edits[LW_AS_R] = doubt.edits[LW_AS_VERSION_1] = as_it_is;
  lw_add_doubt(formula, doubt);
}

static bool is_named(const lw_node *node, lw_text name) {
  return node->kind == LW_NODE_PARAMETER && lw_text_equal(node->name, name);
}

// Today σ² is a power, but it was a name like any other.
static bool keep_superscript(const lw_node *right, const lw_node *first) {
  if (lw_without_superscript(first->name).length == first->name.length) return false;
  for (const lw_node *node = first; node; node = lw_next_node(right, node)) {
    if (!is_named(node, first->name) || (is_as_it_is(node) && is_as_it_is(node->parent))) continue;
    lw_edit kept = {node->source, lw_enclosed(node->formula->job, "I(I(", node->source, "))")};
    lw_add_doubt(node->formula, (lw_doubt){.edits[LW_AS_VERSION_1] = kept});
  }
  return true;
}

// All the places of one name are judged together, from its first on.
static void doubt_name(const lw_schema *schema, const lw_node *right, const lw_node *first) {
  if (first->formula->of_version_1 && keep_superscript(right, first)) return;
  const lw_node *telling = first;
  for (const lw_node *node = first; node; node = lw_next_node(right, node)) {
    if (is_named(node, first->name) && (is_summand(node) || lw_is_base_of_power(node)))
      telling = node;
  }
  lw_text product = lw_as_product(schema, telling, is_summand(telling));
  if (!product.bytes) return;
  bool uses_column = lw_uses_column(right);
  if (!uses_column && lw_find_column(schema, first->name) != LW_NONE) return; // an unknown column
  for (const lw_node *node = first; node; node = lw_next_node(right, node)) {
    if (is_named(node, first->name) && (is_as_it_is(node) || has_subscript(node))) return;
  }
  for (const lw_node *node = first; node; node = lw_next_node(right, node)) {
    if (is_named(node, first->name)) doubt_product(node, product, uses_column);
  }
}

void lw_doubt_parameters(const lw_schema *schema, lw_node *right) {
  lw_formula_text *formula = right->formula;
  lw_text judged[LW_MAX_PARAMETERS];
  size_t count = 0;
  for (lw_node *node = right; node && count < LW_MAX_PARAMETERS; node = lw_next_node(right, node)) {
    if (node->kind == LW_NODE_CALL && !lw_is_known_call(node)) {
      lw_text product = lw_as_product(schema, node, false);
      if (!product.bytes) return; // compiling will refuse it
      doubt_product(node, product, false);
    }
    if (node->kind != LW_NODE_PARAMETER) continue;
    size_t j = 0;
    while (j < count && !lw_text_equal(judged[j], node->name)) j++;
    if (j < count) continue;
    judged[count++] = node->name;
    doubt_name(schema, right, node);
  }
  doubt_e(schema, formula, right);
}
