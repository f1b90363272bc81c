// Fits a curve. A sample of the rows stays in memory, where starts are searched for and improved
// cheaply; the best is then brought to convergence on all rows, pass by pass.
#ifndef LW_CURVE_FIT_H
#define LW_CURVE_FIT_H

#include "formula/guesses.h"
#include "models/model.h"
#include "solve/marquardt.h"

enum { LW_CURVE_SAMPLE_ROWS = 4 * LW_BLOCK_ROWS };

typedef struct {
  double parameters[LW_MAX_PARAMETERS];
  double sum; // of squares, on the sample
} lw_attempt;

typedef struct {
  lw_model *model;
  lw_curve *curve;
  lw_marquardt solver;
  lw_random random;
  const double *start; // NaN where none was given

  // Each input column, the response and the weights, sample_room apart.
  double *sample;
  size_t sample_count, sample_room, row_total;

  lw_role roles[LW_MAX_PARAMETERS];
  uint32_t searched; // a bit for each parameter that is drawn at random
  lw_attempt best;
  int round, rounds, confirmations;
  bool start_failed;
} lw_curve_fit;

// ---- curve_sample.c

// Offers the frame's block to the sample.
void lw_sample_block(lw_curve_fit *fit);
// Scales the sample's response and weights, once the survey has ended.
void lw_finish_sample(lw_curve_fit *fit);

// Points the program's columns at the sample, from this row on.
void lw_seek_sample(const lw_curve_fit *fit, size_t row);

// Sums the Gram matrix of solver.trial, with the slopes in `purpose`: start, then add each block.
void lw_clear_trial(lw_curve_fit *fit);
void lw_add_to_trial(lw_curve_fit *fit, const double *response, const double *weights, size_t count,
                     unsigned purpose);
void lw_evaluate_sample(lw_curve_fit *fit, unsigned purpose);

// Runs the solver on the sample from the attempt's parameters, and replaces the attempt.
void lw_improve(lw_curve_fit *fit, lw_attempt *attempt, double tolerance, int evaluation_limit);

// Sets the parameters in `chosen`, which must be linear, to their best values, and the sum.
void lw_project(lw_curve_fit *fit, lw_attempt *attempt, uint32_t chosen);

// ---- curve_search.c

// Prepares to draw the parameters in `searched`.
bool lw_search_begin(lw_curve_fit *fit, uint32_t searched);
// Tries one more start. Returns whether the search should go on.
bool lw_search_round(lw_curve_fit *fit);
// Of the parameters that give the same curve as `best`, takes the plainest.
void lw_simplify_best(lw_curve_fit *fit);
// Gives parameters the signs and the order that they started with, if that is the same curve, as it
// is for a peak's width and for a sum of two decays. Returns whether the attempt changed.
bool lw_follow_start(lw_curve_fit *fit, lw_attempt *attempt);

// ---- curve_failure.c

// Fails with the reason why the solver's last run gave no result. Returns false.
bool lw_fail_curve(lw_curve_fit *fit);

#endif
