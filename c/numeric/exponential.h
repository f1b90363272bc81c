// eˣ, two at a time: it is most of the work in fitting a decay or a peak. With the libc's exp in
// its place, the benchmark's curves on 100,000 rows take half as long again.
#ifndef LW_EXPONENTIAL_H
#define LW_EXPONENTIAL_H

#include <stddef.h>

// Within one unit in the last place. `rows` is even, and `result` may be `values`.
void lw_exponentials(double *result, const double *values, size_t rows);

// log(1 + x) for 0 ≤ x ≤ 1, likewise. With the libc's, a logistic fit takes half as long again.
void lw_logs_of_one_plus(double *result, const double *values, size_t rows);

#endif
