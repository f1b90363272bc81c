// Where spaces line the columns up, a name belongs to the column that it stands over.
#include "table/sample.h"
#include "table/words.h"

enum { MOST_COLUMNS = 64, TAB_STOP = 8 };

// In characters from the start of the line.
typedef struct {
  size_t start, end;
} span;

static size_t position_of(const char *line, const char *at) {
  size_t position = 0;
  for (; line < at; line++) {
    position += *line == '\t' ? TAB_STOP - position % TAB_STOP : (*line & 0xc0) != 0x80;
  }
  return position;
}

static span span_of(const lw_profile *row, lw_text text) {
  return (span){position_of(row->text.bytes, text.bytes),
                position_of(row->text.bytes, lw_text_end(text))};
}

// False unless each column keeps to a span of its own.
static bool measure_columns(const lw_sample *sample, const lw_run *run, span *columns) {
  for (size_t c = 0; c < run->width; c++) columns[c] = (span){SIZE_MAX, 0};
  for (size_t i = run->first; i <= run->last; i++) {
    const lw_profile *row = &sample->rows[i];
    if (row->comment) continue;
    lw_split_row(sample, row);
    for (size_t c = 0; c < run->width; c++) {
      span cell = span_of(row, sample->records->cells[c].text);
      columns[c] = (span){lw_min(columns[c].start, cell.start), lw_max(columns[c].end, cell.end)};
      if (c && columns[c - 1].end > columns[c].start) return false;
    }
  }
  return true;
}

// The column that the word overlaps most; `width` if it overlaps none.
static size_t column_under(const span *columns, size_t width, span word) {
  size_t best = width, most = 0;
  for (size_t c = 0; c < width; c++) {
    size_t start = lw_max(word.start, columns[c].start), end = lw_min(word.end, columns[c].end);
    if (end > start + most) best = c, most = end - start;
  }
  return best;
}

// A word over a gap goes with the word that is a single space away, as in "of days".
static void adopt_loose_words(const span *words, size_t *owners, size_t count, size_t width) {
  for (size_t i = count - 1; i-- > 0;) {
    if (owners[i] == width && words[i].end + 1 == words[i + 1].start) owners[i] = owners[i + 1];
  }
  for (size_t i = 1; i < count; i++) {
    if (owners[i] == width && words[i - 1].end + 1 == words[i].start) owners[i] = owners[i - 1];
  }
}

size_t lw_align_names(const lw_sample *sample, const lw_profile *row, const lw_run *run) {
  lw_records *records = sample->records;
  size_t width = run->width, named = 0, owners[2 * MOST_COLUMNS];
  span columns[MOST_COLUMNS], words[2 * MOST_COLUMNS];
  lw_cell names[MOST_COLUMNS];
  char own = records->delimiter;
  if (!lw_splits_at_spaces(own) || width < 2 || width > MOST_COLUMNS || !run->kinds.values)
    return 0;
  if (!measure_columns(sample, run, columns)) return 0;

  lw_text line = lw_trim(row->text);
  size_t marker = lw_comment_marker(line);
  records->delimiter = ' ';
  lw_seek_record(records, line.bytes + marker, row->line);
  size_t count = lw_next_record(records) ? records->count : 0;
  records->delimiter = own;
  if (!count || count > 2 * width) return 0;
  bool spread = false;
  for (size_t i = 0; i < count; i++) {
    if (records->cells[i].quoting != LW_BARE) return 0;
    words[i] = span_of(row, records->cells[i].text);
    owners[i] = column_under(columns, width, words[i]);
    spread |= words[i].start > (i ? words[i - 1].end : marker) + 1;
  }
  // Words with single spaces between them were not put in place.
  if (!spread) return 0;
  adopt_loose_words(words, owners, count, width);

  for (size_t c = 0; c < width; c++) names[c] = (lw_cell){{line.bytes, 0}, LW_BARE};
  for (size_t i = 0; i < count; i++) {
    if (owners[i] == width) return 0;
    lw_text *name = &names[owners[i]].text, word = records->cells[i].text;
    if (i && name->length && words[i - 1].end + 1 != words[i].start) return 0;
    named += !name->length;
    *name = lw_text_between(name->length ? name->bytes : word.bytes, lw_text_end(word));
  }
  // A # is the name of the one column that has no other, if it stands over it.
  lw_text mark = {line.bytes, marker};
  if (named + 1 == width && !names[0].text.length &&
      !column_under(columns, width, span_of(row, mark))) {
    names[0].text = mark;
    named++;
  }
  memcpy(records->cells, names, width * sizeof *names);
  records->count = width;
  return named;
}
