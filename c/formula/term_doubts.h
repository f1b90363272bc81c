// Where R's language of terms and school algebra part ways. Each lw_doubt_ function is given a node
// with its names bound and, if it takes them, the terms that R makes of it. It returns whether it
// noted a doubt.
#ifndef LW_TERM_DOUBTS_H
#define LW_TERM_DOUBTS_H

#include "formula/doubts.h"
#include "formula/terms.h"

// Whether R would take the base of a power for several terms: (a + b) or the dot, but not (a - b).
bool lw_is_list_of_terms(const lw_frame *frame, const lw_node *base);

// Whether a group adds a constant other than 0 or 1 to its columns, as (year - 1950) does.
bool lw_is_shifted(const lw_frame *frame, const lw_node *group);

// (a + b)^2 is a square, or a + b + a:b.
bool lw_doubt_power(const lw_frame *frame, const lw_node *power, const lw_terms *terms);

// x * x is a square, or x. `absorbed` says that some number was crossed with itself.
bool lw_doubt_crossing(const lw_frame *frame, const lw_node *product, const lw_terms *terms,
                       bool absorbed);

// (x - 1) is a shift, or x without the intercept.
bool lw_doubt_group(const lw_frame *frame, const lw_node *group, const lw_terms *terms);

// t - t^2 has two terms, or one. Of the operand's terms, only the `removed` ones were there.
void lw_doubt_removal(const lw_frame *frame, const lw_node *operand, const lw_terms *removed,
                      bool first_in_sum);

// These have no meaning as terms: 2 * x and a / b; -x; a lone 3.
bool lw_doubt_arithmetic(const lw_frame *frame, const lw_node *product);
void lw_doubt_negation(const lw_frame *frame, const lw_node *negation);
void lw_doubt_number(const lw_frame *frame, const lw_node *number);

// Ends R's spelling with - 1 or + 1, for when the edits take away a number that said so.
void lw_restate_intercept(const lw_node *right, bool intercept);

#endif
