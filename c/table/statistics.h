// The figures that people work out below a block of rows, and the words that they label them with.
#ifndef LW_STATISTICS_H
#define LW_STATISTICS_H

#include "table/text.h"

typedef enum {
  LW_SUM,
  LW_MEAN,
  LW_SAMPLE_SD,
  LW_POPULATION_SD,
  LW_VARIANCE,
  LW_STANDARD_ERROR,
  // Those from here on may well equal a value of the data.
  LW_LEAST,
  LW_GREATEST,
  LW_RANGE,
  LW_COUNT,
  LW_MEDIAN,
  LW_STATISTICS,
} lw_statistic;

// Of some values in a column. Starts zeroed.
typedef struct {
  double count, sum, least, greatest;
  double origin, squares; // the first value, and the sum of squared distances from it
} lw_moments;

// Passes over NaN.
void lw_add_to_moments(lw_moments *moments, double value);

// NaN for the median, which moments do not give.
double lw_statistic_of(const lw_moments *moments, lw_statistic statistic);

// Half a unit in the last decimal place of `value`: how far it may have been rounded.
double lw_rounding_of(double value);

// LW_SUM for a label such as "Q1 total" or "Zwischensumme", LW_MEAN for "Moyenne", LW_MEDIAN for
// any other figure, and LW_STATISTICS if it names none.
lw_statistic lw_statistic_named(lw_text label);

#endif
