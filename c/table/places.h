// How often something happened in a file, and where it first did.
#ifndef LW_PLACES_H
#define LW_PLACES_H

#include "base/job.h"

enum { LW_LISTED_PLACES = 100 };

// Starts zeroed. Setting `count` to 0 empties it.
typedef struct {
  size_t count, capacity;
  double *pairs; // a line of the file, then a row of the table
} lw_places;

// A failure sticks to the job.
void lw_add_place(lw_job *job, lw_places *places, size_t line, size_t row);

// Adds all of `from` to `to`, and empties it.
void lw_move_places(lw_job *job, lw_places *to, lw_places *from);

// Reports { count, pairs }, unless there are none.
void lw_report_places(lw_job *job, const char *name, const lw_places *places);

#endif
