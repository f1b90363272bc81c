#include "formula/terms.h"

#include <math.h>

// Bounds the time for a formula whose terms keep cancelling; far above what LW_MAX_TERMS takes.
enum { MAX_EFFORT = 60000000, EFFORT_OF_A_TERM = 300 };

typedef struct {
  lw_job *job;
  lw_frame *frame;
  bool *in_response; // for each column
  bool intercept;
  size_t effort;
} binder;

// Adds to `list` the terms that `node` stands for. `sign` is −1 where they are to be removed.
static bool expand(binder *self, lw_node *node, int sign, lw_terms *list);

bool lw_fail_too_many_terms(lw_job *job) {
  return lw_fail_in_words(
      job, "limit",
      "The model would have more than %d terms. Use fewer columns, a lower degree or "
      "fewer interactions.",
      LW_MAX_TERMS);
}

static bool refuse(binder *self, const lw_node *node, const char *advice) {
  return lw_fail_in_words(lw_at(self->job, node->position), "formula-syntax", "“%.*s”: %s",
                          LW_SHOW(node->source), advice);
}

static bool refuse_degree(binder *self, const lw_node *node) {
  return lw_fail_in_words(lw_at(self->job, node->position), "limit",
                          "“%.*s” has a degree above %d. Choose a lower one.",
                          LW_SHOW(node->source), LW_MAX_DEGREE);
}

bool lw_same_term(const lw_term *a, const lw_term *b) {
  if (a->count != b->count) return false;
  for (size_t i = 0; i < a->count; i++) {
    const lw_part *x = &a->parts[i], *y = &b->parts[i];
    if (x->variable != y->variable || x->power != y->power || x->level != y->level) return false;
  }
  return true;
}

static size_t find(binder *self, const lw_terms *list, const lw_term *term) {
  size_t index = 0;
  while (index < list->count && !lw_same_term(&list->items[index], term)) index++;
  self->effort += index + EFFORT_OF_A_TERM;
  if (self->effort > MAX_EFFORT) lw_fail_too_many_terms(self->job);
  return index;
}

static bool add(binder *self, lw_terms *list, lw_term term) {
  size_t index = find(self, list, &term);
  if (lw_failed(self->job)) return false;
  if (index < list->count) {
    list->items[index].polynomial |= term.polynomial;
    return true;
  }
  if (list->count == LW_MAX_TERMS) return lw_fail_too_many_terms(self->job);
  lw_term *items = lw_grow(self->job, list->items, &list->capacity, index + 1, sizeof term);
  if (!items) return false;
  list->items = items;
  items[list->count++] = term;
  return true;
}

static bool add_all(binder *self, lw_terms *list, const lw_terms *more) {
  for (size_t i = 0; i < more->count; i++) {
    if (!add(self, list, more->items[i])) return false;
  }
  return true;
}

static bool remove_all(binder *self, lw_terms *list, const lw_terms *unwanted) {
  for (size_t i = 0; i < unwanted->count && !lw_failed(self->job); i++) {
    size_t index = find(self, list, &unwanted->items[i]);
    if (index == list->count) continue;
    memmove(list->items + index, list->items + index + 1,
            (--list->count - index) * sizeof(lw_term));
  }
  return !lw_failed(self->job);
}

static bool add_part(binder *self, lw_terms *list, lw_part part) {
  lw_part *parts = part.variable == LW_NONE ? NULL : LW_NEW(self->job, lw_part, 1);
  if (!parts) return false;
  *parts = part;
  return add(self, list, (lw_term){.parts = parts, .count = 1, .order = 1});
}

// As in R, a:a is a. Different powers of one number multiply.
static bool add_product(binder *self, const lw_node *node, lw_terms *list, lw_term a, lw_term b) {
  lw_term product = {.parts = LW_NEW(self->job, lw_part, a.count + b.count),
                     .order = a.order + b.order};
  if (!product.parts) return false;
  for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
    bool from_a = j == b.count || (i < a.count && a.parts[i].variable <= b.parts[j].variable);
    lw_part part = from_a ? a.parts[i++] : b.parts[j++];
    if (from_a && j < b.count && b.parts[j].variable == part.variable) {
      unsigned power = b.parts[j++].power;
      if (power != part.power)
        part = (lw_part){.variable = part.variable, .power = part.power + power};
      product.order -= product.order > 1;
    }
    if (part.power > LW_MAX_DEGREE || product.count == LW_MAX_DEGREE)
      return refuse_degree(self, node);
    product.parts[product.count++] = part;
  }
  return add(self, list, product);
}

static bool is_whole(const lw_node *node) {
  return node->kind == LW_NODE_NUMBER && node->number >= 1 && node->number == floor(node->number);
}

