#include "formula/names.h"

#include <wctype.h>

enum { COMPARED_LETTERS = 40, SUGGESTIONS = 3 };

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

const char *lw_name_quote(lw_text name) {
  for (size_t i = 0; i < name.length; i++) {
    unsigned char c = (unsigned char)name.bytes[i];
    bool letter = c >= 0x80 || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    if (!letter && !(i > 0 && (c == '.' || (c >= '0' && c <= '9')))) return "`";
  }
  return "";
}

// A name that begins a column's, as "temp" does "Temperature (°C)", is as near as one slip.
size_t lw_name_remoteness(lw_text name, lw_text column) {
  lw_text beginning = {column.bytes, lw_min(column.length, name.length)};
  return lw_min(edit_distance(name, column), 1 + 2 * edit_distance(name, beginning));
}

bool lw_fail_unknown_column(lw_job *job, const lw_schema *schema, const lw_node *node,
                            const char *opening) {
  size_t nearest[SUGGESTIONS + 1], distances[SUGGESTIONS + 1], count = 0;
  for (size_t i = 0; i < schema->count; i++) {
    size_t distance = lw_name_remoteness(node->name, schema->names[i]), place = count;
    for (; place > 0 && distances[place - 1] > distance; place--) {
      nearest[place] = nearest[place - 1];
      distances[place] = distances[place - 1];
    }
    nearest[place] = i;
    distances[place] = distance;
    count = lw_min(count + 1, SUGGESTIONS);
  }
  // One clear favourite stands alone.
  while (count > 1 && distances[0] <= 2 && distances[count - 1] > distances[0] + 1) count--;
  char list[LW_MESSAGE_BYTES] = "";
  for (size_t i = 0, used = 0; i < count; i++) {
    const char *before = i == 0 ? " Did you mean " : i + 1 < count ? ", " : " or ";
    used += lw_print(list + used, sizeof list - used, "%s%s%.*s%s%s", before,
                     LW_SHOW_NAME(schema->names[nearest[i]]), i + 1 < count ? "" : "?");
  }
  return lw_fail_in_words(lw_about(lw_at(job, node->position), node->name), "unknown-column",
                          "%s “%.*s”.%s", opening, LW_SHOW(node->name), list);
}
