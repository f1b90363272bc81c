// What a descent needs to know of the loss that it descends.
//
// A loss is one array of doubles, which JavaScript keeps between calls: the facts, the scaled
// columns, and then whatever its kind needs to evaluate it. The squared error needs only a small
// matrix there; a loss without such a summary would keep its rows.
//
// To add a kind: write its lw_loss_kind, list it in loss.c, and give it a setup like setup.c.
#ifndef LW_LOSS_H
#define LW_LOSS_H

#include "numeric/columns.h"

typedef enum { LW_SQUARED_ERROR } lw_loss_name;

typedef struct {
  double name; // an lw_loss_name
  double size, rows;
  double least;                // the loss at its minimum
  double of_constant, of_zero; // the loss of the best constant, and of weights that are all 0
  double steepest, flattest;   // the Hessian's greatest and least eigenvalue above 0
  double row_curvature;        // no single row's loss curves more than this
} lw_loss_facts;

typedef struct lw_loss_kind lw_loss_kind;

typedef struct {
  const lw_loss_kind *kind;
  lw_loss_facts *facts;
  size_t size, width; // the number of weights, and that number padded; vectors are `width` long
  lw_dd *columns;     // size × size: each scaled column, as coefficients of the conditioned ones
  double *summary;    // the kind's own numbers
} lw_loss;

// Moving two weights from the minimum by t along the angle raises the loss by about along·t², and
// at right angles to it by across·t².
typedef struct {
  double angle, along, across;
} lw_contours;

struct lw_loss_kind {
  // Returns the loss less its least value, and writes the gradient of all rows.
  double (*excess)(const lw_loss *loss, const double *weights, double *gradient);
  // The derivative of one row's loss in its prediction d·w. Times d, it is that row's gradient.
  double (*row_slope)(double prediction, double response);
  // The minimum that is nearest to `weights`; there is more than one only with redundant terms.
  void (*minimum)(const lw_loss *loss, const double *weights, double *minimum);
  lw_contours (*contours)(const lw_loss *loss, size_t i, size_t j);
  // How many steps on all rows bring the excess down to `tolerance`, with a `momentum` of 0 for
  // plain descent. NaN if they never do, or if only taking them can tell.
  double (*steps_needed)(const lw_loss *loss, const double *weights, double rate, double momentum,
                         double tolerance);
};

// Of the array, without the summary.
size_t lw_loss_length(size_t size);
// The facts' name and size must be set.
lw_loss lw_loss_view(double *numbers);

#endif
