#include "formula/names.h"

#include <string.h>
#include <wctype.h>

#include "formula/doubts.h"
#include "formula/products.h"
#include "formula/superscripts.h"

enum { COMPARED_LETTERS = 40, SUGGESTIONS = LW_MOST_CHOICES };

// Takes the first character off UTF-8 text.
static wint_t take_lower_case(lw_text *text) {
  const unsigned char *bytes = (const unsigned char *)text->bytes;
  size_t length = 1;
  while (length < text->length && length < 4 && (bytes[length] & 0xc0) == 0x80) length++;
  wint_t letter = length == 1 ? bytes[0] : bytes[0] & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) letter = letter << 6 | (bytes[i] & 0x3f);
  *text = (lw_text){text->bytes + length, text->length - length};
  return towlower(letter);
}

static bool equal_but_for_case(lw_text a, lw_text b) {
  while (a.length && b.length) {
    if (take_lower_case(&a) != take_lower_case(&b)) return false;
  }
  return a.length == b.length;
}

size_t lw_exact_column(const lw_schema *schema, lw_text name) {
  for (size_t i = 0; i < schema->count; i++) {
    if (lw_text_equal(schema->names[i], name)) return i;
  }
  return LW_NONE;
}

size_t lw_find_column(const lw_schema *schema, lw_text name) {
  size_t found = lw_exact_column(schema, name);
  if (found != LW_NONE) return found;
  for (size_t i = 0; i < schema->count; i++) {
    if (!equal_but_for_case(schema->names[i], name)) continue;
    if (found != LW_NONE) return LW_NONE;
    found = i;
  }
  return found;
}

// Version 1 had no superscripts. A parameter of its time keeps such a name as I(I(σ²)).
static bool may_be_power(const lw_schema *schema, const lw_node *node, bool in_curve) {
  if (node->formula->of_version_1) return false;
  const lw_node *outer = node->parent ? node->parent->parent : NULL;
  if (in_curve && outer && lw_is_call(outer, "I") && lw_is_call(node->parent, "I")) return false;
  return lw_find_column(schema, node->name) == LW_NONE;
}

static bool is_constant(const lw_node *node) {
  bool is_branch = node->previous && lw_is_call(node->parent, "ifelse");
  return lw_text_is(node->name, "pi") || lw_text_is(node->name, "e") ||
         (is_branch && lw_text_is(node->name, "NA"));
}

// TRUE and FALSE, on one side of a comparison, are 1 and 0.
static bool bind_truth(lw_node *node) {
  if (!node->parent || node->parent->kind != LW_NODE_COMPARISON) return false;
  bool is_true = equal_but_for_case(node->name, LW_LITERAL("true"));
  if (!is_true && !equal_but_for_case(node->name, LW_LITERAL("false"))) return false;
  node->kind = LW_NODE_NUMBER;
  node->number = is_true;
  return true;
}

void lw_bind_name(const lw_schema *schema, lw_node *node, bool in_curve) {
  size_t column = lw_exact_column(schema, node->name);
  if (column == LW_NONE && !node->quoted) {
    if (bind_truth(node)) return;
    bool has_superscript = lw_without_superscript(node->name).length < node->name.length;
    if (has_superscript && may_be_power(schema, node, in_curve) && lw_split_superscript(node)) {
      lw_bind_name(schema, node->first, in_curve);
      return;
    }
    bool constant = is_constant(node);
    if (constant || in_curve) {
      node->kind = constant ? LW_NODE_CONSTANT : LW_NODE_PARAMETER;
      return;
    }
  }
  if (column == LW_NONE) column = lw_find_column(schema, node->name);
  if (column == LW_NONE) return;
  node->kind = LW_NODE_COLUMN;
  node->index = column;
  node->name = schema->names[column];
}

void lw_bind_names(const lw_schema *schema, lw_node *root) {
  for (lw_node *node = root; node; node = lw_next_node(root, node)) {
    if (node->kind == LW_NODE_NAME) lw_bind_name(schema, node, false);
  }
}

bool lw_uses_column(const lw_node *root) {
  for (const lw_node *node = root; node; node = lw_next_node(root, node)) {
    if (node->kind == LW_NODE_COLUMN) return true;
  }
  return false;
}

