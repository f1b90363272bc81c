#include "table/sample.h"

#include "table/words.h"

enum { KEPT_COMMENTS = 4, CONVINCING_ROWS = 24 };

static bool are_alike(const lw_profile *a, const lw_profile *b) {
  return a->count == b->count && !(a->values & b->words) && !(a->words & b->values) &&
         !a->values == !b->values;
}

// As the details above a table are: a label, and one value.
static bool is_pair(const lw_profile *row) {
  return row->words & 1 && row->present <= 2;
}

void lw_take_sample(lw_sample *sample, char delimiter) {
  lw_records *records = sample->records;
  records->delimiter = delimiter;
  lw_seek_record(records, sample->start, sample->first_line);
  sample->count = 0;
  size_t comments = 0, alike = 0;
  bool gap = false;
  while (sample->count < LW_SAMPLE_ROWS && alike < CONVINCING_ROWS && lw_next_record(records)) {
    lw_profile row = lw_profile_record(sample->spelling, records);
    row.after_gap = gap;
    gap = !row.filled;
    if (gap) continue;
    lw_profile *next = &sample->rows[sample->count];
    comments = row.comment ? comments + 1 : 0;
    // Of many comments, the first and those just above the data matter.
    if (comments > KEPT_COMMENTS + 1) {
      next--;
      memmove(next - KEPT_COMMENTS + 1, next - KEPT_COMMENTS + 2, (KEPT_COMMENTS - 1) * sizeof row);
    } else {
      sample->count++;
    }
    *next = row;
    bool data = row.values && !row.comment && !is_pair(&row);
    alike = data && sample->count > 1 && are_alike(next - 1, next) ? alike + 1 : 0;
  }
}

static double weigh(const lw_profile *row) {
  double values = (double)lw_count_bits(row->values), present = (double)row->present;
  if (!row->values) return row->count == 1 ? 0.3 : row->present == 1 ? 0.001 : 0.05 * present;
  return is_pair(row) ? 0.25 : 1 + 2 * values * values / present;
}

static void add_kinds(lw_kinds *kinds, const lw_profile *row) {
  kinds->values |= row->values;
  kinds->words |= row->words;
  kinds->dates |= row->dates;
  kinds->wholes &= row->wholes | ~row->values;
  kinds->years |= row->years;
  kinds->suffixed |= row->suffixed;
}

lw_run lw_find_run(const lw_profile *rows, size_t count) {
  lw_run run = {.kinds.wholes = ~0ULL};
  double weight = 0, best = -1;
  for (size_t i = 0, first = 0, previous = count; i < count; i++) {
    if (rows[i].comment) continue;
    if (previous == count || !are_alike(&rows[previous], &rows[i])) first = i, weight = 0;
    previous = i;
    weight += weigh(&rows[i]);
    if (weight > best) best = weight, run.first = first, run.last = i, run.width = rows[i].count;
  }
  // The first row may be a header of years.
  for (size_t i = run.first + (run.first < run.last); i <= run.last && run.width; i++) {
    if (rows[i].comment) continue;
    add_kinds(&run.kinds, &rows[i]);
    run.present = lw_max(run.present, rows[i].present);
  }
  run.kinds.words &= ~run.kinds.values;
  return run;
}

void lw_split_row(const lw_sample *sample, const lw_profile *row) {
  lw_seek_record(sample->records, row->text.bytes, row->line);
  lw_next_record(sample->records);
}

// Split at spaces, "Time (s)" is still one name, and "Columns:" is none.
static void join_words(lw_records *records, size_t width) {
  size_t count = 0;
  bool inside = false;
  for (size_t i = 0; i < records->count; i++) {
    lw_cell cell = records->cells[i];
    bool opens = cell.quoting == LW_BARE && cell.text.length && strchr("([", cell.text.bytes[0]);
    lw_cell *last = &records->cells[count ? count - 1 : 0];
    bool after_name = count && last->quoting == LW_BARE && !strchr("([", last->text.bytes[0]);
    bool label =
        !i && records->count > width && cell.text.length && lw_text_end(cell.text)[-1] == ':';
    if (inside || (opens && after_name)) {
      last->text = lw_text_between(last->text.bytes, lw_text_end(cell.text));
      inside = !lw_has_byte(cell.text, ")]");
    } else if (!label) {
      records->cells[count++] = cell;
    }
  }
  records->count = lw_max(count, 1);
}

// "# of items" and "% fat" are names, and so is a # that has a cell to itself.
static const char *after_marker(const lw_sample *sample, const lw_profile *row) {
  lw_text line = lw_trim(row->text);
  size_t marker = lw_comment_marker(line);
  char delimiter = sample->records->delimiter;
  const char *after = line.bytes + marker;
  if (!marker || (*after == delimiter && *after != ' ') || !memcmp(after, " of ", 4)) return NULL;
  return line.bytes[0] == '%' && !lw_splits_at_spaces(delimiter) ? NULL : after;
}

static bool split_as(lw_records *records, const char *start, char delimiter, size_t width) {
  records->delimiter = delimiter;
  lw_seek_record(records, start, 1);
  if (!lw_next_record(records)) return false;
  if (delimiter == ' ' && records->count > width) join_words(records, width);
  return records->count == width;
}

// Where spaces or tabs part the data, a header is often typed another way.
bool lw_split_names(const lw_sample *sample, const lw_profile *row, size_t width) {
  lw_records *records = sample->records;
  const char *unmarked = after_marker(sample, row), *start = unmarked ? unmarked : row->text.bytes;
  char own = records->delimiter;
  const char ways[] = {own, '\t', LW_WIDE_GAPS, ',', ';', ' '};
  bool loose = lw_splits_at_spaces(own) || own == LW_SPACED_COMMA ||
               (own == '\t' && (unmarked || row->count == 1));
  bool fits = false;
  for (size_t i = 0; i < (loose ? sizeof ways : 1) && !fits; i++) {
    bool title = ways[i] == ' ' && own == '\t' && !unmarked;
    fits = !title && split_as(records, start, ways[i], width);
    if (fits && own == ' ' && !i && lw_text_end(records->cells[0].text)[-1] == ',') fits = false;
  }
  if (!fits && unmarked && row->count == width)
    fits = split_as(records, row->text.bytes, own, width);
  // As in "#<tab>x<tab>y" above two columns.
  if (!fits && sample->checks && start[0] == '#' && start[1] == own)
    fits = split_as(records, start + 2, own, width);
  if (!fits) split_as(records, start, own, width);
  records->delimiter = own;
  return fits;
}

bool lw_is_detail(const lw_sample *sample, const lw_profile *row) {
  lw_text line = lw_trim(row->text);
  const char *colon = memchr(line.bytes, ':', line.length), *end = lw_text_end(line);
  if (!sample->checks || !colon || row->comment || lw_has_byte(line, "([")) return false;
  if (memchr(colon + 1, ':', (size_t)(end - colon - 1))) return false;
  char delimiter = sample->records->delimiter;
  if (!lw_splits_at_spaces(delimiter)) return row->present == 2 && colon[1] == delimiter;
  // "Columns: x y" names them, and so does "Year: Jan Feb".
  const char *space = memchr(line.bytes, ' ', line.length);
  return (colon + 1 == end || colon[1] == ' ') && ((space && space < colon) || row->count == 2);
}
