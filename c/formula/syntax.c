#include "formula/syntax.h"

#include <string.h>

typedef struct {
  lw_job *job;
  lw_text text;
  lw_token token;
  const char *previous_end;
  int depth;
} parser;

// Each of these returns null once the job has failed.
static lw_node *parse_chain(parser *self, lw_node_kind kind);

static void advance(parser *self) {
  self->previous_end = self->token.source.bytes + self->token.source.length;
  lw_next_token(self->job, self->text, &self->token);
}

static bool accept(parser *self, int kind) {
  if (self->token.kind != kind) return false;
  advance(self);
  return true;
}

static lw_node *unexpected(parser *self, const char *expected) {
  lw_token token = self->token;
  lw_job *job = lw_at(self->job, token.position);
  if (token.kind == LW_TOKEN_END) {
    lw_fail_in_words(job, "formula-syntax", "The formula ends too soon: %s is missing.", expected);
  } else {
    lw_fail_in_words(job, "formula-syntax", "Expected %s, but found “%.*s”.", expected,
                     LW_SHOW(token.source));
  }
  return NULL;
}

// What is left over after an operand is most often a name with a space in it, or 2x for 2*x.
static bool expect(parser *self, int kind, const char *expected) {
  if (accept(self, kind)) return true;
  if (self->token.kind < LW_TOKEN_NUMBER && self->token.kind != '(') {
    return unexpected(self, expected);
  }
  return lw_fail_in_words(
      lw_at(self->job, self->token.position), "formula-syntax",
      "An operator such as + or * is missing before “%.*s”. If it is part of a column's "
      "name, put the name between backticks, as in `Time (s)`.",
      LW_SHOW(self->token.source));
}

// A node for all that was read from `start` on.
static lw_node *make(parser *self, lw_node_kind kind, const lw_token *start, lw_node *first) {
  lw_node *node = LW_NEW(self->job, lw_node, 1);
  if (lw_failed(self->job)) return NULL;
  *node =
      (lw_node){.kind = kind,
                .first = first,
                .source = {start->source.bytes, (size_t)(self->previous_end - start->source.bytes)},
                .position = start->position,
                .name = start->name,
                .quoted = start->kind == LW_TOKEN_QUOTED_NAME,
                .number = start->number};
  return node;
}

static lw_node *parse_arguments(parser *self) {
  lw_node *first = NULL, **link = &first;
  do {
    lw_node *argument = parse_chain(self, LW_NODE_SUM);
    if (argument && argument->kind == LW_NODE_NAME && accept(self, '=')) {
      lw_text keyword = argument->name;
      argument = parse_chain(self, LW_NODE_SUM);
      if (argument) argument->keyword = keyword;
    }
    if (!argument) return NULL;
    *link = argument;
    link = &argument->next;
  } while (accept(self, ','));
  return expect(self, ')', "a closing )") ? first : NULL;
}

static lw_node *parse_primary(parser *self) {
  lw_token start = self->token;
  if (accept(self, LW_TOKEN_NUMBER)) return make(self, LW_NODE_NUMBER, &start, NULL);
  if (accept(self, '.')) return make(self, LW_NODE_DOT, &start, NULL);
  if (accept(self, LW_TOKEN_QUOTED_NAME)) return make(self, LW_NODE_NAME, &start, NULL);
  if (accept(self, LW_TOKEN_NAME)) {
    if (!accept(self, '(')) return make(self, LW_NODE_NAME, &start, NULL);
    return make(self, LW_NODE_CALL, &start, parse_arguments(self));
  }
  if (!accept(self, '(')) return unexpected(self, "a column or a number");
  lw_node *inner = parse_chain(self, LW_NODE_SUM);
  expect(self, ')', "a closing )");
  return make(self, LW_NODE_GROUP, &start, inner);
}

static lw_node *parse_unary(parser *self) {
  lw_token start = self->token;
  if (self->depth++ > LW_MAX_NESTING) {
    lw_fail_in_words(lw_at(self->job, start.position), "limit",
                     "The formula is nested more than %d deep. Use fewer parentheses.",
                     LW_MAX_NESTING);
    return NULL;
  }
  lw_node *node;
  if (accept(self, '-')) {
    node = make(self, LW_NODE_NEGATE, &start, parse_unary(self));
  } else if (accept(self, '+')) {
    node = parse_unary(self);
  } else {
    node = parse_primary(self);
    if (node && accept(self, '^')) {
      node->next = parse_unary(self);
      node = make(self, LW_NODE_POWER, &start, node);
    }
  }
  self->depth--;
  return node;
}

static lw_node *parse_operand(parser *self, lw_node_kind chain) {
  return chain == LW_NODE_INTERACTION ? parse_unary(self) : parse_chain(self, chain + 1);
}

static lw_node *parse_chain(parser *self, lw_node_kind kind) {
  static const char operators[][2] = {{'+', '-'}, {'*', '/'}, {':', ':'}};
  lw_token start = self->token;
  lw_node *first = parse_operand(self, kind), *last = first;
  while (last &&
         (self->token.kind == operators[kind][0] || self->token.kind == operators[kind][1])) {
    int symbol = self->token.kind;
    advance(self);
    last = last->next = parse_operand(self, kind);
    if (last) last->joined_by = symbol;
  }
  if (!last) return NULL;
  return last == first ? first : make(self, kind, &start, first);
}

bool lw_parse_formula(lw_job *job, lw_text text, lw_syntax *syntax) {
  if (text.length > LW_MAX_FORMULA_BYTES) {
    return lw_fail_in_words(
        job, "limit", "The formula is longer than %d bytes. Write y ~ . for all other columns.",
        LW_MAX_FORMULA_BYTES);
  }
  parser self = {.job = job, .text = text};
  lw_next_token(job, text, &self.token);
  if (self.token.kind == '~' || self.token.kind == LW_TOKEN_END) {
    return lw_fail_in_words(lw_at(job, 0), "formula-syntax",
                            "Start the formula with the column to predict, as in y ~ x.");
  }
  syntax->response = parse_chain(&self, LW_NODE_SUM);
  if (!syntax->response) return false;
  if (!accept(&self, '=') && !expect(&self, '~', "a ~ (as in y ~ x)")) return false;
  syntax->right = parse_chain(&self, LW_NODE_SUM);
  if (syntax->right) expect(&self, LW_TOKEN_END, "the end of the formula");
  return !lw_failed(job);
}

lw_node *lw_unwrapped(lw_node *node) {
  while (node->kind == LW_NODE_GROUP || (lw_is_call(node, "I") && !node->first->next)) {
    node = node->first;
  }
  return node;
}
