// Numbers as a lab writes them: 1.2×10³, 2.5 ± 0.1 and (6.674 ± 0.002)×10⁻¹¹.
#ifndef LW_NOTATION_H
#define LW_NOTATION_H

#include "table/number.h"

// Whether what lw_read_number took for a unit may be the ±.1 of 2.5±.1, or the ³ of 10³.
bool lw_may_be_notation(const lw_unit *unit);

// For trimmed text that is no plain number. It sets `sigma` only if the text has one.
bool lw_read_notation(lw_powers *powers, lw_text text, char mark, lw_number *number, double *sigma);

#endif