static size_t numeric_variable(binder *self, lw_node *node) {
  if (lw_compile_number(&self->frame->program, node) == LW_NONE) return LW_NONE;
  return lw_frame_variable(self->frame, node, false);
}

// Adds each product of `term` with powers of the variables that make up `degree`.
static bool add_monomials(binder *self, const lw_node *node, lw_terms *list, lw_term term,
                          const lw_terms *variables, size_t from, unsigned degree) {
  if (degree == 0) {
    term.order = 1;
    term.polynomial = true;
    return add(self, list, term);
  }
  for (size_t v = from; v < variables->count; v++) {
    for (unsigned power = degree; power >= (v + 1 < variables->count ? 1 : degree); power--) {
      lw_part part = {.variable = variables->items[v].parts->variable, .power = power};
      lw_terms product = {0};
      add_product(self, node, &product, term, (lw_term){.parts = &part, .count = 1});
      if (!product.items) return false;
      lw_term longer = product.items[0];
      lw_release(self->job, product.items);
      if (!add_monomials(self, node, list, longer, variables, v + 1, degree - power)) return false;
    }
  }
  return true;
}

static bool expand_polynomial(binder *self, lw_node *node, lw_terms *list) {
  lw_terms variables = {0};
  const lw_node *degree = NULL;
  for (lw_node *argument = node->first; argument; argument = argument->next) {
    // R's raw = TRUE asks for plain powers, which these always are.
    if (lw_text_is(argument->keyword, "raw")) continue;
    if (!degree && (argument->kind == LW_NODE_NUMBER || argument->kind == LW_NODE_NEGATE)) {
      degree = argument;
    } else if (!add_part(self, &variables,
                         (lw_part){.variable = numeric_variable(self, argument), .power = 1})) {
      return false;
    }
  }
  if (!degree || !is_whole(degree) || !variables.count) {
    return refuse(self, node, "poly takes columns and then a whole degree, as in poly(x, 2).");
  }
  if (degree->number > LW_MAX_DEGREE) return refuse_degree(self, node);
  for (unsigned total = 1; total <= (unsigned)degree->number; total++) {
    if (!add_monomials(self, node, list, (lw_term){0}, &variables, 0, total)) return false;
  }
  return true;
}

static bool expand_dot(binder *self, const lw_node *dot, lw_terms *list) {
  const lw_schema *schema = self->frame->program.schema;
  for (size_t column = 0; column < schema->count; column++) {
    if (self->in_response[column]) continue;
    lw_node *node = LW_NEW(self->job, lw_node, 1);
    if (!node) return false;
    *node = (lw_node){.kind = LW_NODE_COLUMN, .index = column, .position = dot->position};
    size_t known = self->frame->variable_count;
    lw_part part = {.variable = lw_frame_variable(self->frame, node, false), .power = 1};
    if (!add_part(self, list, part)) return false;
    if (part.variable == known) self->frame->variables[known].from_dot = true;
  }
  return true;
}

static bool expand_single(binder *self, lw_node *node, lw_terms *list) {
  lw_part part = {.power = 1, .label = lw_is_call(node, "I") ? node : NULL};
  lw_node *inner = lw_unwrapped(node);
  if (lw_is_call(node, "C") || lw_is_call(node, "factor")) {
    if (node->first->next) return refuse(self, node, "this takes one column, as in C(year).");
    part.variable = lw_frame_variable(self->frame, node->first, true);
    part.label = node;
  } else if (inner->kind == LW_NODE_POWER && is_whole(lw_unwrapped(inner->first->next))) {
    // Powers are formed in extended precision, after centring, however they were written.
    double power = lw_unwrapped(inner->first->next)->number;
    if (power > LW_MAX_DEGREE) return refuse_degree(self, node);
    part.variable = numeric_variable(self, inner->first);
    part.power = (unsigned)power;
  } else {
    part.variable = lw_frame_variable(self->frame, node, false);
  }
  return add_part(self, list, part);
}

static bool only_categories(const binder *self, const lw_terms *list) {
  for (size_t i = 0; i < list->count; i++) {
    for (size_t k = 0; k < list->items[i].count; k++) {
      if (!self->frame->variables[list->items[i].parts[k].variable].categorical) return false;
    }
  }
  return list->count == 1;
}

