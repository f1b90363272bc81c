// Cells that come from no file: typed, or given to a call. They are read as a file's would be.
#include <math.h>

#include "base/report.h"
#include "table/column.h"

// With no order to go by, a date must be the same day first and month first, or possible only once.
static double read_in_any_order(const lw_moment *moment) {
  double day_first = moment->days[LW_DAY_FIRST], month_first = moment->days[LW_MONTH_FIRST];
  if (isnan(day_first)) return month_first;
  return isnan(month_first) || month_first == day_first ? day_first : NAN;
}

static double read_loose_cell(lw_spelling *spelling, const lw_plan *plan, lw_text text,
                              double *sigma) {
  lw_content content;
  lw_read_content(spelling, text, plan->mark, &content);
  *sigma = content.sigma;
  if (content.kind == LW_MOMENT_CELL && plan->reading == LW_DETECT)
    return read_in_any_order(&content.moment);
  double value = lw_value_by_plan(plan, &content);
  return isinf(value) ? NAN : value;
}

bool lw_cells_read(lw_job *job, const lw_text *cells, size_t count, lw_column_type type, int mark,
                   int reading, const lw_text *unit) {
  lw_spelling *spelling = LW_NEW(job, lw_spelling, 1);
  double *values = LW_NEW(job, double, count), *sigmas = LW_NEW(job, double, count);
  if (lw_failed(job)) return false;
  lw_plan plan = {.type = type, .mark = (char)mark, .takes_bare = type == LW_NUMBERS};
  if (type == LW_DATES) plan.reading = reading;
  if (unit->length <= sizeof plan.unit.bytes) {
    plan.unit.length = (uint8_t)unit->length;
    for (size_t i = 0; i < unit->length; i++) plan.unit.bytes[i] = unit->bytes[i];
  }
  lw_text rest = *cells;
  for (size_t i = 0; i < count; i++)
    values[i] = read_loose_cell(spelling, &plan, lw_take_cell(&rest), &sigmas[i]);
  lw_report_doubles(job, "sigmas", sigmas, count);
  lw_report_doubles(job, "values", values, count);
  return !lw_failed(job);
}

bool lw_cells_read_plain(lw_job *job, const lw_text *cells, size_t count) {
  lw_powers *powers = LW_NEW(job, lw_powers, 1);
  double *values = LW_NEW(job, double, count);
  if (lw_failed(job)) return false;
  lw_text rest = *cells;
  for (size_t i = 0; i < count; i++) {
    lw_text text = lw_take_cell(&rest);
    lw_decimal decimal;
    bool whole = text.length && lw_read_decimal(powers, text, '.', &decimal) == text.length;
    values[i] = whole ? decimal.value : NAN;
  }
  lw_report_doubles(job, "values", values, count);
  return !lw_failed(job);
}
