#include "numeric/singular_values.h"

#include <math.h>

#include "numeric/columns.h"

enum { MAX_SWEEPS = 60 };

void lw_rotate(double *a, double *b, size_t count, double cosine, double sine) {
  for (size_t i = 0; i < count; i++) {
    double first = a[i];
    a[i] = cosine * first - sine * b[i];
    b[i] = sine * first + cosine * b[i];
  }
}

void lw_orthogonalise_rows(double *matrix, double *targets, size_t height, size_t width) {
  bool rotated = true;
  for (int sweep = 0; sweep < MAX_SWEEPS && rotated; sweep++) {
    rotated = false;
    for (size_t i = 0; i < height; i++) {
      for (size_t j = 0; j < i; j++) {
        double *a = matrix + i * width, *b = matrix + j * width;
        double aa = lw_dot(a, a, width), bb = lw_dot(b, b, width), ab = lw_dot(a, b, width);
        if (!(fabs(ab) > 1e-15 * sqrt(aa) * sqrt(bb))) continue;
        double zeta = (bb - aa) / (2 * ab);
        double tangent = copysign(1, zeta) / (fabs(zeta) + hypot(1, zeta));
        double cosine = 1 / sqrt(1 + tangent * tangent);
        lw_rotate(a, b, width, cosine, cosine * tangent);
        lw_rotate(targets + i, targets + j, 1, cosine, cosine * tangent);
        rotated = true;
      }
    }
  }
}
