#include "base/report.h"

static void add(lw_job *job, lw_entry entry) {
  if (job->entry_count == job->entry_capacity) {
    size_t needed = lw_max(job->entry_count + 1, 128);
    lw_entry *entries = lw_grow(job, job->entries, &job->entry_capacity, needed, sizeof entry);
    if (!entries) return;
    job->entries = entries;
  }
  job->entries[job->entry_count++] = entry;
}

static lw_entry number_entry(const char *name, double number) {
  return (lw_entry){.kind = LW_NUMBER, .name = name, .number = number};
}

static lw_entry data_entry(lw_entry_kind kind, const char *name, const void *data, size_t length) {
  return (lw_entry){.kind = kind, .name = name, .data = data, .length = (uint32_t)length};
}

void lw_report_number(lw_job *job, const char *name, double number) {
  add(job, number_entry(name, number));
}

void lw_report_count(lw_job *job, const char *name, size_t count) {
  add(job, number_entry(name, (double)count));
}

void lw_report_boolean(lw_job *job, const char *name, bool value) {
  add(job, (lw_entry){.kind = LW_BOOLEAN, .name = name, .number = value});
}

void lw_report_text(lw_job *job, const char *name, lw_text text) {
  add(job, data_entry(LW_TEXT, name, text.bytes, text.length));
}

void lw_report_word(lw_job *job, const char *name, const char *literal) {
  add(job, data_entry(LW_WORD, name, literal, 0));
}

void lw_report_doubles(lw_job *job, const char *name, const double *values, size_t count) {
  add(job, data_entry(LW_DOUBLES, name, values, count));
}

void lw_report_numbers(lw_job *job, const char *name, const double *values, size_t count) {
  lw_report_list(job, name);
  for (size_t i = 0; i < count; i++) lw_report_number(job, NULL, values[i]);
  lw_report_end(job);
}

void lw_report_buffer(lw_job *job, const char *name, void *memory, size_t bytes) {
  add(job, data_entry(LW_BUFFER, name, memory, bytes));
}

void lw_report_object(lw_job *job, const char *name) {
  add(job, (lw_entry){.kind = LW_OBJECT, .name = name});
}

void lw_report_list(lw_job *job, const char *name) {
  add(job, (lw_entry){.kind = LW_LIST, .name = name});
}

void lw_report_end(lw_job *job) {
  add(job, (lw_entry){.kind = LW_END});
}

static const lw_entry *failure_report(lw_job *job) {
  lw_entry *entry = job->failure_report;
  *entry++ = data_entry(LW_WORD, "id", job->error_code, 0);
  if (job->error_line > 0) *entry++ = number_entry("line", job->error_line);
  if (job->error_position >= 0) *entry++ = number_entry("position", job->error_position);
  lw_text column = job->error_column;
  if (column.length) *entry++ = data_entry(LW_TEXT, "column", column.bytes, column.length);
  if (job->error_values) *entry++ = data_entry(LW_ENTRIES, "values", job->error_values, 0);
  *entry = (lw_entry){.kind = LW_END};
  return job->failure_report;
}

const lw_entry *lw_job_report(lw_job *job) {
  lw_report_end(job);
  job->entry_count = 0;
  return lw_failed(job) ? failure_report(job) : job->entries;
}

bool lw_job_failed(const lw_job *job) {
  return lw_failed(job);
}
