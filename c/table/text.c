#include "table/text.h"

#include "table/bytes.h"

enum { INVALID = 0x110000, LINE_SEPARATOR = 0x2028 };

bool lw_same_text(lw_text a, lw_text b) {
  if (a.length != b.length) return false;
  size_t i = 0;
  for (; i + 8 <= a.length; i += 8) {
    if (lw_load_word(a.bytes + i) != lw_load_word(b.bytes + i)) return false;
  }
  while (i < a.length && a.bytes[i] == b.bytes[i]) i++;
  return i == a.length;
}

LW_APART size_t lw_count_plain_utf8(lw_text text, bool *composes) {
  const char *at = text.bytes, *end = lw_text_end(text);
  *composes = false;
  while (at < end) {
    while (end - at > 32 && !lw_top_bits(lw_load_bytes(at) | lw_load_bytes(at + 16))) at += 32;
    if (end - at > 16) at += __builtin_ctz(lw_top_bits(lw_load_bytes(at)) | 1U << 16);
    do {
      const char *start = at;
      uint32_t character = lw_next_character(&at, end);
      // Combining accents, Hangul vowels and finals, and the voicing marks of kana.
      *composes = character - 0x300 < 0x70 || character - 0x1160 < 0xa0 || character - 0x3099 < 2;
      if (*composes || character == INVALID) return (size_t)(start - text.bytes);
    } while (at < end && *at & 0x80);
  }
  return text.length;
}

bool lw_has_byte(lw_text text, const char *any_of) {
  for (; *any_of; any_of++) {
    if (memchr(text.bytes, *any_of, text.length)) return true;
  }
  return false;
}

// FNV-1a.
uint32_t lw_hash_text(lw_text text) {
  uint32_t hash = 2166136261;
  for (size_t i = 0; i < text.length; i++) hash = (hash ^ (uint8_t)text.bytes[i]) * 16777619;
  return hash;
}

uint32_t lw_next_character(const char **at, const char *end) {
  static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
  uint32_t character = (uint8_t)(*at)[0];
  ++*at;
  if (character < 0x80) return character;
  if (character < 0xc0 || character > 0xf4) return INVALID;
  int more = 1 + (character >= 0xe0) + (character >= 0xf0);
  character &= 0x3fU >> more;
  for (int i = 0; i < more; i++, ++*at) {
    if (*at == end || (**at & 0xc0) != 0x80) return INVALID;
    character = character << 6 | (**at & 0x3f);
  }
  bool valid = character >= smallest[more] && character < INVALID && character >> 11 != 0x1b;
  return valid ? character : INVALID;
}

static bool is_space(uint32_t character) {
  return character == ' ' || character == 0xa0 || character - 0x2000 <= 10 || character == 0x202f ||
         character == 0x3000;
}

// Controls, the zero-width space, direction marks and the byte-order mark.
static bool is_invisible(uint32_t character) {
  return character < ' ' || character - 0x7f <= 0x20 || character == 0x200b ||
         character - 0x200e < 2 || character - 0x202a < 5 || character == 0xfeff;
}

static bool is_blank(const char **at, const char *end) {
  uint32_t character = lw_next_character(at, end);
  return is_space(character) || is_invisible(character);
}

// The length of a terminal's colour code, such as ESC [ 1;31 m.
static size_t colour_code_length(const char *at, const char *end) {
  if (end - at < 3 || at[0] != 0x1b || at[1] != '[') return 0;
  const char *last = at + 2;
  while (last < end - 1 && (lw_is_digit(*last) || *last == ';')) last++;
  return *last == 'm' ? (size_t)(last + 1 - at) : 0;
}

lw_text lw_trim(lw_text text) {
  const char *start = text.bytes, *end = lw_text_end(text);
  while (start < end && (uint8_t)(*start - '!') > '~' - '!') {
    const char *next = start;
    if (colour_code_length(start, end) || !is_blank(&next, end)) break;
    start = next;
  }
  while (start < end && (uint8_t)(end[-1] - '!') > '~' - '!') {
    const char *last = end - 1;
    while (last > start && (*last & 0xc0) == 0x80) last--;
    const char *next = last;
    if (!is_blank(&next, end)) break;
    end = last;
  }
  return lw_text_between(start, end);
}

lw_text lw_clean(lw_cell cell, char *room) {
  char *to = room;
  for (const char *at = cell.text.bytes, *end = lw_text_end(cell.text); at < end;) {
    if (cell.quoting == LW_ESCAPED && end - at > 1 && at[1] == '"') {
      at += *at == '"' || (*at == '\\' && (end - at < 3 || at[2] != '"'));
    }
    if (*at >= ' ' && *at < 0x7f) {
      *to++ = *at++;
      continue;
    }
    size_t code = colour_code_length(at, end);
    at += code;
    if (code) continue;
    const char *start = at;
    uint32_t character = lw_next_character(&at, end);
    if (is_space(character)) {
      *to++ = ' ';
    } else if (character == LINE_SEPARATOR) {
      *to++ = '\n';
    } else if (!is_invisible(character) || character == '\t' || character == '\n' ||
               character == '\r') {
      while (start < at) *to++ = *start++;
    }
  }
  return lw_trim(lw_text_between(room, to));
}
