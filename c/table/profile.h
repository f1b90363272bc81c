// A record seen from afar: which of its cells hold values and which hold words.
#ifndef LW_PROFILE_H
#define LW_PROFILE_H

#include "table/cell.h"

// A bit for each of the first 64 columns.
typedef uint64_t lw_mask;

static inline size_t lw_count_bits(lw_mask mask) {
  return (size_t)__builtin_popcountll(mask);
}

typedef struct {
  lw_text text;
  size_t line;
  size_t count, filled; // cells; and up to the last that is not empty
  size_t present;       // cells that are not empty, among those that a mask covers
  size_t foreign;       // cells that look as if another delimiter should have split them
  lw_mask values, words, dates, wholes, years;
  lw_mask suffixed; // numbers with a unit or a flag after them
  lw_mask padded;   // whole numbers with a leading zero
  uint32_t first_hash;
  double first_value; // of the first cell; NaN unless it is a number or a date
  bool ordered;       // its numbers only rise, or only fall
  bool all_years;     // its numbers could be, whatever follows them
  bool counting;      // its values are whole numbers, or dates, that rise or fall steadily
  bool comment;       // or an ornament
  bool after_gap;     // set by whoever saw the line before
} lw_profile;

// Of the record that was split last.
lw_profile lw_profile_record(lw_spelling *spelling, const lw_records *records);

// What matters only in a record that may be a header.
typedef struct {
  size_t distinct; // among the cells that are not empty
  bool units, prose, key;
} lw_wording;

lw_wording lw_study_wording(const lw_records *records);

// The kinds of a table's columns.
typedef struct {
  lw_mask values, words, dates, wholes, years, suffixed;
} lw_kinds;

// Whether the row's values are the names of such columns: years, dates or a count.
bool lw_names_columns_by_value(const lw_profile *row, const lw_kinds *kinds);

// The same for numbers that have a suffix where the data have none: 2021年, or 400 nm.
bool lw_names_columns_by_suffix(const lw_profile *row, const lw_kinds *kinds);

// A number, or a date by its first possible reading; NaN for anything else.
double lw_rough_value(const lw_content *content);

#endif
