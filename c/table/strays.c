// Records that are not plainly data: comments, footnotes, headers, other tables, and rows that are
// too short or too long.
#include "table/reader.h"
#include "table/words.h"

enum { KEEP = LW_SKIP_REASONS };

void lw_skip_record(lw_job *job, lw_reader *reader, lw_skip_reason reason) {
  lw_text line = lw_trim(reader->records.text);
  size_t filler = 0;
  while (filler < line.length && strchr(",;\t\" ", line.bytes[filler])) filler++;
  if (filler == line.length) return;
  lw_add_place(job, &reader->skipped[reason], reader->records.line, reader->pass.rows);
  if (reason <= LW_TEXT_LINE) lw_find_declared_missing(job, &reader->spelling, line);
}

static bool is_comment(const lw_reader *reader, const lw_profile *row) {
  lw_text line = lw_trim(row->text);
  size_t marker = lw_comment_marker(line);
  if (!marker) return row->comment;
  bool spaced = marker == line.length || line.bytes[marker] == ' ';
  // #ff0000 and #1 are data in a column of words.
  return spaced ||
         (row->words & 1 && (reader->kinds.values & 1 || row->count != reader->field_count));
}

// A blank line sets things apart, unless the whole file is spaced out with them.
static bool is_set_apart(const lw_findings *pass) {
  return pass->after_gap && 4 * pass->gaps <= pass->rows + 3;
}

static bool starts_other_table(const lw_reader *reader, const lw_profile *row) {
  const lw_kinds *kinds = &reader->kinds;
  bool apart = is_set_apart(&reader->pass);
  if (!reader->pass.rows || row->present < 2) return false;
  bool wider = reader->header && !row->words && row->filled > reader->field_count;
  if (row->values) return apart && (wider || (row->years && lw_names_columns_by_value(row, kinds)));
  lw_wording wording = lw_study_wording(&reader->records);
  if (wording.distinct < 2 || wording.prose) return false;
  bool other_width = row->filled != reader->width;
  if (lw_splits_at_spaces(reader->records.delimiter) && !apart && other_width) return false;
  if (apart) return row->words & kinds->values || (other_width && !kinds->values);
  bool all_names = lw_count_bits(row->words) == row->filled && row->filled >= reader->width;
  if (all_names && reader->sections != LW_FIRST_SECTION && kinds->values &&
      lw_repeats_a_name(reader))
    return true;
  static const char trouble[] = "error err fail failed timeout overflow invalid unknown absent no "
                                "not bad lost warning ";
  return !kinds->words && all_names && !lw_mentions(row->text, trouble);
}

// A title, a footnote, or a figure worked out below the table.
static bool is_remark(const lw_reader *reader, const lw_profile *row) {
  const lw_records *records = &reader->records;
  lw_mask values = reader->kinds.values;
  bool apart = is_set_apart(&reader->pass), whole = row->count == reader->field_count;
  if (!row->words) return false;
  lw_text lead = lw_trim(records->cells[__builtin_ctzll(row->words)].text);
  if (reader->width == 1) return values && apart && lw_looks_like_prose(lead);
  size_t fitting = lw_count_bits(row->values & values), strays = lw_count_bits(row->words & values);
  if (lw_splits_at_spaces(records->delimiter) && !whole && strays > fitting) return true;
  if (apart && row->filled < reader->width && strays && strays >= fitting) return true;
  bool sentence =
      !row->values && lw_has_spaced_comma(row->text) && lw_looks_like_sentence(row->text);
  if (reader->check_layout && values && sentence) return true;
  // Chinese and Japanese have no spaces to show prose by.
  bool lone = row->present == 1 && values &&
              ((row->count == 1 && reader->width > 2) || lw_has_wide_stop(lead));
  bool prose = lw_looks_like_prose(lead) || (reader->check_layout && lone);
  if (row->words & values & 1) return apart || prose || row->present == 1 || (!fitting && !whole);
  if (fitting || row->present > lw_count_bits(row->words)) return false;
  return (apart || prose) && (values ? !whole || row->present == 1 : !whole && row->present == 1);
}

// More cells than the header has are safe to keep only where nothing can have shifted.
static bool keeps_long_row(lw_reader *reader, const lw_profile *row) {
  lw_records *records = &reader->records;
  size_t last = reader->width - 1;
  lw_mask values = reader->kinds.values;
  bool unshifted = last < 63 && !(row->words & values);
  lw_cell *cells = records->cells, *final = &cells[row->filled - 1];
  // Free text in the last column, with a delimiter in it.
  if (unshifted && last > 0 && values >> (last - 1) == 1 && row->values >> (last - 1) & 1 &&
      row->words >> last & 1 && cells[last].quoting == LW_BARE && final->quoting == LW_BARE) {
    cells[last].text = lw_text_between(cells[last].text.bytes, lw_text_end(final->text));
    return true;
  }
  // The only column of words, split as "United States" is by spaces.
  size_t text = (size_t)__builtin_ctzll(reader->kinds.words | 1ULL << 63),
         extra = row->count - reader->field_count;
  if (lw_count_bits(reader->kinds.words) == 1 && text < last && row->count > reader->field_count &&
      row->count < 64 && row->words == ((2ULL << extra) - 1) << text &&
      !lw_has_byte(row->text, "\"") && row->filled <= reader->width + extra) {
    cells[text].text =
        lw_text_between(cells[text].text.bytes, lw_text_end(cells[text + extra].text));
    memmove(cells + text + 1, cells + text + 1 + extra, (last - text) * sizeof *cells);
    return true;
  }
  // A remark to the right of the last number.
  bool remark = unshifted && values >> last && !(row->values >> (last + 1));
  if (row->filled > reader->field_count && reader->header && !remark) return false;
  reader->pass.wanted_width = lw_max(reader->pass.wanted_width, row->filled);
  return true;
}

