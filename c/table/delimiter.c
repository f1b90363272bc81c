// Each delimiter that the text holds is tried. The best gives rows of one width, with cells that
// read as values and a header to match.
#include "table/sample.h"
#include "table/words.h"

enum { COUNTED_ROWS = 12 };

typedef struct {
  double score;
  bool headed; // a row above the run names its columns
  bool clean;  // all rows are as wide, and no cell holds another delimiter
  lw_run run;
} verdict;

static bool has_header(const lw_sample *sample, const lw_run *run) {
  for (size_t i = run->first + !run->kinds.values; i-- > 0;) {
    const lw_profile *row = &sample->rows[i];
    if (lw_count_bits(row->words) < lw_count_bits(row->values) + !row->comment) continue;
    if (lw_is_detail(sample, row)) continue;
    bool spaced = lw_splits_at_spaces(sample->records->delimiter);
    bool near = !spaced && row->count > 1 && row->count + 1 - run->width <= 2;
    if (row->words && !row->foreign && (near || lw_split_names(sample, row, run->width)))
      return true;
    if (i + 3 < run->first) break;
  }
  return false;
}

// Lines of words above and below a table of values say nothing against a delimiter.
static bool is_beside_table(const lw_sample *sample, const lw_run *run, size_t i) {
  const lw_profile *row = &sample->rows[i];
  if (row->comment) return true;
  if (!run->kinds.values || row->count == run->width) return false;
  if (!sample->checks) return i < run->first || !row->values;
  size_t values = lw_count_bits(row->values), words = lw_count_bits(row->words);
  // Rows of data count wherever they are, and a sentence may hold a number.
  if (i < run->first) return !(row->values & 1 && values > words && values > 1);
  return !values ||
         (lw_splits_at_spaces(sample->records->delimiter) && words > run->width + 2 * values);
}

static verdict judge(const lw_sample *sample) {
  lw_run run = lw_find_run(sample->rows, sample->count);
  bool spaced = lw_splits_at_spaces(sample->records->delimiter);
  if (run.width < 2) return (verdict){0};
  size_t seen = 0, matching = 0, foreign = 0;
  double quality = 0;
  for (size_t i = 0; i < sample->count; i++) {
    const lw_profile *row = &sample->rows[i];
    if (is_beside_table(sample, &run, i)) continue;
    seen++;
    if (row->count < 2 || !row->present) continue;
    double clean = (double)lw_count_bits(row->values) - (double)row->foreign;
    quality +=
        (row->count == run.width ? 1 : 0.5) * ((spaced ? 0.7 : 1) + clean / (double)row->present);
    matching += row->count == run.width;
    foreign += row->foreign;
  }
  bool headed = has_header(sample, &run);
  // Spaces also part the words of a sentence, and a list of names may hold a comma or two.
  bool wordy = 2 * lw_count_bits(run.kinds.values) < run.present;
  if (spaced && wordy && matching < (run.kinds.values && headed ? seen * 2 / 3 : seen))
    return (verdict){0};
  if (!(run.kinds.values && headed) &&
      (2 * matching <= seen || (matching == 1 && sample->count > 3))) {
    if (wordy || matching == 1) return (verdict){0};
  }
  double rows = (double)lw_min(matching, COUNTED_ROWS);
  return (verdict){quality / (double)seen * rows * (headed && run.kinds.values ? 2 : 1), headed,
                   !foreign && matching == seen, run};
}

// Typed by hand, with as many tabs as it took to line the columns up.
static bool is_aligned_by_tabs(const lw_sample *sample) {
  const lw_profile *first = NULL;
  bool varies = false;
  for (const lw_profile *row = sample->rows; row < sample->rows + sample->count; row++) {
    if (row->comment || (row->count < 2 && !row->values)) continue;
    if (!first) first = row;
    if (row->present != first->present || row->filled > 64) return false;
    varies |= row->filled != first->filled && row->count != first->count && row->values;
  }
  return varies;
}

// A single column, of values such as 1,5 or 12 kg that a delimiter would split.
static bool is_one_column(lw_sample *sample, char delimiter) {
  lw_take_sample(sample, '\t');
  lw_run run = lw_find_run(sample->rows, sample->count);
  if (run.width != 1 || !run.kinds.values) return false;
  size_t values = 0, words = 0, unsplit = 0;
  const char mark[] = {delimiter == ',' ? ',' : ' ', 0};
  for (size_t i = 0; i < sample->count; i++) {
    const lw_profile *row = &sample->rows[i];
    values += row->values;
    words += values && row->foreign;
    bool name = i + 1 == run.first && !row->comment && !sample->rows[i + 1].after_gap;
    unsplit += (name || (values && row->values && i > 0)) && !lw_has_byte(lw_trim(row->text), mark);
  }
  return unsplit && !words;
}

