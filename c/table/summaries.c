// Rows whose numbers are worked out from other rows: subtotals, the means of groups, and closing
// statistics. A label only makes a row a suspect; its numbers decide. Where no label is understood,
// they have to agree so well that chance is ruled out.
#include <math.h>

#include "table/reader.h"
#include "table/statistics.h"
#include "table/words.h"

enum {
  MOST_NUMBER_COLUMNS = 8,
  MOST_LABEL_COLUMNS = 3,
  MOST_CLOSING_ROWS = 10,
  LONGEST_UNNAMED_BLOCK = 256,
  // A table with summaries has one among its last rows, or an early label that names one.
  EARLY_LABELS = 16,
  MOST_MISSES = 32,
};
static const double UNLIKELY = 1e-2, RULED_OUT = 1e-5;

typedef struct {
  lw_statistic statistic; // that the label names
  bool plain;             // the label says no more than that, unlike "Total Recall"
  uint32_t rows, hits;
} label;

typedef struct {
  size_t rows, width, label_width;
  const double *numbers[MOST_NUMBER_COLUMNS], *codes[MOST_LABEL_COLUMNS];
  const lw_levels *levels[MOST_LABEL_COLUMNS];
  const double *first_numbers; // the first column, if it is no category
  label *labels[MOST_LABEL_COLUMNS], unlabelled;
  bool *found; // for each row
} table;

// Some rows that are no summaries.
typedef struct {
  size_t start, end, rows;
  lw_moments columns[MOST_NUMBER_COLUMNS];
} block;

typedef struct {
  size_t hits, misses;
  double chance; // that a row of data would agree as well
} agreement;

static void add_row(const table *in, block *to, size_t row) {
  if (in->found[row]) return;
  to->rows++;
  for (size_t c = 0; c < in->width; c++) lw_add_to_moments(&to->columns[c], in->numbers[c][row]);
}

static block block_of(const table *in, size_t start, size_t end) {
  block rows = {.start = start, .end = end};
  for (size_t row = start; row < end; row++) add_row(in, &rows, row);
  return rows;
}

static bool is_median(const table *in, const block *rows, size_t c, double value, double rounding) {
  double below = 0, above = 0;
  for (size_t row = rows->start; row < rows->end; row++) {
    below += !in->found[row] && in->numbers[c][row] < value - rounding;
    above += !in->found[row] && in->numbers[c][row] > value + rounding;
  }
  return 2 * fmax(below, above) <= rows->columns[c].count;
}

// `slack` allows for sums of numbers that were rounded afterwards.
static agreement compare(const table *in, size_t row, const block *rows, lw_statistic statistic,
                         bool slack) {
  agreement found = {.chance = 1};
  for (size_t c = 0; c < in->width; c++) {
    const lw_moments *column = &rows->columns[c];
    double value = in->numbers[c][row], spread = column->greatest - column->least;
    // A year that the whole block shares says nothing.
    bool shared = spread == 0 && value == column->least && (rows->rows > 1 || value == 0);
    if (isnan(value) || column->count == 0 || shared) continue;
    double rounding = lw_rounding_of(value),
           error = fabs(value - lw_statistic_of(column, statistic));
    if (slack && statistic == LW_SUM)
      rounding = fmax(rounding, fmin(2 * rounding * sqrt(column->count), 2e-3 * fabs(value)));
    if (statistic == LW_MEDIAN ? !is_median(in, rows, c, value, rounding) : !(error <= rounding)) {
      found.misses++;
      continue;
    }
    found.hits++;
    // How far from this value a row of data might as well have been.
    double reach = statistic == LW_MEAN ? spread / 2 : fabs(value);
    if (statistic < LW_LEAST && reach > 2 * rounding) found.chance *= 2 * rounding / reach;
  }
  return found;
}

// Other columns may hold a rate or a number of the row, which is not summed.
static bool holds(agreement found) {
  return 3 * found.hits > 2 * found.misses || found.chance < RULED_OUT * 10;
}

static bool convinces(agreement found, bool plain) {
  return holds(found) && (plain || found.chance < UNLIKELY || (found.hits > 1 && !found.misses));
}

// Whether the row sums those next to it, going up the table for a `step` of -1.
static bool sums_neighbours(const table *in, size_t row, int step, bool plain) {
  block rows = {0};
  for (size_t next = row + (size_t)step; next < in->rows; next += (size_t)step) {
    if (in->found[next]) continue;
    add_row(in, &rows, next);
    size_t beyond = next + (size_t)step;
    bool whole = beyond >= in->rows || in->found[beyond];
    agreement found = compare(in, row, &rows, LW_SUM, true);
    if (rows.rows > 1 ? convinces(found, plain || whole)
                      : whole && step < 0 && next > 0 && found.hits && !found.misses) {
      return true;
    }
  }
  return false;
}

