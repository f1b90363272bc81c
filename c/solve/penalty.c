#include "solve/penalty.h"

#include <math.h>

#include "stats/metrics.h"

// Keeps the lasso's systems solvable when columns repeat; it moves no digit of a sound problem.
static const double LEAST_RIDGE = 1e-26;
enum { MAX_SWEEPS = 300 };

bool lw_penalty_create(lw_job *job, lw_penalty *penalty, const lw_basis *basis) {
  size_t size = basis->size;
  *penalty = (lw_penalty){.job = job,
                          .basis = basis,
                          .size = size,
                          .correlation = LW_NEW(job, lw_dd, (size + 1) * (size + 1)),
                          .deviation = LW_NEW(job, lw_dd, size),
                          .means = LW_NEW(job, lw_dd, size + 1),
                          .standardised = LW_NEW(job, lw_dd, size),
                          .signs = LW_NEW(job, double, size),
                          .slopes = LW_NEW(job, double, size),
                          .active = LW_NEW(job, size_t, size),
                          .system = LW_NEW(job, lw_dd, lw_triangle(size)),
                          .work = LW_NEW(job, lw_dd, size + 1)};
  return lw_factor_create(job, &penalty->factor, size);
}

static lw_dd *row_of(const lw_penalty *penalty, size_t i) {
  return penalty->correlation + i * (penalty->size + 1);
}

// Fills `correlation` with the mean products of the plain columns and the response.
static void plain_products(lw_penalty *penalty, const lw_dd *gram, size_t ones, bool centred) {
  const lw_basis *basis = penalty->basis;
  size_t width = penalty->size + 1;
  for (size_t i = 0; i < width; i++) {
    for (size_t j = 0; j < width; j++) {
      lw_dd product = centred ? lw_centred_product(gram, ones, i, j) : gram[lw_packed(i, j)];
      row_of(penalty, i)[j] = lw_dd_divide(product, gram[lw_packed(ones, ones)]);
    }
    lw_shift_transposed(basis, basis->offsets, 1, row_of(penalty, i));
  }
  for (size_t j = 0; j < width; j++) {
    for (size_t i = 0; i < width; i++) penalty->work[i] = row_of(penalty, i)[j];
    lw_shift_transposed(basis, basis->offsets, 1, penalty->work);
    for (size_t i = 0; i < width; i++) row_of(penalty, i)[j] = penalty->work[i];
  }
}

static size_t ones_column(const lw_penalty *penalty) {
  return penalty->basis->intercept ? 0 : penalty->size + 1;
}

// From the products of the plain columns to those of the standardised ones.
static void standardise(lw_penalty *penalty, const lw_dd *gram) {
  size_t size = penalty->size, ones = ones_column(penalty);
  for (size_t i = 0; i <= size; i++) {
    penalty->means[i] = lw_dd_divide(gram[lw_packed(ones, i)], gram[lw_packed(ones, ones)]);
    for (size_t j = 0; j < size; j++) {
      lw_dd scale = penalty->deviation[j], *entry = &row_of(penalty, i)[j];
      if (i < size) scale = lw_dd_multiply(scale, penalty->deviation[i]);
      *entry = scale.high == 0 ? scale : lw_dd_divide(*entry, scale);
    }
  }
}

void lw_penalty_prepare(lw_penalty *penalty, const lw_dd *gram) {
  size_t size = penalty->size, ones = ones_column(penalty);
  plain_products(penalty, gram, ones, true);
  // A constant column's standardised coefficient is 0 whatever its coefficient, so it goes
  // unpenalised.
  penalty->constant = size;
  for (size_t j = size; j-- > 0;) {
    lw_dd variance = row_of(penalty, j)[j];
    penalty->deviation[j] = variance.high > 0 ? lw_dd_sqrt(variance) : lw_dd_of(0);
    if (variance.high <= 0 && gram[lw_packed(ones, j)].high != 0) penalty->constant = j;
  }
  if (penalty->constant == size) plain_products(penalty, gram, ones, false);
  standardise(penalty, gram);
  memset(penalty->standardised, 0, size * sizeof(lw_dd));
}

void lw_penalty_reweigh(lw_penalty *penalty, const lw_dd *gram) {
  plain_products(penalty, gram, ones_column(penalty), penalty->constant < penalty->size);
  standardise(penalty, gram);
}

double lw_penalty_largest_lasso(const lw_penalty *penalty) {
  double largest = 0;
  for (size_t j = 0; j < penalty->size; j++) {
    largest = fmax(largest, 2 * fabs(row_of(penalty, penalty->size)[j].high));
  }
  return largest;
}

// c[j] − Σ C[j][k]·b[k]: half the rate at which raising b[j] lowers the MSE.
static double slope(const lw_penalty *penalty, size_t j) {
  lw_dd fitted = lw_dd_dot(row_of(penalty, j), penalty->standardised, penalty->size);
  return lw_dd_subtract(row_of(penalty, penalty->size)[j], fitted).high;
}

