// What one cell holds, judged by itself.
#ifndef LW_CELL_H
#define LW_CELL_H

#include "base/job.h"
#include "table/date.h"
#include "table/number.h"

typedef enum {
  LW_EMPTY_CELL,
  LW_DECLARED_CELL, // missing because the options or the file say so
  LW_MISSING_CELL,
  LW_NONE_CELL, // missing among numbers, but a level in a category
  LW_NUMBER_CELL,
  LW_MOMENT_CELL,
  LW_BOUND_CELL, // <0.05
  LW_WORD_CELL,
} lw_cell_kind;

typedef struct {
  lw_cell_kind kind;
  lw_text text; // trimmed
  lw_number number;
  double sigma; // of a number such as 2.5 ± 0.1; otherwise NaN
  lw_moment moment;
} lw_content;

// Words and numbers that stand for a missing value. Starts zeroed.
typedef struct {
  lw_text *texts;
  double *numbers;
  size_t text_count, number_count, number_capacity;
} lw_missing;

// What is needed to read any cell of a file. Starts zeroed.
typedef struct {
  lw_missing missing; // the numbers of the options come first, then those that the file declares
  size_t given_number_count;
  bool plain_numbers; // what notation.h reads is text
  lw_powers powers;
} lw_spelling;

// Sorts the entries of the option `missing` into words and numbers.
bool lw_set_missing(lw_job *job, lw_missing *missing, lw_powers *powers, const lw_text *entries,
                    size_t count, int given_mark);

bool lw_is_listed(const lw_missing *missing, const lw_content *content);

// Looks in a line outside the table for words such as "missing values are -999".
bool lw_find_declared_missing(lw_job *job, lw_spelling *spelling, lw_text line);

// -9, 99, -999.9 and their like.
bool lw_is_all_nines(double number);

// Only whether the trimmed `text` is one of the kinds of missing; else LW_WORD_CELL.
lw_cell_kind lw_kind_of_word(const lw_spelling *spelling, lw_text text);

void lw_read_content(lw_spelling *spelling, lw_text text, char mark, lw_content *content);

#endif