// The row is too long, but only by empty cells: a split number may have pushed one out.
static void mend_spill(lw_job *job, lw_reader *reader) {
  lw_records *records = &reader->records;
  // By now the commas are plainly the file's habit.
  if (reader->pass.trailing > reader->spills.count + LW_LISTED_PLACES && reader->empty_ends <= 0)
    return;
  lw_cell *last = &records->cells[reader->width - 1];
  const char *group = lw_find_thousands(records->text);
  if (reader->empty_ends > 0 && group == last->text.bytes && last[-1].quoting == LW_BARE) {
    last[-1].text.length += last->text.length + 1;
    last->text.length = 0;
  } else if (group || (reader->empty_ends > 0 && last->text.length)) {
    lw_add_place(job, &reader->spills, records->line, reader->pass.rows);
  } else {
    reader->pass.trailing++;
  }
}

// Where spaces align the columns, a gap shows which cell is missing.
static bool place_by_position(lw_reader *reader) {
  lw_records *records = &reader->records;
  for (int moving = 0; moving < 2; moving++) {
    size_t c = reader->width;
    for (size_t i = records->count; i-- > 0;) {
      lw_cell cell = records->cells[i];
      size_t start = (size_t)(cell.text.bytes - records->text.bytes),
             end = start + cell.text.length;
      while (c > i && reader->columns[c - 1].span_start >= end) c--;
      if (c == i || reader->columns[--c].span_end <= start) return false;
      if (moving) records->cells[i].text.length = 0, records->cells[c] = cell;
    }
  }
  return true;
}

static void fill_short_row(lw_job *job, lw_reader *reader) {
  lw_records *records = &reader->records;
  for (size_t c = records->count; c < reader->width; c++) {
    records->cells[c] = (lw_cell){{records->text.bytes, 0}, LW_BARE};
  }
  size_t spaces = records->text.length;
  for (size_t c = 0; c < records->count; c++) spaces -= records->cells[c].text.length;
  if (reader->aligned && spaces >= records->count && place_by_position(reader)) return;
  lw_add_place(job, &reader->short_rows, records->line, reader->pass.rows);
}

// Files that were joined end to end may each spell it a little differently.
static bool repeats_header(const lw_reader *reader, const lw_profile *row) {
  if (lw_same_text(lw_trim(row->text), reader->header_text)) return true;
  return reader->sections != LW_FIRST_SECTION && !row->comment &&
         lw_same_wording(row->text, reader->header_text);
}

static int find_reason(lw_job *job, lw_reader *reader, const lw_profile *row) {
  lw_findings *pass = &reader->pass;
  lw_mask values = reader->kinds.values;
  if (repeats_header(reader, row)) {
    if (pass->outside) lw_release_held_lines(job, reader, true);
    pass->under_header = true;
    return LW_SECOND_HEADER;
  }
  if (pass->outside && !lw_returns_to_table(job, reader, row)) return LW_HELD;
  if (is_comment(reader, row)) return LW_TEXT_LINE;
  if (pass->under_header && !row->values && row->words & values) return LW_SECOND_HEADER;
  bool first = !reader->header && row->line == reader->data_line;
  if (!first) {
    bool labelled = row->words & values & 1 && reader->width > 1 && row->values;
    if (labelled && lw_labels_summary(lw_trim(reader->records.cells[0].text))) {
      return reader->keep_totals && row->filled <= reader->width ? KEEP : LW_TOTALS;
    }
    if (starts_other_table(reader, row)) {
      lw_leave_table(reader, row, is_set_apart(pass));
      return LW_HELD;
    }
    if (is_remark(reader, row)) return LW_TEXT_LINE;
  }
  if (row->filled > reader->width && !keeps_long_row(reader, row)) return LW_TOO_LONG;
  return row->line >= pass->summary_line ? LW_TOTALS : KEEP;
}

LW_APART bool lw_judge_record(lw_job *job, lw_reader *reader) {
  lw_records *records = &reader->records;
  lw_findings *pass = &reader->pass;
  if (records->line < reader->data_line) {
    if (records->line != reader->header_line) lw_skip_record(job, reader, LW_ABOVE_TABLE);
    return false;
  }
  lw_profile row = lw_profile_record(&reader->spelling, records);
  if (!row.filled) {
    pass->gaps += !pass->after_gap && pass->rows;
    pass->after_gap = pass->rows;
    return false;
  }
  int reason = find_reason(job, reader, &row);
  if (row.line >= pass->summary_line) lw_await_summary(reader, row.line);
  if (reason != KEEP) {
    lw_skip_record(job, reader, (lw_skip_reason)reason);
    return false;
  }
  pass->after_gap = pass->under_header = false;
  if (records->delimiter == ',' && reader->width > 1 && records->count > reader->field_count &&
      row.filled <= reader->width)
    mend_spill(job, reader);
  if (records->count < reader->width) fill_short_row(job, reader);
  return true;
}