// The best agreement with any of the statistics before `limit`.
static agreement compare_all(const table *in, size_t row, const block *rows, lw_statistic limit) {
  agreement best = {.chance = 1};
  for (lw_statistic statistic = LW_SUM; statistic < limit; statistic++) {
    if (statistic == LW_MEDIAN && holds(best)) break;
    agreement found = compare(in, row, rows, statistic, false);
    if (holds(found) && (!holds(best) || found.chance < best.chance)) best = found;
  }
  return best;
}

static bool summarises(const table *in, size_t row, const block *rows, const label *named) {
  if (rows->rows < 2) return false;
  bool follows_summary = in->found[row - 1], plain = named->plain || follows_summary;
  if (named->statistic != LW_MEDIAN)
    return convinces(compare(in, row, rows, LW_MEAN, false), plain && rows->rows > 2);
  // Max may be the tallest of the class, so that takes more than one number.
  agreement found = compare_all(in, row, rows, LW_STATISTICS);
  return convinces(found, follows_summary) && (follows_summary || rows->rows > 2);
}

static bool is_summary(const table *in, size_t row, const label *named) {
  bool sum = named->statistic == LW_SUM;
  if (sum && sums_neighbours(in, row, -1, named->plain)) return true;
  size_t start = row;
  while (start && in->found[start - 1]) start--;
  while (start && !in->found[start - 1]) start--;
  block rows = block_of(in, start, row);
  if (summarises(in, row, &rows, named)) return true;
  if (start) rows = block_of(in, 0, row);
  if (start && summarises(in, row, &rows, named)) return true;
  return sum && named != &in->unlabelled && sums_neighbours(in, row, 1, named->plain);
}

static bool lacks_label(const table *in, size_t row) {
  if (in->first_numbers) return isnan(in->first_numbers[row]);
  return !in->levels[0]->items[(size_t)in->codes[0][row]].text.length;
}

// The row's label, if that makes it a suspect.
static label *suspect_label(table *in, size_t row) {
  for (size_t c = 0; c < in->label_width; c++) {
    label *named = &in->labels[c][(size_t)in->codes[c][row]];
    if (named->statistic != LW_STATISTICS) return named;
  }
  return lacks_label(in, row) ? &in->unlabelled : NULL;
}

// A label such as "Average" is a rating, and no summary, unless most of its rows bear that out.
static void find_labelled(lw_job *job, table *in) {
  for (size_t c = 0; c < in->label_width; c++) {
    in->labels[c] = LW_NEW(job, label, in->levels[c]->count);
    for (size_t i = 0; in->labels[c] && i < in->levels[c]->count; i++) {
      lw_text text = in->levels[c]->items[i].text;
      in->labels[c][i].statistic = lw_statistic_named(text);
      in->labels[c][i].plain = lw_labels_summary(text) == LW_SUMMARY;
    }
  }
  if (lw_failed(job)) return;
  // A miss costs a pass over the table, so they are limited.
  size_t misses = 0;
  for (size_t row = 0; row < in->rows; row++) {
    label *named = suspect_label(in, row);
    if (!named) continue;
    bool hopeless = misses > MOST_MISSES || named->rows > 2 * named->hits + 4;
    in->found[row] = !hopeless && is_summary(in, row, named);
    misses += !hopeless && !in->found[row];
    named->rows++;
    named->hits += in->found[row];
  }
  for (size_t row = 0; row < in->rows; row++) {
    const label *named = in->found[row] ? suspect_label(in, row) : NULL;
    if (named && 3 * named->hits < 2 * named->rows) in->found[row] = false;
  }
  // Below a summary, the last rows need only a label of their own that names a statistic.
  size_t start = in->rows;
  for (; start && !in->found[start - 1]; start--) {
    const label *named = suspect_label(in, start - 1);
    if (!named || named->rows > 1 || named->statistic == LW_SUM) return;
  }
  if (start) memset(in->found + start, true, in->rows - start);
}

static bool has_suspects(const table *in) {
  for (size_t row = 0; row < in->rows; row++) {
    if (lacks_label(in, row)) return true;
  }
  for (size_t c = 0; c < in->label_width; c++) {
    size_t count = in->levels[c]->count;
    for (size_t i = 0; i < count; i++) {
      if (i == EARLY_LABELS) i = lw_max(i, count - LW_RECENT_ROWS);
      if (lw_statistic_named(in->levels[c]->items[i].text) != LW_STATISTICS) return true;
    }
  }
  return false;
}

