// The rows of a column in the order of their values, by a least-significant-digit radix sort
// (Knuth, The Art of Computer Programming, 5.2.5). It is stable, and pauses after each digit.
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/pass.h"
#include "base/report.h"

enum { KEY_BITS = 64, DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

typedef struct {
  uint64_t key;
  size_t row;
} keyed_row;

typedef struct {
  keyed_row *rows, *spare;
  size_t count;
  unsigned sorted_bits;
  bool descending;
} ordering;

// An integer that sorts as the value does. A missing value is last in either direction.
static uint64_t key_of(double value, bool descending) {
  if (isnan(value)) return UINT64_MAX;
  const uint64_t sign = UINT64_C(1) << (KEY_BITS - 1);
  double directed = (descending ? -value : value) + 0.0; // −0 becomes 0
  uint64_t bits = 0;
  memcpy(&bits, &directed, sizeof bits);
  return bits & sign ? ~bits : bits | sign;
}

static bool gather_keys(lw_job *job, const lw_rows *rows) {
  ordering *self = job->state;
  for (size_t i = 0; i < rows->count; i++) {
    size_t row = rows->first + i;
    self->rows[row] = (keyed_row){key_of(rows->input[i], self->descending), row};
  }
  return true;
}

static bool report_order(lw_job *job) {
  ordering *self = job->state;
  double *rows = LW_NEW(job, double, self->count);
  if (!rows) return false;
  for (size_t i = 0; i < self->count; i++) rows[i] = (double)self->rows[i].row;
  lw_report_doubles(job, "rows", rows, self->count);
  return !lw_failed(job);
}

static bool sort_by_next_digit(lw_job *job) {
  ordering *self = job->state;
  keyed_row *from = self->rows, *to = self->spare;
  unsigned shift = self->sorted_bits;
  size_t starts[DIGIT_VALUES + 1] = {0};
  for (size_t i = 0; i < self->count; i++) starts[(from[i].key >> shift) % DIGIT_VALUES + 1]++;
  for (size_t digit = 1; digit < DIGIT_VALUES; digit++) starts[digit] += starts[digit - 1];
  for (size_t i = 0; i < self->count; i++) {
    to[starts[(from[i].key >> shift) % DIGIT_VALUES]++] = from[i];
  }
  self->rows = to;
  self->spare = from;
  self->sorted_bits += DIGIT_BITS;
  if (self->sorted_bits == KEY_BITS) return report_order(job);
  return lw_pass_pause(job, (double)self->sorted_bits / KEY_BITS, sort_by_next_digit);
}

bool lw_order_start(lw_job *job, size_t row_count, bool descending) {
  ordering *self = job->state = LW_NEW(job, ordering, 1);
  if (!self) return false;
  *self = (ordering){.rows = LW_NEW(job, keyed_row, row_count),
                     .spare = LW_NEW(job, keyed_row, row_count),
                     .count = row_count,
                     .descending = descending};
  if (lw_failed(job) || !lw_pass_prepare(job, row_count, 1, 0)) return false;
  return lw_pass_request(job, 1, gather_keys, sort_by_next_digit);
}
