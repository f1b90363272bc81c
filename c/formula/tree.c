// A formula's tree, for a page to pick apart, rename and typeset.
#include <math.h>

#include "base/report.h"
#include "formula/curve.h"
#include "formula/parameters.h"
#include "formula/superscripts.h"
#include "table/date.h"

static const char *const KINDS[] = {[LW_NODE_OR] = "or",
                                    [LW_NODE_AND] = "and",
                                    [LW_NODE_COMPARISON] = "comparison",
                                    [LW_NODE_NOT] = "not",
                                    [LW_NODE_TEXT] = "text",
                                    [LW_NODE_SUM] = "sum",
                                    [LW_NODE_PRODUCT] = "product",
                                    [LW_NODE_INTERACTION] = "interaction",
                                    [LW_NODE_NEGATE] = "negate",
                                    [LW_NODE_POWER] = "power",
                                    [LW_NODE_GROUP] = "group",
                                    [LW_NODE_CALL] = "call",
                                    [LW_NODE_NUMBER] = "number",
                                    [LW_NODE_DOT] = "dot",
                                    [LW_NODE_MISSING] = "missing",
                                    [LW_NODE_NAME] = "unknown",
                                    [LW_NODE_COLUMN] = "column",
                                    [LW_NODE_PARAMETER] = "parameter",
                                    [LW_NODE_CONSTANT] = "constant"};

static const char *const RELATIONS[] = {['<'] = "<",
                                        ['>'] = ">",
                                        [LW_TOKEN_AT_MOST] = "<=",
                                        [LW_TOKEN_AT_LEAST] = ">=",
                                        [LW_TOKEN_EQUAL] = "==",
                                        [LW_TOKEN_UNEQUAL] = "!="};

static void report_node(lw_job *job, const char *name, const lw_node *node, int joined_by) {
  lw_report_object(job, name);
  lw_report_word(job, "kind", KINDS[node->kind]);
  lw_report_count(job, "start", node->position);
  lw_report_count(job, "end", node->end);
  if (joined_by == '-' || joined_by == '/') lw_report_boolean(job, "inverse", true);
  if (RELATIONS[joined_by]) lw_report_word(job, "relation", RELATIONS[joined_by]);
  if (node->kind == LW_NODE_TEXT) {
    lw_report_text(job, "text", node->name);
    double days = lw_read_iso_date(node->name);
    if (!isnan(days)) lw_report_number(job, "value", days);
  }
  if (node->kind == LW_NODE_NUMBER) lw_report_number(job, "value", node->number);
  if (node->kind == LW_NODE_CALL || node->kind >= LW_NODE_NAME) {
    lw_report_text(job, "name", node->name);
  }
  if (node->keyword.length) lw_report_text(job, "keyword", node->keyword);
  if (node->first) {
    lw_report_list(job, "parts");
    for (const lw_node *part = node->first; part; part = part->next) {
      report_node(job, NULL, part, part->joined_by);
    }
    lw_report_end(job);
  }
  lw_report_end(job);
}

void lw_report_expression(lw_job *job, const char *name, const lw_node *node) {
  report_node(job, name, node, 0);
}

bool lw_formula_tree(lw_job *job, const lw_text *formula, const lw_text *names, size_t column_count,
                     bool with_parameters) {
  lw_schema schema = {.names = names, .count = column_count};
  lw_syntax syntax;
  if (!lw_parse_draft(job, *formula, &syntax)) return false;
  lw_report_boolean(job, "looksLikeCurve", lw_looks_like_curve(&schema, syntax.right));
  lw_bind_names(&schema, syntax.response);
  if (with_parameters)
    lw_bind_parameters(&schema, syntax.right);
  else
    lw_bind_names(&schema, syntax.right);
  lw_report_expression(job, "response", syntax.response);
  lw_report_expression(job, "right", syntax.right);
  return !lw_failed(job);
}

bool lw_expression_tree(lw_job *job, const lw_text *expression, const lw_text *names,
                        size_t column_count) {
  lw_node *root = lw_parse_draft_expression(job, *expression);
  if (!root) return false;
  lw_bind_names(&(lw_schema){.names = names, .count = column_count}, root);
  lw_report_expression(job, "tree", root);
  return !lw_failed(job);
}

bool lw_formula_columns(lw_job *job, const lw_text *formula, const lw_text *names,
                        size_t column_count) {
  lw_schema schema = {.names = names, .count = column_count};
  lw_token token = {0};
  if (!lw_check_length(job, *formula)) return false;
  lw_report_list(job, "columns");
  do {
    lw_next_token(job, *formula, &token);
    if (token.kind != LW_TOKEN_NAME && token.kind != LW_TOKEN_QUOTED_NAME) continue;
    size_t column = lw_find_column(&schema, token.name);
    if (column == LW_NONE) column = lw_find_column(&schema, lw_without_superscript(token.name));
    if (column != LW_NONE) lw_report_count(job, NULL, column);
  } while (token.kind != LW_TOKEN_END && token.kind != '.');
  for (size_t column = 0; token.kind == '.' && column < column_count; column++) {
    lw_report_count(job, NULL, column);
  }
  lw_report_end(job);
  return !lw_failed(job);
}
