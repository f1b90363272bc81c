#include "numeric/periodogram.h"

#include <math.h>

static lw_pair complex_product(lw_pair a, lw_pair b) {
  return a[0] * b + a[1] * (lw_pair){-b[1], b[0]};
}

// By a cubic B-spline, whose transform is sinc⁴. The grid is a circle.
static void spread(lw_pair *grid, size_t size, double position, lw_pair value) {
  double whole = floor(position), t = position - whole, s = 1 - t;
  size_t cell = (size_t)(int64_t)whole, mask = size - 1;
  grid[(cell - 1) & mask] += s * s * s * value;
  grid[cell & mask] += (4 - 3 * t * t * (1 + s)) * value;
  grid[(cell + 1) & mask] += (4 - 3 * s * s * (1 + t)) * value;
  grid[(cell + 2) & mask] += t * t * t * value;
}

// What spreading has multiplied entry k of the transform by.
static double spreading_gain(double k, size_t size) {
  double angle = LW_TURN / 2 * k / (double)size, sinc = k == 0 ? 1 : sin(angle) / angle;
  return 6 * sinc * sinc * sinc * sinc;
}

void lw_periodogram_add(lw_periodogram *self, double u, double r, double weight) {
  size_t size = self->size;
  double position = u * self->step / LW_TURN * (double)size, angle = self->centre * u;
  if (!(fabs(position) < 1e15)) return;
  // Turning each point back by the centre's frequency moves that frequency to 0.
  lw_pair turn = {cos(angle), -sin(angle)};
  spread(self->cells, size, position, weight * r * turn);
  spread(self->cells + size, size, position, weight * turn);
  spread(self->cells + 2 * size, size, 2 * position, weight * complex_product(turn, turn));
  self->weight += weight;
  self->sum += weight * r;
}

// Cooley and Tukey (1965), in place. roots[k] is e^(−2πik / size).
static void fourier_transform(lw_pair *values, const lw_pair *roots, size_t size) {
  for (size_t i = 1, reversed = 0; i < size; i++) {
    reversed ^= size - (size >> (1 + __builtin_ctz((unsigned)i)));
    if (i >= reversed) continue;
    lw_pair swapped = values[i];
    values[i] = values[reversed];
    values[reversed] = swapped;
  }
  for (size_t half = 1, stride = size / 2; half < size; half *= 2, stride /= 2) {
    for (lw_pair *even = values; even < values + size; even += 2 * half) {
      for (size_t k = 0; k < half; k++) {
        lw_pair odd = complex_product(roots[k * stride], even[half + k]);
        even[half + k] = even[k] - odd;
        even[k] += odd;
      }
    }
  }
}

// From the weighted means of r·e^(−iωu), e^(−iωu) and e^(−2iωu), with r centred.
static double explained_variance(lw_pair data, lw_pair window, lw_pair doubled) {
  // Where a sine is nearly constant at the points, the grid's own error must not pass for signal.
  const double ridge = 0.005;
  double cc = fmax(0, (1 + doubled[0]) / 2 - window[0] * window[0]) + ridge;
  double ss = fmax(0, (1 - doubled[0]) / 2 - window[1] * window[1]) + ridge;
  double cs = doubled[1] / 2 - window[0] * window[1];
  double determinant = fmax(cc * ss - cs * cs, ridge * (cc + ss) / 2);
  return (ss * data[0] * data[0] - 2 * cs * data[0] * data[1] + cc * data[1] * data[1]) /
         determinant;
}

const double *lw_periodogram_powers(lw_periodogram *self) {
  size_t size = self->size;
  lw_pair *cells = self->cells, *roots = cells + 3 * size;
  for (size_t k = 0; k < size / 2; k++) {
    double angle = LW_TURN * (double)k / (double)size;
    roots[k] = (lw_pair){cos(angle), -sin(angle)};
  }
  for (size_t grid = 0; grid < 3; grid++) fourier_transform(cells + grid * size, roots, size);
  double *powers = (double *)roots, mean = self->sum / self->weight;
  for (size_t k = 0; k < size / 2; k++) {
    size_t cell = (k - size / 4) & (size - 1);
    double scale = 1 / (self->weight * spreading_gain((double)k - (double)size / 4, size));
    lw_pair window = scale * cells[size + cell], data = scale * cells[cell] - mean * window;
    powers[k] = self->weight * explained_variance(data, window, scale * cells[2 * size + cell]);
  }
  return powers;
}
