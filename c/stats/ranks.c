// The rank of each value among the rows that are complete. Ties share the mean of their ranks.
// The sort is by radix, from the lowest digit up (Knuth, The Art of Computer Programming, 5.2.5).
// It passes over digits that all keys share, so values that are ranks already take half the time.
#include <math.h>
#include <string.h>

#include "base/pass.h"

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };

typedef struct {
  uint64_t *keys;
  uint32_t *rows;
} keyed_rows;

typedef struct {
  keyed_rows sorted, spare;
  size_t count;
  double *ranks;
} ranking;

// An integer that sorts as the double does. Adding 0 makes −0 equal to 0.
static uint64_t key_of(double value) {
  uint64_t bits, sign = UINT64_C(1) << 63;
  value += 0.0;
  memcpy(&bits, &value, sizeof bits);
  return bits & sign ? ~bits : bits | sign;
}

static bool collect_keys(lw_job *job, const lw_rows *rows) {
  ranking *self = job->state;
  const double *partner = rows->input + (job->pass->input_columns - 1) * rows->stride;
  for (size_t i = 0; i < rows->count; i++) {
    if (isnan(rows->input[i]) || isnan(partner[i])) continue;
    self->sorted.keys[self->count] = key_of(rows->input[i]);
    self->sorted.rows[self->count++] = (uint32_t)(rows->first + i);
  }
  return true;
}

static void sort_by_digit(ranking *self, int shift) {
  uint32_t places[DIGIT_VALUES] = {0};
  keyed_rows from = self->sorted, to = self->spare;
  for (size_t i = 0; i < self->count; i++) places[(from.keys[i] >> shift) % DIGIT_VALUES]++;
  for (uint32_t digit = 0, before = 0; digit < DIGIT_VALUES; digit++) {
    uint32_t own = places[digit];
    places[digit] = before;
    before += own;
  }
  for (size_t i = 0; i < self->count; i++) {
    uint32_t place = places[(from.keys[i] >> shift) % DIGIT_VALUES]++;
    to.keys[place] = from.keys[i];
    to.rows[place] = from.rows[i];
  }
  self->sorted = to;
  self->spare = from;
}

static bool write_ranks(lw_job *job, const lw_rows *rows) {
  const ranking *self = job->state;
  memcpy(rows->output, self->ranks + rows->first, rows->count * sizeof *self->ranks);
  return true;
}

static bool rank_rows(lw_job *job) {
  ranking *self = job->state;
  uint64_t differing = 0;
  for (size_t i = 0; i < self->count; i++) differing |= self->sorted.keys[i] ^ self->sorted.keys[0];
  for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
    if ((differing >> shift) % DIGIT_VALUES) sort_by_digit(self, shift);
  }
  self->ranks = (double *)self->spare.keys;
  for (size_t row = 0; row < job->pass->row_count; row++) self->ranks[row] = NAN;
  for (size_t first = 0, end = 0; first < self->count; first = end) {
    while (end < self->count && self->sorted.keys[end] == self->sorted.keys[first]) end++;
    double rank = ((double)first + (double)end + 1) / 2;
    for (size_t i = first; i < end; i++) self->ranks[self->sorted.rows[i]] = rank;
  }
  return lw_pass_request(job, 1, write_ranks, lw_pass_done);
}

static keyed_rows allocate_keys(lw_job *job, size_t count) {
  return (keyed_rows){LW_NEW(job, uint64_t, count + 1), LW_NEW(job, uint32_t, count + 1)};
}

bool lw_ranks_start(lw_job *job, size_t row_count, bool with_partner) {
  ranking *self = job->state = LW_NEW(job, ranking, 1);
  if (!self) return false;
  self->sorted = allocate_keys(job, row_count);
  self->spare = allocate_keys(job, row_count);
  return !lw_failed(job) && lw_pass_prepare(job, row_count, with_partner ? 2 : 1, 1) &&
         lw_pass_request(job, 1, collect_keys, rank_rows);
}
