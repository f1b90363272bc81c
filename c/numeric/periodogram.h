// The least-squares periodogram of points (u, r) with weights, however they are spaced: for each
// frequency ω, how much of Σ w·r² is explained by a·cos ωu + b·sin ωu + c. Lomb (1976), with the
// constant of Zechmeister and Kürster (2009).
//
// It needs Σ w·r·e^(−iωu), Σ w·e^(−iωu) and Σ w·e^(−2iωu). As in Press and Rybicki (1989), each
// point is spread over the nearest cells of a grid, whose Fourier transform then gives all ω at
// once.
#ifndef LW_PERIODOGRAM_H
#define LW_PERIODOGRAM_H

#include <stddef.h>

#include "numeric/simd.h"

static const double LW_TURN = 6.283185307179586;

// Covers size / 2 frequencies, `step` apart, with `centre` in the middle.
typedef struct {
  size_t size; // a power of two
  double centre, step;
  lw_pair *cells; // complex: three grids of `size`, zeroed, and room for size / 2 more
  double weight, sum;
} lw_periodogram;

static inline size_t lw_periodogram_cells(size_t size) {
  return 3 * size + size / 2;
}

void lw_periodogram_add(lw_periodogram *self, double u, double r, double weight);

// Once all points are added. Entry k is the power at centre + (k − size / 4)·step.
const double *lw_periodogram_powers(lw_periodogram *self);

#endif
