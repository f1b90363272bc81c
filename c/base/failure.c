#include "base/failure.h"

#include <string.h>

enum { SHOWN_BYTES = 80 };

lw_entry lw_number_value(const char *name, double number) {
  return (lw_entry){.kind = LW_NUMBER, .name = name, .number = number};
}

lw_entry lw_count_value(const char *name, size_t count) {
  return lw_number_value(name, (double)count);
}

lw_entry lw_text_value(const char *name, lw_text text) {
  uint32_t length = (uint32_t)lw_min(text.length, SHOWN_BYTES);
  while (length > 0 && length < text.length && (text.bytes[length] & 0xc0) == 0x80) length--;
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

bool lw_fail_with_report(lw_job *job, const char *id, size_t first) {
  return !lw_failed(job) && lw_fail_with(job, id, job->entries + first, job->entry_count - first);
}

// The entries before the LW_END that closes them all.
static size_t count_entries(const lw_entry *entries) {
  size_t count = 0;
  for (size_t depth = 0; depth > 0 || entries[count].kind != LW_END; count++) {
    depth += entries[count].kind == LW_OBJECT || entries[count].kind == LW_LIST;
    depth -= entries[count].kind == LW_END;
  }
  return count;
}

void lw_add_failure_value(lw_job *job, lw_entry value) {
  size_t count = job->error_values ? count_entries(job->error_values) : 0;
  lw_entry *values = LW_NEW(job, lw_entry, count + 2);
  if (!values) return;
  if (count) memcpy(values, job->error_values, count * sizeof *values);
  values[count] = value;
  job->error_values = values;
}
