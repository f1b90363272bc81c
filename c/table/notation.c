// Each part is respelled as the number that it stands for, such as 6.674e-11 kg, and read as that.
// So it is rounded once, and may have any mark, grouping or unit that a plain number may.
#include "table/notation.h"

#include <math.h>

#include "table/words.h"

enum { LONGEST = 80 };

// What follows a number's digits: any power of ten, as "e-11", and then any unit.
typedef struct {
  char exponent[8];
  bool times_ten; // the power was not written with an e
  lw_text unit;
} ending;

static uint32_t peek(lw_text text) {
  const char *at = text.bytes;
  return text.length ? lw_next_character(&at, lw_text_end(text)) : 0;
}

static lw_text after_first(lw_text text) {
  const char *at = text.bytes;
  if (text.length) lw_next_character(&at, lw_text_end(text));
  return lw_text_between(at, lw_text_end(text));
}

static bool take(lw_text *text, const char *start) {
  size_t length = strlen(start);
  if (text->length < length || memcmp(text->bytes, start, length) != 0) return false;
  *text = lw_text_between(text->bytes + length, lw_text_end(*text));
  return true;
}

static bool take_times(lw_text *text) {
  static const char *const signs[] = {"×", "x", "X", "*", "·", "⋅"};
  for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
    if (take(text, signs[i])) return true;
  }
  return false;
}

// The digit that a character is, on the line or above it; 0 if it is none.
static char digit_of(uint32_t character, bool raised) {
  static const uint32_t superscripts[] = {0x2070, 0xb9,   0xb2,   0xb3,   0x2074,
                                          0x2075, 0x2076, 0x2077, 0x2078, 0x2079};
  for (uint32_t digit = 0; digit < 10; digit++) {
    if (character == (raised ? superscripts[digit] : '0' + digit)) return (char)('0' + digit);
  }
  return 0;
}

static bool take_exponent(lw_text *text, bool raised, char *exponent) {
  bool bracketed = !raised && take(text, "(");
  bool negative = raised ? take(text, "⁻") : take(text, "-") || take(text, "−");
  if (!negative) take(text, raised ? "⁺" : "+");
  size_t length = 0;
  exponent[length++] = 'e';
  exponent[length++] = negative ? '-' : '+';
  for (; length < 5 && digit_of(peek(*text), raised); *text = after_first(*text))
    exponent[length++] = digit_of(peek(*text), raised);
  exponent[length] = 0;
  return length > 2 && (!bracketed || take(text, ")"));
}

// 10³ or 10^3. In 103 the power has lost its height, and there is no telling.
static bool take_power_of_ten(lw_text *text, char *exponent) {
  if (!take(text, "10")) return false;
  bool on_the_line = take(text, "^") || take(text, "**");
  return take_exponent(text, !on_the_line, exponent);
}

static ending read_ending(lw_text text) {
  ending found = {.times_ten = true};
  lw_text rest = text = lw_trim(text);
  bool has_power = false;
  if (take_times(&rest)) {
    rest = lw_trim(rest);
    has_power = take_power_of_ten(&rest, found.exponent);
  } else if (take(&rest, "e") || take(&rest, "E")) {
    found.times_ten = false;
    has_power = take_exponent(&rest, false, found.exponent);
  }
  if (!has_power) return (ending){.unit = text};
  found.unit = lw_trim(rest);
  return found;
}

// One side of a ±, or a whole cell.
typedef struct {
  lw_text digits; // with any sign before them
  ending end;
} part;

static part read_part(lw_text text) {
  const char *at = (text = lw_trim(text)).bytes, *end = lw_text_end(text);
  part found = {.digits = {"1", 1}, .end.times_ten = true};
  lw_text rest = text;
  if (take_power_of_ten(&rest, found.end.exponent)) {
    found.end.unit = lw_trim(rest);
    return found;
  }
  while (at < end && !lw_is_digit(*at)) at++;
  while (at < end && (lw_is_digit(*at) || *at == '.' || *at == ',' || *at == '\'' ||
                      (*at == ' ' && end - at > 1 && lw_is_digit(at[1]))))
    at++;
  return (part){lw_text_between(text.bytes, at), read_ending(lw_text_between(at, end))};
}

