// Reads a name as factors side by side, as on paper and in Desmos: bx, ab^x, Ae^(kt), asin(x), x².
#ifndef LW_PRODUCTS_H
#define LW_PRODUCTS_H

#include "formula/names.h"

// The name of a parameter or an unknown function with its operators written out, or null text if it
// does not come apart. A word such as vmax does not, since only one factor may be a letter of
// unknown meaning.
lw_text lw_as_product(const lw_schema *schema, const lw_node *node, bool is_summand);

// The name with the signs that it holds, such as – and ÷, as operators. Null text if it has none.
lw_text lw_with_plain_signs(lw_job *job, lw_text name);

#endif
