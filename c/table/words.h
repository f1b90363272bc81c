// The words that the reader knows.
#ifndef LW_WORDS_H
#define LW_WORDS_H

#include "table/text.h"

// Where `word` stands in `list`, from 1; 0 if it is not there. The list is in lower case, with a
// space after each entry, and ASCII letters match in either case.
size_t lw_find_word(lw_text word, const char *list);

// Whether any run of letters in `text` is in the list.
bool lw_mentions(lw_text text, const char *list);

typedef enum {
  LW_PRESENT,
  LW_MISSING_AMONG_VALUES, // "none" is no number, but it is a fine category
  LW_MISSING_ANYWHERE,
} lw_absence;

lw_absence lw_spells_missing(lw_text text);

typedef enum {
  LW_NO_SUMMARY,
  LW_STARTS_AS_SUMMARY, // "Total sales", but also "Total Recall"
  LW_MAYBE_SUMMARY,     // "Max"
  LW_SUMMARY,           // "Total"
} lw_summary_label;

lw_summary_label lw_labels_summary(lw_text text);

bool lw_looks_like_unit(lw_text text);
bool lw_looks_like_prose(lw_text text);
// Like "Paused, battery changed", and unlike "Time (s), mass (kg)".
bool lw_looks_like_sentence(lw_text line);
// A full-width colon or full stop.
bool lw_has_wide_stop(lw_text text);
bool lw_has_spaced_comma(lw_text line);
// Whether they have the same letters and digits, in either case, and any at all.
bool lw_same_wording(lw_text a, lw_text b);
// Like "Exported" or "Sample rate:", which open the details above a table.
bool lw_looks_like_key(lw_text text);

// The length of the #, % or // that makes a line a comment; 0 if there is none.
size_t lw_comment_marker(lw_text line);
// A Markdown fence, or a line drawn with characters such as - and =.
bool lw_is_ornament(lw_text line);

#endif
