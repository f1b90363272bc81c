// A line of words among the rows is a remark, or the heading of another table. The rows below it
// tell which, so lines are held from there until a row looks like the data again.
#include <math.h>

#include "table/reader.h"
#include "table/words.h"

typedef enum { NO_TREND, BREAKS_TREND, CONTINUES, CONTINUES_EVENLY } trend;

// Whether the row's first value goes on from those of the latest rows, as a time or a year does.
static trend follow_trend(const lw_findings *pass, double next) {
  size_t count = lw_min(pass->rows, LW_RECENT_ROWS);
  if (count < 2) return NO_TREND;
  double last = pass->reviewed[(pass->rows - count) % LW_RECENT_ROWS].value, step = 0;
  bool even = count > 2;
  for (size_t row = pass->rows - count + 1; row < pass->rows; row++) {
    double value = pass->reviewed[row % LW_RECENT_ROWS].value, change = value - last;
    if (isnan(change) || change * step < 0) return NO_TREND;
    even &= step == 0 || fabs(change - step) <= 0.15 * fabs(step);
    if (change != 0) step = change;
    last = value;
  }
  if (step == 0 || isnan(next)) return NO_TREND;
  if ((next - last) * step < 0) return BREAKS_TREND;
  return even ? CONTINUES_EVENLY : CONTINUES;
}

static bool is_like_data(const lw_reader *reader, const lw_profile *row) {
  lw_mask values = reader->kinds.values;
  bool fits = row->count >= reader->width && row->filled <= reader->field_count;
  return fits && !row->comment && !(row->words & values) && (!values || row->values & values);
}

bool lw_repeats_a_name(const lw_reader *reader) {
  const lw_records *records = &reader->records;
  for (size_t c = 0; reader->header && c < lw_min(records->count, reader->width); c++) {
    if (lw_same_wording(records->cells[c].text, reader->columns[c].name)) return true;
  }
  return false;
}

static void study_heading(lw_reader *reader, const lw_profile *row, bool apart) {
  reader->pass.heading = (lw_heading){
      .line = row->line,
      .names = row->present,
      .apart = apart,
      .sentence = lw_looks_like_sentence(row->text),
      .spaced_comma = lw_has_spaced_comma(row->text),
      .repeats_a_name = lw_repeats_a_name(reader),
  };
}

// Whether `row`, which looks like the data, is the data and not the first of another table.
static bool resumes_table(const lw_reader *reader, const lw_profile *row) {
  const lw_findings *pass = &reader->pass;
  const lw_heading *heading = &pass->heading;
  if (reader->sections != LW_DETECT) return reader->sections == LW_ALL_SECTIONS;
  if (pass->like_rows) return false;
  trend course = follow_trend(pass, row->first_value);
  // Rows of another shape have had the heading for themselves.
  if (pass->held_rows > 1) return course >= CONTINUES;
  if (heading->names < row->present || heading->names > reader->width) return true;
  if (heading->repeats_a_name) return false;
  if (heading->sentence) return true;
  if (heading->apart) return course == CONTINUES_EVENLY;
  if (course >= CONTINUES || (heading->spaced_comma && !lw_has_spaced_comma(row->text)))
    return true;
  // Any few words split at spaces, and a file with no names for one table has none for the next.
  return course == NO_TREND && (!reader->header || lw_splits_at_spaces(reader->records.delimiter));
}

void lw_leave_table(lw_reader *reader, const lw_profile *row, bool apart) {
  reader->pass.outside = true;
  if (reader->sections == LW_DETECT) lw_review_labels(reader);
  study_heading(reader, row, apart);
  // Without a heading, the row itself is the first of the other table.
  reader->pass.held_rows = row->values && !row->years;
}

void lw_release_held_lines(lw_job *job, lw_reader *reader, bool resumed) {
  lw_findings *pass = &reader->pass;
  bool table = pass->like_rows || pass->held_rows > (resumed ? 1 : 0);
  if (table && !pass->next_table_line) pass->next_table_line = pass->heading.line;
  pass->joinable |= pass->like_rows > 0;
  lw_skip_reason reason = table ? LW_OTHER_TABLE : resumed ? LW_TEXT_LINE : LW_BELOW_TABLE;
  lw_move_places(job, &reader->skipped[reason], &reader->skipped[LW_HELD]);
  pass->outside = false;
  pass->held_rows = pass->like_rows = 0;
}

bool lw_returns_to_table(lw_job *job, lw_reader *reader, const lw_profile *row) {
  lw_findings *pass = &reader->pass;
  if (is_like_data(reader, row)) {
    if (resumes_table(reader, row)) {
      lw_release_held_lines(job, reader, true);
      return true;
    }
    pass->like_rows++;
  } else if (row->values && !row->comment) {
    // A numbered footnote is no row.
    pass->held_rows += lw_count_bits(row->values) > 1 || !lw_study_wording(&reader->records).prose;
  } else if (row->present > 1 && !row->comment && !pass->held_rows && !pass->like_rows &&
             !lw_study_wording(&reader->records).units) {
    study_heading(reader, row, pass->heading.apart || pass->after_gap);
  }
  return false;
}
