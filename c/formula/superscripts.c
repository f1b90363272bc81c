#include "formula/superscripts.h"

#include <string.h>

static const char *const SUPERSCRIPTS[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁻"};
enum { MINUS = 10 };

static bool drop_last(lw_text *text, size_t superscript) {
  size_t length = strlen(SUPERSCRIPTS[superscript]);
  if (length > text->length) return false;
  if (memcmp(lw_text_end(*text) - length, SUPERSCRIPTS[superscript], length) != 0) return false;
  text->length -= length;
  return true;
}

// Takes the last digit off, or returns −1.
static int take_digit(lw_text *text) {
  for (int digit = 0; digit < MINUS; digit++) {
    if (drop_last(text, (size_t)digit)) return digit;
  }
  return -1;
}

lw_text lw_without_superscript(lw_text name) {
  if (take_digit(&name) < 0) return name;
  while (take_digit(&name) >= 0) continue;
  drop_last(&name, MINUS);
  return name;
}

lw_node *lw_exponent_node(lw_formula_text *formula, lw_text superscript, size_t end) {
  lw_node *number = LW_NEW(formula->job, lw_node, 2);
  if (!number) return NULL;
  *number = (lw_node){.kind = LW_NODE_NUMBER, .formula = formula, .position = end, .end = end};
  lw_text sign = superscript;
  double place = 1;
  for (int digit; (digit = take_digit(&sign)) >= 0; number->position--) {
    if (digit) number->number += digit * place;
    place *= 10;
  }
  number->source = lw_text_between(lw_text_end(sign), lw_text_end(superscript));
  if (sign.length == 0) return number;
  number->parent = number + 1;
  *number->parent = (lw_node){.kind = LW_NODE_NEGATE,
                              .first = number,
                              .formula = formula,
                              .source = superscript,
                              .position = number->position - 1,
                              .end = end};
  return number->parent;
}

bool lw_split_superscript(lw_node *name) {
  lw_text stem = lw_without_superscript(name->name);
  if (name->quoted || stem.length == 0 || stem.length == name->name.length) return false;
  lw_text superscript = lw_text_between(lw_text_end(stem), lw_text_end(name->name));
  lw_node *base = LW_NEW(name->formula->job, lw_node, 1);
  lw_node *exponent = lw_exponent_node(name->formula, superscript, name->end);
  if (!base || !exponent) return false;
  *base = (lw_node){.kind = LW_NODE_NAME,
                    .next = exponent,
                    .parent = name,
                    .formula = name->formula,
                    .source = stem,
                    .position = name->position,
                    .end = exponent->position,
                    .name = stem};
  exponent->previous = base;
  exponent->parent = name;
  name->kind = LW_NODE_POWER;
  name->first = base;
  name->name = (lw_text){0};
  return true;
}
