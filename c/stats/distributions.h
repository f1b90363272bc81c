// Tails of the F, t, χ² and normal distributions, to full relative accuracy however small they are.
#ifndef LW_DISTRIBUTIONS_H
#define LW_DISTRIBUTIONS_H

// P(χ² > value)
double lw_chi_square_tail(double value, double df);

// P(F > value). df2 may be infinite, as may the df of t.
double lw_f_tail(double value, double df1, double df2);

// P(|T| > |t|)
double lw_t_tails(double t, double df);

// The t with P(|T| > t) = tails.
double lw_t_critical(double tails, double df);

// Where the rank-th of `count` sorted normal values is expected, as R's qqnorm has it.
double lw_normal_score(double rank, double count);

// log x! − (x·log x − x), for x ≥ 0: what is left of it in a likelihood once the rest has
// cancelled.
double lw_log_factorial_remainder(double x);

#endif