static void descend_coordinates(lw_penalty *penalty, double ridge, double threshold) {
  lw_dd *b = penalty->standardised;
  double *slopes = penalty->slopes;
  for (size_t j = 0; j < penalty->size; j++) slopes[j] = slope(penalty, j);
  double moved = INFINITY;
  for (int sweep = 0; sweep < MAX_SWEEPS && moved > 1e-6 * threshold; sweep++) {
    moved = 0;
    for (size_t j = 0; j < penalty->size; j++) {
      const lw_dd *row = row_of(penalty, j);
      if (row[j].high == 0) continue;
      double free = slopes[j] + row[j].high * b[j].high;
      double next = copysign(fmax(fabs(free) - threshold, 0), free) / (row[j].high + ridge);
      double change = next - b[j].high;
      if (change == 0) continue;
      for (size_t k = 0; k < penalty->size; k++) slopes[k] -= change * row[k].high;
      b[j] = lw_dd_of(next);
      moved = fmax(moved, fabs(change));
    }
  }
}

// Solves for the columns that have a sign, into `work`. Returns how many there are.
static size_t solve_active(lw_penalty *penalty, double ridge, double threshold) {
  size_t count = 0;
  for (size_t j = 0; j < penalty->size; j++) {
    if (penalty->signs[j] == 0) continue;
    penalty->active[count] = j;
    lw_dd *row = penalty->system + lw_triangle(count);
    for (size_t k = 0; k <= count; k++) row[k] = row_of(penalty, j)[penalty->active[k]];
    row[count] = lw_dd_add(row[count], lw_dd_of(fmax(ridge, LEAST_RIDGE)));
    penalty->work[count++] =
        lw_dd_add(row_of(penalty, penalty->size)[j], lw_dd_of(-threshold * penalty->signs[j]));
  }
  penalty->factor.size = count;
  lw_factorise(&penalty->factor, penalty->system, NULL, count);
  lw_solve(&penalty->factor, penalty->work);
  return count;
}

// Moves b towards `work`, stopping where a coefficient first reaches 0. Returns whether it arrived.
static bool advance(lw_penalty *penalty, size_t count, bool keep_signs) {
  lw_dd *b = penalty->standardised;
  double fraction = 1;
  size_t blocking = count;
  for (size_t k = 0; k < count && keep_signs; k++) {
    size_t j = penalty->active[k];
    if (penalty->work[k].high * penalty->signs[j] >= 0) continue;
    double crossing = b[j].high / (b[j].high - penalty->work[k].high);
    if (crossing > fraction) continue;
    fraction = crossing;
    blocking = k;
  }
  for (size_t k = 0; k < count; k++) {
    size_t j = penalty->active[k];
    b[j] = lw_dd_add(b[j], lw_dd_times(lw_dd_subtract(penalty->work[k], b[j]), fraction));
    if (k != blocking) continue;
    b[j] = lw_dd_of(0);
    penalty->signs[j] = 0;
  }
  return blocking == count;
}

// Gives a sign to the zero coefficient that most wants to move. Returns whether there is one.
static bool activate(lw_penalty *penalty, double threshold) {
  size_t best = penalty->size;
  double steepest = threshold * (1 + 1e-12);
  for (size_t j = 0; j < penalty->size; j++) {
    double rate = penalty->signs[j] == 0 ? slope(penalty, j) : 0;
    if (fabs(rate) <= fabs(steepest)) continue;
    steepest = rate;
    best = j;
  }
  if (best < penalty->size) penalty->signs[best] = copysign(1, steepest);
  return best < penalty->size;
}

static void write_coefficients(const lw_penalty *penalty, lw_dd *coefficients) {
  for (size_t j = 0; j < penalty->size; j++) {
    lw_dd deviation = penalty->deviation[j];
    coefficients[j] =
        deviation.high == 0 ? deviation : lw_dd_divide(penalty->standardised[j], deviation);
  }
  lw_shift(penalty->basis, penalty->basis->offsets, 1, coefficients);
  size_t constant = penalty->constant;
  if (constant == penalty->size) return;
  coefficients[constant] = lw_dd_of(0);
  lw_dd rest = lw_dd_dot(penalty->means, coefficients, penalty->size);
  coefficients[constant] =
      lw_dd_divide(lw_dd_subtract(penalty->means[penalty->size], rest), penalty->means[constant]);
}

bool lw_penalty_solve(lw_penalty *penalty, double ridge, double lasso, lw_dd *coefficients) {
  double threshold = lasso / 2;
  if (lasso > 0 && !penalty->is_near) descend_coordinates(penalty, ridge, threshold);
  for (size_t j = 0; j < penalty->size; j++) {
    double b = lasso > 0 ? penalty->standardised[j].high : penalty->deviation[j].high;
    penalty->signs[j] = (b > 0) - (b < 0);
  }
  for (size_t step = 0; step < 100 + 20 * penalty->size; step++) {
    size_t count = solve_active(penalty, ridge, threshold);
    if (!advance(penalty, count, lasso > 0) || (lasso > 0 && activate(penalty, threshold)))
      continue;
    write_coefficients(penalty, coefficients);
    return true;
  }
  return lw_fail(penalty->job, "not-converged.lasso");
}
