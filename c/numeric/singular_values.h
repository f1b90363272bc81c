// One-sided Jacobi: Hestenes, "Inversion of matrices by biorthogonalization" (1958). It finds small
// singular values to high relative accuracy, which a condition number needs.
#ifndef LW_SINGULAR_VALUES_H
#define LW_SINGULAR_VALUES_H

#include <stddef.h>

// (a, b) ← (cosine·a − sine·b, sine·a + cosine·b)
void lw_rotate(double *a, double *b, size_t count, double cosine, double sine);

// Rotates pairs of A's rows until all are orthogonal: each is then a right singular vector times
// its singular value. `targets` is rotated along, so ‖A·w − targets‖ stays as it is for every w.
// `width` is a multiple of LW_ROW_GROUP.
void lw_orthogonalise_rows(double *matrix, double *targets, size_t height, size_t width);

#endif
