// An error with the values that its sentence needs:
//
//   return LW_FAIL(job, "limit.terms", lw_count_value("most", LW_MAX_TERMS));
//
// Text and arrays are not copied, so they must live in the job's memory.
#ifndef LW_FAILURE_H
#define LW_FAILURE_H

#include "base/job.h"

lw_entry lw_number_value(const char *name, double number);
lw_entry lw_count_value(const char *name, size_t count);
// Long text is cut, at a character's boundary.
lw_entry lw_text_value(const char *name, lw_text text);
lw_entry lw_texts_value(const char *name, const lw_text *texts, size_t count);
// A string literal, for a sentence that selects among cases.
lw_entry lw_word_value(const char *name, const char *literal);

// As lw_fail. `values` may nest lists and objects as a report does. A list named "choices" holds
// what the user can do about it: objects with the `id` of a label, and the `formula` to try.
bool lw_fail_with(lw_job *job, const char *id, const lw_entry *values, size_t count);

// The same, with what has been reported since there were `first` entries as its values.
bool lw_fail_with_report(lw_job *job, const char *id, size_t first);

// Gives the error of a job that has failed one more value.
void lw_add_failure_value(lw_job *job, lw_entry value);

#define LW_FAIL(job, id, ...)                                                                      \
  lw_fail_with(job, id, (lw_entry[]){__VA_ARGS__},                                                 \
               sizeof(lw_entry[]){__VA_ARGS__} / sizeof(lw_entry))

#endif
