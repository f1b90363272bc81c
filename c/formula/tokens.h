// A formula's text, cut into tokens.
#ifndef LW_TOKENS_H
#define LW_TOKENS_H

#include "base/ascii.h"
#include "base/job.h"

// Any other token is its own ASCII character.
enum {
  LW_TOKEN_END = 0,
  LW_TOKEN_AT_MOST = 128, // <=
  LW_TOKEN_AT_LEAST,
  LW_TOKEN_EQUAL,
  LW_TOKEN_UNEQUAL,
  LW_TOKEN_NUMBER = 256,
  LW_TOKEN_NAME,
  LW_TOKEN_QUOTED_NAME,
  LW_TOKEN_TEXT,
  LW_TOKEN_STRAY, // a character that has no meaning, or a backtick or quote that is never closed
};

typedef struct {
  int kind;
  lw_text source;
  size_t position, end; // in UTF-16 units, as JavaScript counts
  lw_text name;         // without its backticks or quotes
  double number;
} lw_token;

// Replaces `token` with the one after it. Start from a zeroed token. After a failure it is the end.
void lw_next_token(lw_job *job, lw_text formula, lw_token *token);

// Whether a formula can have this name without backticks.
bool lw_is_plain_name(lw_text name);

// Marks the place of the error that follows.
static inline lw_job *lw_at(lw_job *job, size_t position) {
  if (!lw_failed(job)) job->error_position = (double)position;
  return job;
}

#define LW_LITERAL(text) ((lw_text){text, sizeof(text) - 1})

bool lw_text_equal(lw_text a, lw_text b);
bool lw_text_is(lw_text text, const char *word);

#endif
