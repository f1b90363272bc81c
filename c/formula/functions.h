// The functions that an expression can call.
#ifndef LW_FUNCTIONS_H
#define LW_FUNCTIONS_H

#include "formula/program.h"

// Whether it is the name of a function of one number, such as exp, which people also write with no
// parentheses. That leaves out min and max, since maxt is a word.
bool lw_is_function(lw_text name);

// Whether lw_compile_call knows the call's name.
bool lw_is_known_call(const lw_node *call);

size_t lw_compile_call(lw_program *program, lw_node *call);

// Fails unless the call has from `fewest` to `most` arguments, each with no keyword or with the one
// for its place. `keywords` may be null.
bool lw_check_arguments(const lw_node *call, size_t fewest, size_t most,
                        const char *const *keywords);

#endif