static bool read_as_number(lw_powers *powers, const part *written, char mark, lw_number *number) {
  char plain[LONGEST + sizeof written->end.exponent + 2];
  lw_text pieces[] = {written->digits,
                      {written->end.exponent, strlen(written->end.exponent)},
                      {" ", written->end.unit.length > 0},
                      written->end.unit};
  size_t length = 0;
  for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
    if (pieces[i].length) memcpy(plain + length, pieces[i].bytes, pieces[i].length);
    length += pieces[i].length;
  }
  return lw_read_number(powers, (lw_text){plain, length}, mark, number) && isfinite(number->value);
}

static bool split_at_sign(lw_text text, lw_text *value, lw_text *sigma) {
  for (const char *at = text.bytes; at < lw_text_end(text); at++) {
    *sigma = lw_text_between(at, lw_text_end(text));
    *value = lw_text_between(text.bytes, at);
    if (take(sigma, "±") || take(sigma, "+/-") || take(sigma, "+/−") || take(sigma, "+-"))
      return true;
  }
  return false;
}

// Gives each side what the two share. Fails where that could be read in two ways.
static bool read_parts(lw_text value, lw_text sigma, part *parts) {
  const char *closing = take(&value, "(") ? memchr(sigma.bytes, ')', sigma.length) : NULL;
  parts[0] = read_part(value);
  parts[1] = read_part(closing ? lw_text_between(sigma.bytes, closing) : sigma);
  ending *first = &parts[0].end, *second = &parts[1].end;
  if (closing) {
    if (*first->exponent || *second->exponent || first->unit.length || second->unit.length)
      return false;
    *first = *second = read_ending(lw_text_between(closing + 1, lw_text_end(sigma)));
    return true;
  }
  // In 1.2 ± 0.1×10³ the power may be meant for both, and in 45 ± 5% the σ may be a share of 45.
  if (second->times_ten && !*first->exponent) return false;
  if (!first->unit.length && lw_has_byte(second->unit, "%")) return false;
  if (!first->unit.length) first->unit = second->unit;
  return !second->unit.length || lw_same_text(first->unit, second->unit);
}

bool lw_may_be_notation(const lw_unit *unit) {
  if (!unit->length || !(unit->bytes[0] & 0x80)) return false;
  lw_text text = lw_unit_text(unit);
  return digit_of(peek(text), true) || take(&text, "±") || take(&text, "⁻");
}

bool lw_read_notation(lw_powers *powers, lw_text text, char mark, lw_number *number,
                      double *sigma) {
  lw_text left, right;
  part parts[2];
  if (text.length > LONGEST) return false;
  if (!split_at_sign(text, &left, &right)) {
    parts[0] = read_part(text);
    return parts[0].end.times_ten && read_as_number(powers, &parts[0], mark, number);
  }
  if (peek(left) == '(' && !lw_has_byte(right, ")")) return false;
  lw_number spread;
  if (!read_parts(left, right, parts) || !read_as_number(powers, &parts[0], mark, number) ||
      !read_as_number(powers, &parts[1], mark, &spread))
    return false;
  // Either side may show the mark of both: the first number of 1,234 ± 0,005 is no thousand.
  unsigned evidence = number->evidence | spread.evidence;
  if (number->other_mark != spread.other_mark) {
    char other = mark == '.' ? ',' : '.';
    read_as_number(powers, &parts[0], other, number);
    read_as_number(powers, &parts[1], other, &spread);
    number->other_mark = true;
  }
  number->evidence = evidence;
  if (spread.value >= 0) *sigma = spread.value;
  return spread.value >= 0;
}
