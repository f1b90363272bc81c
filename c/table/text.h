// The text of cells: what surrounds it, what is cleaned from it, and whether it is UTF-8.
#ifndef LW_TEXT_H
#define LW_TEXT_H

#include "base/ascii.h"
#include "table/bytes.h"
#include "table/records.h"

bool lw_same_text(lw_text a, lw_text b);
bool lw_has_byte(lw_text text, const char *any_of);
uint32_t lw_hash_text(lw_text text);

// The character at *at, which moves past it.
uint32_t lw_next_character(const char **at, const char *end);

// The first of several cells that each end with a zero byte. `cells` moves past it.
static inline lw_text lw_take_cell(lw_text *cells) {
  size_t length = 0;
  while (length < cells->length && cells->bytes[length]) length++;
  lw_text cell = {cells->bytes, length};
  *cells = lw_text_between(lw_text_end(cell) + (length < cells->length), lw_text_end(*cells));
  return cell;
}

// Without spaces of any kind or invisible characters at its ends.
lw_text lw_trim(lw_text text);

// Writes the cell as it is kept: trimmed, unescaped, without control characters other than tabs and
// line breaks, and with plain spaces. `room` has as many bytes as the cell.
lw_text lw_clean(lw_cell cell, char *room);

// How many bytes can be read as they are: UTF-8 with no accent apart from its letter.
// `composes` says whether such an accent stopped the count.
size_t lw_count_plain_utf8(lw_text text, bool *composes);

#endif