// Subtotals in any language: blocks that each end in their sum, from the first row to the last.
static void find_unnamed_subtotals(table *in, bool complete) {
  block rows = {0}, all = {0};
  size_t count = 0, longest = 0, row = 0;
  double chance = 1;
  for (; row < in->rows && rows.rows < LONGEST_UNNAMED_BLOCK; row++) {
    const block *above = rows.rows ? &rows : &all;
    bool possible = false;
    for (size_t c = 0; c < in->width && above->rows > 1; c++)
      possible |=
          fabs(in->numbers[c][row] - above->columns[c].sum) <= 1e-9 * fabs(above->columns[c].sum);
    agreement found = possible ? compare(in, row, above, LW_SUM, false) : (agreement){0};
    in->found[row] = holds(found) && found.hits > found.misses;
    if (!in->found[row]) {
      add_row(in, &rows, row);
      continue;
    }
    for (size_t earlier = row - rows.rows; earlier < row; earlier++) add_row(in, &all, earlier);
    count++;
    chance *= found.chance;
    longest = lw_max(longest, rows.rows);
    rows = (block){0};
  }
  // Each of Fibonacci's numbers is the sum of two.
  bool to_the_end = row == in->rows && (!rows.rows || !complete);
  if (!(to_the_end && count > 1 && longest > 2 && chance < RULED_OUT * 10))
    memset(in->found, 0, row * sizeof *in->found);
}

static bool has_own_label(const table *in, size_t row) {
  for (size_t c = 0; c < in->label_width; c++) {
    if (in->levels[c]->items[(size_t)in->codes[c][row]].count == 1) return true;
  }
  return lacks_label(in, row);
}

// Whether each row below `above` is some statistic of it, beyond chance.
static bool closes_table(const table *in, const block *above) {
  double chance = 1;
  for (size_t row = above->end; row < in->rows; row++) {
    // Any of several statistics would have done.
    chance *= in->found[row] ? RULED_OUT / 100
                             : fmin(1, 4 * compare_all(in, row, above, LW_LEAST).chance);
  }
  if (chance >= RULED_OUT * 10) return false;
  for (size_t row = above->end; row < in->rows; row++) {
    if (!in->found[row] && !holds(compare_all(in, row, above, LW_STATISTICS))) return false;
  }
  return true;
}

static void find_closing(table *in) {
  size_t start = in->rows;
  while (start > 3 && in->rows - start < MOST_CLOSING_ROWS &&
         (in->found[start - 1] || has_own_label(in, start - 1))) {
    start--;
  }
  if (start == in->rows) return;
  for (block above = block_of(in, 0, start); above.end < in->rows;
       add_row(in, &above, above.end++)) {
    if (!closes_table(in, &above)) continue;
    for (size_t row = above.end; row < in->rows; row++) in->found[row] = true;
    return;
  }
}

size_t lw_find_summaries(lw_job *job, lw_reader *reader, bool complete) {
  table in = {.rows = reader->pass.rows, .unlabelled = {.statistic = LW_SUM}};
  for (size_t c = 0; c < reader->width; c++) {
    const lw_column *column = &reader->columns[c];
    const double *values = reader->values + c * reader->stride;
    if (column->plan.type == LW_CATEGORY && in.label_width < MOST_LABEL_COLUMNS) {
      in.levels[in.label_width] = &column->levels;
      in.codes[in.label_width++] = values;
    } else if (column->plan.type == LW_NUMBERS && in.width < MOST_NUMBER_COLUMNS) {
      in.numbers[in.width++] = values;
    }
    if (!c && column->plan.type != LW_CATEGORY) in.first_numbers = values;
  }
  bool labelled = in.label_width || reader->columns->unreadable.places.count ||
                  reader->columns->tally.kinds[LW_EMPTY_CELL];
  if (!in.width || in.rows < 3 || reader->width < 2 || !labelled) return 0;
  in.found = LW_NEW(job, bool, in.rows);
  if (!in.found) return 0;

  find_unnamed_subtotals(&in, complete);
  if (!memchr(in.found, true, in.rows) && has_suspects(&in)) find_labelled(job, &in);
  if (complete) find_closing(&in);

  size_t count = 0;
  for (size_t row = 0; row < in.rows; row++) count += in.found[row];
  if (!count || !complete) return count;
  uint32_t *lines = LW_NEW(job, uint32_t, count + 1);
  if (!lines) return 0;
  reader->summary_lines = lines;
  for (size_t row = 0; row < in.rows; row++) {
    if (in.found[row]) *lines++ = reader->lines[row];
  }
  return count;
}
