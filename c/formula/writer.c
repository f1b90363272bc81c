#include "formula/writer.h"

#include <string.h>

void lw_write(lw_writer *writer, lw_text text) {
  if (text.length == 0) return;
  char *bytes =
      lw_grow(writer->job, writer->bytes, &writer->capacity, writer->length + text.length, 1);
  if (!bytes) return;
  memcpy(bytes + writer->length, text.bytes, text.length);
  writer->bytes = bytes;
  writer->length += text.length;
}

void lw_write_word(lw_writer *writer, const char *word) {
  lw_write(writer, (lw_text){word, strlen(word)});
}

void lw_write_name(lw_writer *writer, lw_text name) {
  if (lw_is_plain_name(name)) {
    lw_write(writer, name);
    return;
  }
  lw_write_word(writer, "`");
  for (size_t i = 0; i < name.length; i++) {
    lw_write(writer, name.bytes[i] == '`' ? LW_LITERAL("``") : (lw_text){name.bytes + i, 1});
  }
  lw_write_word(writer, "`");
}

lw_text lw_enclosed(lw_job *job, const char *before, lw_text text, const char *after) {
  lw_writer writer = {.job = job};
  lw_write_word(&writer, before);
  lw_write(&writer, text);
  lw_write_word(&writer, after);
  return lw_written(&writer);
}

lw_text lw_quoted_name(lw_job *job, lw_text name) {
  lw_writer writer = {.job = job};
  lw_write_name(&writer, name);
  return lw_written(&writer);
}