bool lw_has_column(const lw_node *root, size_t column) {
  for (const lw_node *node = root; node; node = lw_next_node(root, node)) {
    if (node->kind == LW_NODE_COLUMN && node->index == column) return true;
  }
  return false;
}

// Levenshtein's distance between the names' beginnings.
static size_t edit_distance(lw_text a, lw_text b) {
  wint_t letters[COMPARED_LETTERS];
  size_t costs[COMPARED_LETTERS + 1] = {0}, count = 0;
  for (; b.length && count < COMPARED_LETTERS; count++) {
    letters[count] = take_lower_case(&b);
    costs[count + 1] = count + 1;
  }
  for (size_t i = 0; a.length && i < COMPARED_LETTERS; i++) {
    wint_t letter = take_lower_case(&a);
    size_t diagonal = costs[0]++;
    for (size_t j = 1; j <= count; j++) {
      size_t replaced = diagonal + (letter != letters[j - 1]);
      diagonal = costs[j];
      costs[j] = lw_min(replaced, 1 + lw_min(costs[j], costs[j - 1]));
    }
  }
  return costs[count];
}

// A name that begins a column's, as "temp" does "Temperature (°C)", is as near as one slip.
size_t lw_name_remoteness(lw_text name, lw_text column) {
  lw_text beginning = {column.bytes, lw_min(column.length, name.length)};
  return lw_min(edit_distance(name, column), 1 + 2 * edit_distance(name, beginning));
}

// The columns that are nearest to the name, the best first, but for those under `response`.
// Returns how many there are.
static size_t find_nearest(const lw_schema *schema, lw_text name, const lw_node *response,
                           lw_text *nearest) {
  size_t distances[SUGGESTIONS + 1], count = 0;
  for (size_t i = 0; i < schema->count; i++) {
    if (lw_has_column(response, i)) continue;
    size_t distance = lw_name_remoteness(name, schema->names[i]), place = count;
    for (; place > 0 && distances[place - 1] > distance; place--) {
      nearest[place] = nearest[place - 1];
      distances[place] = distances[place - 1];
    }
    nearest[place] = schema->names[i];
    distances[place] = distance;
    count = lw_min(count + 1, SUGGESTIONS);
  }
  // One clear favourite stands alone.
  while (count > 1 && distances[0] <= 2 && distances[count - 1] > distances[0] + 1) count--;
  return count;
}

bool lw_fail_unknown_column(const lw_schema *schema, const lw_node *node, const char *id) {
  lw_formula_text *formula = node->formula;
  lw_job *job = formula->job;
  lw_text *nearest = LW_NEW(job, lw_text, SUGGESTIONS + 1);
  lw_entry *list = LW_NEW(job, lw_entry, 2);
  if (lw_failed(job)) return false;
  const lw_node *side = node;
  while (side->parent) side = side->parent;
  const lw_node *response = side == formula->response ? NULL : formula->response;
  size_t count = find_nearest(schema, node->name, response, nearest);
  for (size_t i = 0; i < count; i++) nearest[i] = lw_quoted_name(job, nearest[i]);
  // lnx is no slip: it is ln(x).
  lw_text spelled_out = lw_as_product(schema, node, false);
  if (spelled_out.length && !memchr(spelled_out.bytes, '*', spelled_out.length)) {
    nearest[0] = spelled_out;
    count = 1;
  }
  formula->doubt_count = 0;
  for (const lw_node *same = side; same; same = lw_next_node(side, same)) {
    if (same->kind < LW_NODE_NAME || !lw_text_equal(same->name, node->name)) continue;
    lw_doubt doubt = lw_doubt_about(same, id);
    doubt.text = same->name;
    for (size_t i = 0; i < count; i++) doubt.edits[i] = (lw_edit){same->source, nearest[i]};
    lw_add_doubt(formula, doubt);
  }
  lw_about(job, node->name);
  *list = lw_texts_value("anyOf", nearest, count);
  return lw_refuse_doubts_with(formula,
                               (lw_entry){.kind = LW_ENTRIES, .name = "nearest", .data = list});
}
