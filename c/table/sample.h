// The first records of a file, and the search among them for its delimiter and its table.
#ifndef LW_SAMPLE_H
#define LW_SAMPLE_H

#include "table/profile.h"

enum { LW_SAMPLE_ROWS = 400 };

typedef struct {
  lw_records *records;
  lw_spelling *spelling;
  const char *start;
  size_t first_line;
  lw_profile *rows; // without empty ones; room for LW_SAMPLE_ROWS
  size_t count;
  bool checks;            // the option checkLayout
  bool may_be_one_column; // of decimal commas, though it was split at them
} lw_sample;

// The weightiest run of like rows: a part of the table, though perhaps not its start.
typedef struct {
  size_t first, last;
  size_t width, present; // cells in each row, and the most that are not empty
  lw_kinds kinds;
} lw_run;

// Fills `rows`, and leaves the delimiter in `records`.
void lw_take_sample(lw_sample *sample, char delimiter);

// Among the first `count` rows. Its width is 0 if they are all comments.
lw_run lw_find_run(const lw_profile *rows, size_t count);

// Splits the row into `records` again.
void lw_split_row(const lw_sample *sample, const lw_profile *row);

// Splits the row as names, and returns whether some way gives `width` of them.
bool lw_split_names(const lw_sample *sample, const lw_profile *row, size_t width);

// Splits the row into a name for each column, by where its words stand. Returns how many are not
// empty; 0 if the words or the columns are not lined up. In alignment.c.
size_t lw_align_names(const lw_sample *sample, const lw_profile *row, const lw_run *run);

// Whether the row is a detail such as "Graph title:" or "Trigger mode: auto", and so holds no
// names.
bool lw_is_detail(const lw_sample *sample, const lw_profile *row);

// Takes the sample with the delimiter that makes the best table of it. In delimiter.c.
void lw_detect_delimiter(lw_sample *sample);

typedef struct {
  size_t top; // the row of the header, or of the first data if there is none
  bool header;
  lw_run run;
} lw_layout;

// In layout.c. The sample must have rows.
lw_layout lw_find_table(const lw_sample *sample);

// These three are in heading.c.

// Whether the first column could name the rows. R leaves its name out of the header.
bool lw_has_row_names(const lw_sample *sample, const lw_run *run);

// Splits row `top` into names. False if nothing shows which columns they belong to.
bool lw_split_heading(const lw_sample *sample, size_t top, const lw_run *run);

// Finds a header that only its position gives away, or passes over one that cannot be matched to
// the columns. Returns the line of that one, or 0.
size_t lw_check_heading(const lw_sample *sample, lw_layout *layout, bool header_given);

#endif
