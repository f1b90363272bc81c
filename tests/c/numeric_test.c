#include "numeric/cholesky.h"
#include "numeric/exponential.h"
#include "numeric/random.h"
#include "numeric/singular_values.h"
#include "stats/distributions.h"
#include "unit.h"

__extension__ typedef __int128 wide;

static void products_of_doubles_are_exact(void **unused) {
  (void)unused;
  lw_random random = {1};
  for (int i = 0; i < 10000; i++) {
    int64_t a = (int64_t)lw_random_bits(&random) / 2048,
            b = (int64_t)lw_random_bits(&random) / 2048;
    lw_dd product = lw_dd_times(lw_dd_of((double)a), (double)b);
    assert_true((wide)product.high + (wide)product.low == (wide)a * b);
  }
}

static void roots_and_quotients_have_thirty_digits(void **unused) {
  (void)unused;
  lw_dd root = lw_dd_sqrt(lw_dd_of(2)), third = lw_dd_divide(lw_dd_of(1), lw_dd_of(3));
  assert_near(root.low, -9.667293313452913e-17, 1e-31);
  assert_near(third.low, 0x1p-54 / 3, 1e-32);
}

static void the_gram_matrix_is_right_at_every_size(void **unused) {
  (void)unused;
  enum { MOST = 8, ROWS = 16 };
  static double values[MOST][ROWS], zeros[ROWS], weights[ROWS];
  lw_column columns[MOST];
  for (size_t j = 0; j < MOST; j++) {
    for (size_t row = 0; row < ROWS; row++)
      values[j][row] = weights[row] = (double)((row * row + 3) * (j + 1) % 11);
    columns[j] = (lw_column){.high = values[j], .low = zeros};
  }
  for (size_t trial = 0; trial < 4 * MOST; trial++) {
    size_t size = trial / 4 + 1;
    lw_dd gram[MOST * MOST] = {{0}};
    lw_matrix_block block = {columns, trial % 2 ? weights : NULL, ROWS, trial % 4 >= 2};
    lw_gram_add(gram, size, &block);
    for (size_t entry = 0; entry < size * size; entry++) {
      size_t i = entry / size, j = entry % size;
      double sum = 0;
      for (size_t row = 0; row < ROWS; row++)
        sum += values[i][row] * values[j][row] * (trial % 2 ? weights[row] : 1);
      assert_true(gram[lw_packed(i, j)].high == sum);
    }
    assert_true(gram[lw_triangle(size)].high == 0);
  }
}

static void a_redundant_column_is_passed_over(void **unused) {
  (void)unused;
  // Of the columns (2, 0), (4, 0) and (1, 3).
  const lw_dd gram[] = {{4, 0}, {8, 0}, {16, 0}, {2, 0}, {4, 0}, {10, 0}};
  lw_job *job = lw_job_create();
  lw_factor factor;
  assert_true(lw_factor_create(job, &factor, 3));
  lw_factorise(&factor, gram, NULL, 3);
  lw_dd null_vector[3], solution[] = {{8, 0}, {16, 0}, {22, 0}};
  lw_null_vector(&factor, 1, null_vector);
  lw_solve(&factor, solution);
  assert_int_equal(factor.rank, 2);
  assert_true(null_vector[0].high == -2 && null_vector[1].high == 1);
  assert_true(solution[0].high == 1 && solution[1].high == 0 && solution[2].high == 2);
  lw_job_free(job);
}

static void rows_become_singular_vectors(void **unused) {
  (void)unused;
  double matrix[2][LW_ROW_GROUP] = {{3, 0}, {4, 5}}, targets[] = {3, 4};
  lw_orthogonalise_rows(matrix[0], targets, 2, LW_ROW_GROUP);
  assert_near(hypot(matrix[0][0], matrix[0][1]), sqrt(5), 1e-14);
  assert_near(hypot(matrix[1][0], matrix[1][1]), sqrt(45), 1e-14);
  assert_near(hypot(targets[0], targets[1]), 5, 1e-14);
}

static void the_generator_is_splitmix64(void **unused) {
  (void)unused;
  lw_random random = {0};
  assert_true(lw_random_bits(&random) == UINT64_C(0xe220a8397b1dcdaf));
  assert_true(lw_random_bits(&random) == UINT64_C(0x6e789e6aa1b965f4));
}

static void a_shuffle_uses_every_position_once(void **unused) {
  (void)unused;
  for (size_t count = 1; count <= 64; count++) {
    uint64_t seen = 0;
    for (size_t position = 0; position < count; position++)
      seen |= UINT64_C(1) << lw_shuffled_position(count, position, count);
    assert_true(seen == UINT64_MAX >> (64 - count));
  }
}

static void tails_match_their_closed_forms(void **unused) {
  (void)unused;
  for (int step = -20; step < 40; step++) {
    double t = pow(1.7, step), pi = acos(-1);
    assert_near(lw_t_tails(t, 1) / (2 / pi * atan(1 / t)), 1, 1e-13);
    assert_near(lw_f_tail(t, 2, 50) / exp(-25 * log1p(t / 25)), 1, 1e-12);
  }
  assert_near(lw_t_critical(0.5, 1), 1, 1e-13);
  assert_near(lw_t_critical(0.05, 1e12), 1.959963984540054, 1e-10);
}

static double kernel_exp(double value) {
  double pair[2] = {value, value};
  lw_exponentials(pair, pair, 2);
  return pair[0];
}

static void exponentials_are_within_one_unit_of_the_libcs(void **unused) {
  (void)unused;
  lw_random random = {1};
  for (int i = 0; i < 100000; i++) {
    double x = (2 * lw_random_uniform(&random) - 1) * (i % 2 ? 709 : 3) - (i % 2 ? 37 : 0);
    assert_near(kernel_exp(x), exp(x), nextafter(exp(x), INFINITY) - exp(x));
  }
  assert_true(kernel_exp(0) == 1 && kernel_exp(-INFINITY) == 0 && isnan(kernel_exp(NAN)));
  assert_true(isfinite(kernel_exp(709.78)) && isinf(kernel_exp(709.79)) &&
              isinf(kernel_exp(1e300)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(products_of_doubles_are_exact),
      cmocka_unit_test(roots_and_quotients_have_thirty_digits),
      cmocka_unit_test(the_gram_matrix_is_right_at_every_size),
      cmocka_unit_test(a_redundant_column_is_passed_over),
      cmocka_unit_test(rows_become_singular_vectors),
      cmocka_unit_test(exponentials_are_within_one_unit_of_the_libcs),
      cmocka_unit_test(the_generator_is_splitmix64),
      cmocka_unit_test(a_shuffle_uses_every_position_once),
      cmocka_unit_test(tails_match_their_closed_forms)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
