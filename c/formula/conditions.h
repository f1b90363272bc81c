// Comparisons, ifelse() and text.
//
// A program computes only with numbers, so a text is its place in the program's own dictionary.
// A category's codes are translated into that, and any two texts can then be compared.
#ifndef LW_CONDITIONS_H
#define LW_CONDITIONS_H

#include "formula/program.h"

// Whether its value is text: a category, a quoted word, or an ifelse() of those. Binds its names.
bool lw_is_text(const lw_program *program, lw_node *node);

// Whether its value is true or false.
bool lw_is_condition(const lw_node *node);

// These return an operation's index, or LW_NONE with the job failed.
size_t lw_compile_comparison(lw_program *program, lw_node *node);
size_t lw_compile_ifelse(lw_program *program, lw_node *call,
                         size_t (*compile_branch)(lw_program *, lw_node *));
// A number, or a text as its place in the dictionary.
size_t lw_compile_any(lw_program *program, lw_node *node);
// Quoted text where a number is needed. It must be an ISO date.
size_t lw_compile_date(lw_program *program, const lw_node *node);

// What `op` is in the rows that have the level which `literal` names; NaN if there is no such
// level.
double lw_value_of_level(const lw_program *program, size_t op, const lw_node *literal);

// Reports as `unknownLevels` each quoted text that is compared with a category that lacks it.
void lw_report_unknown_levels(const lw_program *program, lw_node *root);

#endif