// With no header, 2,045 on every line is one column or two. A whole number has no leading zero and
// is never -0. A spreadsheet writes no zero at the end of decimals.
static bool splits_decimals(lw_sample *sample, const lw_run *run) {
  enum { LONG_FRACTION = 7, ENOUGH_ROWS = 8 };
  if (!sample->checks || run->width != 2 || run->kinds.values != 3 || run->kinds.wholes != ~0ULL)
    return false;
  size_t rows = 0, long_fractions = 0, final_zeros = 0, rises = 0;
  bool proven = false;
  for (size_t i = run->first; i <= run->last; i++) {
    const lw_profile *row = &sample->rows[i];
    if (row->comment) continue;
    lw_split_row(sample, row);
    lw_text whole = sample->records->cells[0].text,
            fraction = lw_trim(sample->records->cells[1].text);
    if (row->values != 3 || fraction.bytes != lw_text_end(whole) + 1 ||
        !lw_is_digit(fraction.bytes[0]) || row->padded & 1)
      return false;
    rises += rows++ && row->first_value > row[-1].first_value;
    proven |= row->padded || (row->first_value == 0 && whole.bytes[0] == '-');
    long_fractions += fraction.length >= LONG_FRACTION && whole.length < 4;
    final_zeros += lw_text_end(fraction)[-1] == '0';
  }
  // A column that only rises is likely an x of its own.
  bool unordered = rises + 1 < rows && !final_zeros;
  if (proven || (unordered && 2 * long_fractions > rows)) return true;
  sample->may_be_one_column = unordered && rows >= ENOUGH_ROWS;
  return false;
}

// Typed by hand, as 1,5, 2,25: only the commas that have a space after them part the columns.
static bool has_spaced_commas(lw_sample *sample, const verdict *best) {
  lw_take_sample(sample, LW_SPACED_COMMA);
  verdict found = judge(sample);
  const lw_run *run = &found.run;
  if (!found.clean || run->present < 2 || !run->kinds.values ||
      (best->clean && run->width >= best->run.width))
    return false;
  bool explains_less = run->last - run->first < (best->run.last - best->run.first) / 2;
  if (sample->checks && best->clean && explains_less) return false;
  return !best->headed ||
         (run->first && lw_split_names(sample, &sample->rows[run->first - 1], run->width));
}

// Excel reads a first line such as sep=; as the delimiter.
static char declared_delimiter(const lw_sample *sample) {
  const char *at = lw_trim(lw_text_between(sample->start, sample->records->end)).bytes;
  at += *at == '"';
  bool declared = lw_find_word((lw_text){at, 4}, "sep= ") && at + 4 < sample->records->end;
  return (char)(declared && at[4] && strchr(",;\t|:^~ ", at[4]) ? at[4] : 0);
}

void lw_detect_delimiter(lw_sample *sample) {
  static const char candidates[] = {'\t', ';', '|', ',', ' ', LW_WIDE_GAPS};
  char chosen = declared_delimiter(sample);
  if (chosen) {
    lw_take_sample(sample, chosen);
    return;
  }
  lw_text text = lw_text_between(sample->start, sample->records->end);
  verdict best = {0};
  for (size_t i = 0; i < sizeof candidates; i++) {
    char delimiter = candidates[i];
    const char bytes[] = {delimiter, 0};
    bool spaced = lw_splits_at_spaces(delimiter);
    if (spaced && best.headed && best.clean) break;
    if (!lw_has_byte(text, spaced ? " \t" : bytes)) continue;
    lw_take_sample(sample, delimiter);
    if (delimiter == '\t' && is_aligned_by_tabs(sample)) continue;
    verdict found = judge(sample);
    // A wider number further down could close a gap, so wide gaps have to be clearly better.
    double margin = delimiter == LW_WIDE_GAPS && best.clean ? 1.2 : 1;
    if (found.score > margin * best.score) best = found, chosen = delimiter;
  }
  bool splits_values = chosen == ',' || lw_splits_at_spaces(chosen);
  bool decimals = chosen == ',' && !best.headed && best.run.width == 2;
  if (decimals) lw_take_sample(sample, ',');
  if (decimals && splits_decimals(sample, &best.run))
    chosen = '\t';
  else if (splits_values && has_spaced_commas(sample, &best))
    chosen = LW_SPACED_COMMA;
  else if (splits_values && !best.headed && is_one_column(sample, chosen))
    chosen = 0;
  if (!chosen) chosen = lw_has_byte(text, ",") ? '\t' : ',';
  if (chosen != sample->records->delimiter) lw_take_sample(sample, chosen);
}
