// The one printer of cells: values as text that the reader takes back, and rows of them as CSV.
#include "base/report.h"
#include "numeric/shortest.h"
#include "table/number.h"
#include "table/text.h"

enum { DAY = 86400000, HOUR = 3600000, FIRST_DAY = -719528, LAST_DAY = 2932896 }; // years 0 to 9999

static char *write_padded(int64_t number, int width, char *to) {
  for (int i = width; i-- > 0; number /= 10) to[i] = (char)('0' + number % 10);
  return to + width;
}

// What follows the hour.
static char *write_minutes(int milliseconds, bool with_seconds, char *to) {
  *to++ = ':';
  to = write_padded(milliseconds / 60000, 2, to);
  if (!with_seconds && milliseconds % 60000 == 0) return to;
  *to++ = ':';
  to = write_padded(milliseconds / 1000 % 60, 2, to);
  if (milliseconds % 1000 == 0) return to;
  *to++ = '.';
  return write_padded(milliseconds % 1000, 3, to);
}

// ISO, without the parts that are zero. Years count from March (Hinnant's civil_from_days).
static char *write_date(double days, char *to) {
  int64_t milliseconds = (int64_t)rint(days * DAY) + (int64_t)(719468 + 146097) * DAY;
  int count = (int)(milliseconds / DAY), time = (int)(milliseconds % DAY), in_era = count % 146097;
  int year = (in_era - in_era / 1460 + in_era / 36524 - in_era / 146096) / 365;
  int in_year = in_era - (365 * year + year / 4 - year / 100), month = (5 * in_year + 2) / 153;
  to = write_padded(year + (count / 146097 - 1) * 400 + (month > 9), 4, to);
  *to++ = '-';
  to = write_padded((month + 2) % 12 + 1, 2, to);
  *to++ = '-';
  to = write_padded(in_year - (153 * month + 2) / 5 + 1, 2, to);
  if (!time) return to;
  *to++ = ' ';
  return write_minutes(time % HOUR, false, write_padded(time / HOUR, 2, to));
}

// Without its seconds, 0:05 could be read back as minutes and seconds.
static char *write_clock(lw_wide_powers *powers, double days, char *to) {
  int64_t milliseconds = (int64_t)rint(fabs(days) * DAY), hours = milliseconds / HOUR;
  if (days < 0) *to++ = '-';
  to = lw_write_number(powers, (double)hours, '.', to);
  return write_minutes((int)(milliseconds % HOUR), true, to);
}

// In at most LW_NUMBER_BYTES. What is missing or infinite is left empty.
static char *write_value(lw_wide_powers *powers, double value, int kind, char mark, char *to) {
  if (!isfinite(value)) return to;
  bool on_calendar = value >= FIRST_DAY && value <= LAST_DAY;
  if (kind == LW_WRITE_DATE && on_calendar) return write_date(value, to);
  if (kind == LW_WRITE_CLOCK && on_calendar) return write_clock(powers, value, to);
  return lw_write_number(powers, value, mark, to);
}

bool lw_cells_write(lw_job *job, const double *values, size_t count, int kind) {
  lw_wide_powers *powers = LW_NEW(job, lw_wide_powers, 1);
  char *text = lw_job_alloc(job, count, LW_NUMBER_BYTES + 1), *to = text;
  if (lw_failed(job)) return false;
  for (size_t i = 0; i < count; i++) to = write_value(powers, values[i], kind, '.', to) + 1;
  lw_report_text(job, "cells", lw_text_between(text, to));
  return !lw_failed(job);
}

// ---- CSV in which a spreadsheet finds no formula

static inline bool may_end_cell(char byte) {
  return byte == ',' || byte == ';' || byte == '\t' || byte == '\r' || byte == '\n';
}

// A spreadsheet runs a cell that starts with = + - or @, or with one of their full-width forms.
static bool starts_formula(lw_text text) {
  while (text.length && !lw_is_digit(text.bytes[0])) {
    text = lw_trim(text);
    if (!text.length) break;
    const char *rest = text.bytes;
    uint32_t first = lw_next_character(&rest, lw_text_end(text));
    if (first - 0xff01 < 94) first -= 0xfee0;
    if (first != '"') return first == '=' || first == '+' || first == '-' || first == '@';
    text = lw_text_between(rest, lw_text_end(text));
  }
  return false;
}

