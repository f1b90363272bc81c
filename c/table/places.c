#include "table/places.h"

#include "base/report.h"

void lw_add_place(lw_job *job, lw_places *places, size_t line, size_t row) {
  if (places->count < LW_LISTED_PLACES) {
    size_t used = 2 * places->count;
    double *pairs = lw_grow(job, places->pairs, &places->capacity, used + 2, sizeof *pairs);
    if (!pairs) return;
    places->pairs = pairs;
    pairs[used] = (double)line;
    pairs[used + 1] = (double)row;
  }
  places->count++;
}

void lw_move_places(lw_job *job, lw_places *to, lw_places *from) {
  size_t listed = lw_min(from->count, LW_LISTED_PLACES);
  for (size_t i = 0; i < listed; i++)
    lw_add_place(job, to, (size_t)from->pairs[2 * i], (size_t)from->pairs[2 * i + 1]);
  to->count += from->count - listed;
  from->count = 0;
}

void lw_report_places(lw_job *job, const char *name, const lw_places *places) {
  if (!places->count) return;
  lw_report_object(job, name);
  lw_report_count(job, "count", places->count);
  lw_report_doubles(job, "pairs", places->pairs, 2 * lw_min(places->count, LW_LISTED_PLACES));
  lw_report_end(job);
}
