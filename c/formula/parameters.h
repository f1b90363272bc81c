// Which names in a curve are its parameters, and which only look like one, as bx does for b * x.
#ifndef LW_PARAMETERS_H
#define LW_PARAMETERS_H

#include "formula/names.h"

// Binds the names on a curve's right side. A name is a column only in its exact spelling.
void lw_bind_parameters(const lw_schema *schema, lw_node *right);

// Notes a doubt for each bound name that may be meant as something else. The response is bound too.
void lw_doubt_parameters(const lw_schema *schema, lw_node *right);

#endif
