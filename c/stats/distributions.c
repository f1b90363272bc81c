#include "stats/distributions.h"

#include <math.h>

enum { STIRLING_FROM = 15, MAX_FRACTION_TERMS = 100000, BISECTIONS = 62 };

// log Γ(x) less Stirling's formula, for x ≥ STIRLING_FROM.
static double stirling_remainder(double x) {
  double s = 1 / (x * x);
  return (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s / 1188)))) / x;
}

double lw_log_factorial_remainder(double x) {
  if (x == 0) return 0;
  if (x < STIRLING_FROM) return lgamma(x + 1) - (x * log(x) - x);
  return 0.5 * log(6.283185307179586 * x) + stirling_remainder(x);
}

// Written so that the large parts of the three log Γ cancel before they are rounded.
static double log_beta(double a, double b) {
  double factor = 1;
  while (a < STIRLING_FROM || b < STIRLING_FROM) {
    double *smaller = a < b ? &a : &b;
    factor *= (a + b) / *smaller; // B(a, b) = B(a + 1, b)·(a + b) / a
    *smaller += 1;
  }
  const double half_log_two_pi = 0.9189385332046728;
  return log(factor) + half_log_two_pi - 0.5 * log(a + b) - (a - 0.5) * log1p(b / a) -
         (b - 0.5) * log1p(a / b) + stirling_remainder(a) + stirling_remainder(b) -
         stirling_remainder(a + b);
}

// The incomplete beta ratio at x = 1 / (1 + odds), for x ≤ a / (a + b), by the continued fraction
// of DiDonato and Morris, "Significant digit computation of the incomplete beta function ratios"
// (1992), summed forwards by Lentz's method.
static double beta_ratio(double a, double b, double odds) {
  double x = 1 / (1 + odds), y = 1 / (1 + 1 / odds), lambda = a * y - b * x;
  double fraction = a * (lambda + 1) / (a + 1), c = fraction, d = 0;
  for (int term = 1; term < MAX_FRACTION_TERMS; term++) {
    double m = term, shared = m * (b - m) * x / (a + 2 * m - 1);
    double numerator = shared * x * (a + m - 1) * (a + b + m - 1) / (a + 2 * m - 1);
    double denominator = m + shared + (a + m) * (lambda + 1 + m * (1 + y)) / (a + 2 * m + 1);
    d = 1 / (denominator + numerator * d);
    c = denominator + numerator / c;
    fraction *= c * d;
    if (!(fabs(c * d - 1) > 3e-16)) break;
  }
  return exp(-a * log1p(odds) - b * log1p(1 / odds) - log_beta(a, b) - log(fraction));
}

// xᵃ·e⁻ˣ / Γ(a), written so that its large parts cancel before they are rounded.
static double gamma_kernel(double a, double x) {
  double factor = 1;
  while (a < STIRLING_FROM) {
    factor *= a / x;
    a += 1;
  }
  double log_ratio = fabs(x - a) < a / 2 ? log1p((x - a) / a) : log(x / a);
  const double two_pi = 6.283185307179586;
  return exp(log(factor) + a * log_ratio - (x - a) - stirling_remainder(a)) * sqrt(a / two_pi);
}

// The incomplete gamma ratio Q(df / 2, value / 2): by the series for 1 − Q below the mean, and by
// Legendre's continued fraction above it (DLMF 8.7.1 and 8.9.2).
double lw_chi_square_tail(double value, double df) {
  if (isnan(value) || !(df > 0)) return NAN;
  if (value == INFINITY) return 0;
  double a = df / 2, x = value / 2;
  if (a == 0.5) return erfc(sqrt(fmax(x, 0)));
  if (x < 1e-17) return 1;
  if (x < a + 1) {
    double term = 1 / a, sum = term;
    for (int k = 1; term > 1e-17 * sum; k++) {
      term *= x / (a + k);
      sum += term;
    }
    return 1 - gamma_kernel(a, x) * sum;
  }
  double fraction = x + 1 - a, c = fraction, d = 0;
  for (int k = 1; k < MAX_FRACTION_TERMS; k++) {
    double numerator = k * (a - k), denominator = x + 2 * k + 1 - a;
    d = 1 / (denominator + numerator * d);
    c = denominator + numerator / c;
    fraction *= c * d;
    if (!(fabs(c * d - 1) > 3e-16)) break;
  }
  return gamma_kernel(a, x) / fraction;
}

double lw_f_tail(double value, double df1, double df2) {
  if (isnan(value) || !(df1 > 0 && df2 > 0)) return NAN;
  if (value <= 0) return 1;
  if (df2 == INFINITY) return lw_chi_square_tail(value * df1, df1);
  double odds = value * df1 / df2;
  return value >= 1 ? beta_ratio(df2 / 2, df1 / 2, odds)
                    : 1 - beta_ratio(df1 / 2, df2 / 2, 1 / odds);
}

double lw_t_tails(double t, double df) {
  return lw_f_tail(t * t, 1, df);
}

static double normal_tails(double z, double unused) {
  (void)unused;
  return erfc(z / sqrt(2));
}

// Bisection on a logarithmic scale, which needs nothing of the function but that it falls.
static double invert(double (*tails_at)(double, double), double tails, double df) {
  double low = 1e-17, high = 1e17;
  for (int i = 0; i < BISECTIONS; i++) {
    double middle = sqrt(low * high);
    *(tails_at(middle, df) > tails ? &low : &high) = middle;
  }
  return high;
}

double lw_t_critical(double tails, double df) {
  return invert(lw_t_tails, tails, df);
}

double lw_normal_score(double rank, double count) {
  double offset = count <= 10 ? 0.375 : 0.5, side = 2 * rank - (count + 1);
  double outer = (fmin(rank, count + 1 - rank) - offset) / (count + 1 - 2 * offset);
  return side == 0 ? 0 : copysign(invert(normal_tails, 2 * outer, 0), side);
}