// a:b is their product, a*b is a + b + a:b, and for a category g/b is g + g:b.
static bool expand_crossing(binder *self, lw_node *node, lw_terms *list) {
  lw_terms left = {0};
  for (lw_node *operand = node->first; operand; operand = operand->next) {
    if (operand->kind == LW_NODE_NUMBER ||
        (operand->joined_by == '/' && !only_categories(self, &left))) {
      return refuse(self, node,
                    "among terms, * and / cross columns. For arithmetic write I(…) "
                    "around it, as in I(a / b).");
    }
    lw_terms right = {0}, next = {0};
    if (!expand(self, operand, 1, &right)) return false;
    if (operand->joined_by != ':' && !add_all(self, &next, &left)) return false;
    if (operand->joined_by != ':' && operand->joined_by != '/' && !add_all(self, &next, &right)) {
      return false;
    }
    for (size_t i = 0; i < left.count * right.count; i++) {
      lw_term a = left.items[i / right.count], b = right.items[i % right.count];
      if (!add_product(self, node, &next, a, b)) return false;
    }
    left = next;
  }
  return add_all(self, list, &left);
}

static bool expand_sum(binder *self, lw_node *node, int sign, lw_terms *list) {
  for (lw_node *operand = node->first; operand; operand = operand->next) {
    bool removed = operand->joined_by == '-' || node->kind == LW_NODE_NEGATE;
    lw_terms found = {0};
    if (!expand(self, operand, removed ? -sign : sign, &found)) return false;
    // R would leave y ~ -x with no term at all, which nobody means.
    if (node->kind == LW_NODE_NEGATE && found.count) {
      return refuse(self, node, "among terms, − removes one. To negate a column write I(-x).");
    }
    if (!(removed ? remove_all : add_all)(self, list, &found)) return false;
    lw_release(self->job, found.items);
  }
  return true;
}

static bool expand(binder *self, lw_node *node, int sign, lw_terms *list) {
  switch (node->kind) {
  case LW_NODE_SUM:
  case LW_NODE_NEGATE:
  case LW_NODE_GROUP:
    return expand_sum(self, node, sign, list);
  case LW_NODE_PRODUCT:
  case LW_NODE_INTERACTION:
    return expand_crossing(self, node, list);
  case LW_NODE_DOT:
    return expand_dot(self, node, list);
  case LW_NODE_NUMBER:
    self->intercept = (node->number == 1) == (sign > 0);
    return node->number == 0 || node->number == 1 ||
           refuse(self, node,
                  "only 0 and 1 can stand alone, for the intercept. If this is a "
                  "column's name, put it between backticks.");
  default:
    return lw_is_call(node, "poly") ? expand_polynomial(self, node, list)
                                    : expand_single(self, node, list);
  }
}

size_t lw_bind_response(lw_frame *frame, lw_node *response) {
  if (lw_compile_number(&frame->program, response) == LW_NONE) return LW_NONE;
  size_t variable = lw_frame_variable(frame, response, false);
  if (variable != LW_NONE) frame->variables[variable].used = true;
  return variable;
}

static void mark_columns(const lw_node *node, bool *columns) {
  if (node->kind == LW_NODE_COLUMN) columns[node->index] = true;
  for (const lw_node *part = node->first; part; part = part->next) mark_columns(part, columns);
}

// Main effects come first, then pairs, and so on; otherwise the order is as written.
static void sort_by_order(lw_terms *terms) {
  for (size_t i = 1; i < terms->count; i++) {
    lw_term term = terms->items[i];
    size_t place = i;
    for (; place > 0 && terms->items[place - 1].order > term.order; place--) {
      terms->items[place] = terms->items[place - 1];
    }
    terms->items[place] = term;
  }
}

bool lw_bind_terms(lw_frame *frame, const lw_syntax *syntax, lw_terms *terms) {
  binder self = {.job = frame->job, .frame = frame, .intercept = true};
  self.in_response = LW_NEW(self.job, bool, frame->program.schema->count);
  terms->response = lw_bind_response(frame, syntax->response);
  if (lw_failed(self.job)) return false;
  mark_columns(syntax->response, self.in_response);
  if (!expand(&self, syntax->right, 1, terms)) return false;
  terms->intercept = self.intercept;
  if (!terms->intercept && !terms->count) {
    return refuse(&self, syntax->right, "this leaves nothing to fit. Add a column, as in y ~ x.");
  }
  sort_by_order(terms);
  for (size_t i = 0; i < terms->count; i++) {
    for (size_t k = 0; k < terms->items[i].count; k++) {
      lw_part part = terms->items[i].parts[k];
      if (part.variable == terms->response) {
        return refuse(&self, syntax->response,
                      "this is on both sides of the ~. Take it off the right.");
      }
      lw_variable *variable = &frame->variables[part.variable];
      variable->used = true;
      if (part.power > variable->max_power) variable->max_power = part.power;
    }
  }
  return true;
}
