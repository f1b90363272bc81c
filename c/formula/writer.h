// Builds the text of a formula. Running out of memory sticks to the job, as everywhere.
#ifndef LW_WRITER_H
#define LW_WRITER_H

#include "formula/tokens.h"

typedef struct {
  lw_job *job;
  char *bytes;
  size_t length, capacity;
} lw_writer;

void lw_write(lw_writer *writer, lw_text text);
void lw_write_word(lw_writer *writer, const char *word);
// A column's name, between backticks if it needs them.
void lw_write_name(lw_writer *writer, lw_text name);

static inline lw_text lw_written(const lw_writer *writer) {
  return (lw_text){writer->bytes ? writer->bytes : "", writer->length};
}

// before + text + after, as in I(a / b).
lw_text lw_enclosed(lw_job *job, const char *before, lw_text text, const char *after);
lw_text lw_quoted_name(lw_job *job, lw_text name);

#endif