// A signed number, or a lone dash, is no formula.
static bool is_harmless(lw_powers *powers, lw_text text) {
  lw_number number;
  if (text.length == 1) return text.bytes[0] == '-';
  char last = text.bytes[text.length - 1];
  return (text.bytes[0] == '-' || text.bytes[0] == '+') && (lw_is_digit(last) || last == '%') &&
         lw_read_number(powers, text, '.', &number) && (number.unit.length <= 1 || number.money);
}

// An apostrophe makes a formula text. A spreadsheet may split cells at another mark than this
// file's, so what follows any such mark is guarded too. It takes at most 2 * length + 3 bytes.
static char *write_text(lw_powers *powers, lw_text text, char delimiter, char *to) {
  const char *end = lw_text_end(text);
  bool quoted = false;
  for (const char *at = text.bytes; at < end; at++) {
    // Between semicolons, a decimal comma needs no quotes.
    bool in_number = *at == ',' && delimiter == ';' && at + 1 < end && lw_is_digit(at[1]);
    quoted |= *at == '"' || (may_end_cell(*at) && !in_number);
  }
  if (quoted) *to++ = '"';
  if (starts_formula(text) && !is_harmless(powers, text)) *to++ = '\'';
  for (const char *at = text.bytes; at < end; at++) {
    *to++ = *at;
    if (*at == '"') *to++ = '"';
    bool cell_may_start = may_end_cell(*at) && at + 1 < end && !may_end_cell(at[1]);
    if (cell_may_start && starts_formula(lw_text_between(at + 1, end))) *to++ = '\'';
  }
  if (quoted) *to++ = '"';
  return to;
}

// Most cells are made of digits, letters and points, and are copied as they are found.
static char *write_next_cell(lw_powers *powers, lw_text *cells, char delimiter, char *to) {
  const char *from = cells->bytes;
  size_t length = 0;
  for (; length < cells->length; length++) {
    char byte = from[length];
    if (!lw_is_digit(byte) && byte != '.' && !lw_is_letter(byte)) break;
    to[length] = byte;
  }
  if (length == cells->length || from[length])
    return write_text(powers, lw_take_cell(cells), delimiter, to);
  *cells = (lw_text){from + length + 1, cells->length - length - 1};
  return to + length;
}

bool lw_csv_write(lw_job *job, const double *layout, size_t width, lw_text *texts,
                  size_t text_count, const double *values, size_t row_count, bool comma) {
  size_t text_bytes = 0;
  for (size_t i = 0; i < text_count; i++) text_bytes += texts[i].length;
  lw_powers *powers = LW_NEW(job, lw_powers, 1);
  lw_wide_powers *wide_powers = LW_NEW(job, lw_wide_powers, 1);
  size_t capacity = 0, needed = 2 * text_bytes + row_count * (width * (LW_NUMBER_BYTES + 2) + 2);
  char *csv = lw_grow(job, NULL, &capacity, needed + 1, 1), *to = csv;
  if (lw_failed(job)) return false;
  char delimiter = comma ? ';' : ',', mark = comma ? ',' : '.';
  for (size_t row = 0; row < row_count; row++) {
    const char *line = to;
    for (size_t c = 0; c < width; c++) {
      int kind = (int)layout[2 * c];
      size_t source = (size_t)layout[2 * c + 1];
      if (kind < LW_WRITE_TEXT) {
        double value = values[source * row_count + row];
        if (kind == LW_WRITE_CLOCK && value < 0) *to++ = '\'';
        to = write_value(wide_powers, value, kind, mark, to);
      } else if (kind == LW_WRITE_TEXT) {
        to = write_next_cell(powers, &texts[source], delimiter, to);
      } else {
        lw_take_cell(&texts[source]);
        continue;
      }
      *to++ = delimiter;
    }
    if (to > line) to--;
    *to++ = '\r';
    *to++ = '\n';
  }
  lw_report_buffer(job, "csv", csv, (size_t)(to - csv));
  return !lw_failed(job);
}
