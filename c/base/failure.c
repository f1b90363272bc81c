#include "base/failure.h"

#include <string.h>

lw_entry lw_number_value(const char *name, double number) {
  return (lw_entry){.kind = LW_NUMBER, .name = name, .number = number};
}

lw_entry lw_count_value(const char *name, size_t count) {
  return lw_number_value(name, (double)count);
}

lw_entry lw_text_value(const char *name, lw_text text) {
  uint32_t length = (uint32_t)lw_shown_length(text);
  return (lw_entry){.kind = LW_TEXT, .name = name, .data = text.bytes, .length = length};
}

lw_entry lw_texts_value(const char *name, const lw_text *texts, size_t count) {
  return (lw_entry){.kind = LW_TEXTS, .name = name, .data = texts, .length = (uint32_t)count};
}

lw_entry lw_word_value(const char *name, const char *literal) {
  return (lw_entry){.kind = LW_WORD, .name = name, .data = literal};
}

bool lw_fail_with(lw_job *job, const char *id, const lw_entry *values, size_t count) {
  if (lw_failed(job)) return false;
  // The spare entry is zeroed, which makes it LW_END.
  lw_entry *kept = LW_NEW(job, lw_entry, count + 1);
  if (!kept) return false;
  job->error_values = memcpy(kept, values, count * sizeof *values);
  return lw_fail(job, id);
}
