// Names must belong to their columns: by their count, or by where they stand.
#include "table/sample.h"
#include "table/words.h"

bool lw_has_row_names(const lw_sample *sample, const lw_run *run) {
  const lw_profile *rows = sample->rows;
  for (size_t i = run->first; i <= run->last; i++) {
    if (!((rows[i].words | rows[i].wholes | rows[i].dates) & 1)) return false;
    for (size_t earlier = run->first; earlier < i; earlier++) {
      if (rows[earlier].first_hash == rows[i].first_hash) return false;
    }
  }
  return true;
}

static bool has_row_of(const lw_sample *sample, size_t after, size_t count) {
  for (size_t i = after + 1; i < sample->count; i++) {
    if (sample->rows[i].values && !sample->rows[i].comment && sample->rows[i].count == count)
      return true;
  }
  return false;
}

bool lw_split_heading(const lw_sample *sample, size_t top, const lw_run *run) {
  const lw_profile *row = &sample->rows[top];
  lw_records *records = sample->records;
  size_t width = run->width;
  bool fits = lw_split_names(sample, row, width), spaced = lw_splits_at_spaces(records->delimiter);
  if (!sample->checks || !run->kinds.values) return true;
  size_t count = records->count;
  if (count > width && has_row_of(sample, top, count)) return true;
  lw_text first = lw_trim(records->cells[0].text);
  bool bare_marker = first.length == lw_comment_marker(first);
  if (!spaced) {
    // A stray delimiter before the names.
    if (bare_marker && count == width + 1 && row->filled == count)
      memmove(records->cells, records->cells + 1, --records->count * sizeof *records->cells);
    return true;
  }
  // Where there is a word for each column, it takes names that reach the last column to overrule
  // that.
  size_t named = lw_align_names(sample, row, run);
  bool counted = fits && !bare_marker;
  if (named &&
      (!counted || (named < width && 2 * named >= width && records->cells[width - 1].text.length)))
    return true;
  lw_split_names(sample, row, width);
  bool date_and_time = run->kinds.dates & run->kinds.dates << 1;
  if (count + 1 == width) return date_and_time || lw_has_row_names(sample, run);
  return counted || (fits && lw_has_row_names(sample, run));
}

// A line of names with spaces in them, or with gaps, shows itself only by standing over the
// columns.
static bool is_aligned_heading(const lw_sample *sample, const lw_profile *row, const lw_run *run) {
  if (row->values || lw_has_byte(row->text, ":=") || lw_is_ornament(row->text)) return false;
  size_t named = lw_align_names(sample, row, run);
  return named > 1 && 2 * named >= run->width && !lw_study_wording(sample->records).units;
}

size_t lw_check_heading(const lw_sample *sample, lw_layout *layout, bool header_given) {
  const lw_profile *rows = sample->rows;
  for (size_t i = layout->top; !layout->header && i-- > 0 && i + 3 > layout->top;) {
    layout->header = is_aligned_heading(sample, &rows[i], &layout->run);
    if (layout->header) layout->top = i;
  }
  if (!layout->header || header_given || lw_split_heading(sample, layout->top, &layout->run))
    return 0;
  size_t line = rows[layout->top++].line;
  layout->header = false;
  while (layout->top < layout->run.first &&
         (!rows[layout->top].values || rows[layout->top].comment))
    layout->top++;
  return line;
}
