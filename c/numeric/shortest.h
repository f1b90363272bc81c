// A double as the fewest digits that read back as the same double.
#ifndef LW_SHORTEST_H
#define LW_SHORTEST_H

#include "numeric/rounding.h"

enum { LW_NUMBER_BYTES = 32, LW_FIRST_WIDE_POWER = -292, LW_LAST_WIDE_POWER = 324 };

// Powers of ten, worked out when first needed. Starts zeroed.
typedef struct {
  lw_wide leading[LW_LAST_WIDE_POWER - LW_FIRST_WIDE_POWER + 1];
} lw_wide_powers;

// Writes a finite number as JavaScript does, in at most LW_NUMBER_BYTES, and returns the end.
char *lw_write_number(lw_wide_powers *powers, double value, char mark, char *to);

#endif
