// The calls on a formula under the sanitizers, with each of their allocations failing in turn.
#include "formula_calls.h"
#include "unit.h"

// `id` is the error when memory does not run out; null if there is none.
static void with_each_failure(formula_call call, const char *formula, bool with_parameters,
                              const char *id) {
  lw_text text = {formula, strlen(formula)};
  for (size_t allowed = 0;; allowed++) {
    lw_job *job = lw_job_create();
    job->allocations_left = allowed;
    const lw_entry *failure = find(call_on_formula(job, call, &text, with_parameters), "id");
    bool refused = job->allocations_left > allowed;
    const char *found = failure ? failure->data : "";
    // The allocation that fails may come after the formula has been refused.
    bool refused_first = id && strcmp(found, id) == 0;
    if (!refused_first) assert_string_equal(found, refused ? "out-of-memory" : id ? id : "");
    lw_job_free(job);
    if (!refused) return;
  }
}

static void calls_that_succeed(void **unused) {
  (void)unused;
  with_each_failure(COLUMNS_OF, "y ~ `x` + .", false, NULL);
  with_each_failure(TREE, "y ~ 2x + log(`z`, ) $ (", true, NULL);
  with_each_failure(TERMS, "log(y) ~ poly(x, 2) * g + (z - 5)", false, NULL);
  with_each_failure(UPGRADE, "y ~ x - z + g + z + (x - 1) + x*x + (x + z)^2", false, NULL);
  with_each_failure(UPGRADE, "y ~ a * x + 1 / bx + e", true, NULL);
  with_each_failure(EXPRESSION, "log(z) / x", false, NULL);
  with_each_failure(UPGRADE, "y ~ σ² * x + σ²", true, NULL);
  with_each_failure(TERMS, "(y > 1) ~ x² * (g == 'a') + C(g, ref = 'b') + (z + 1)⁻¹", false, NULL);
  with_each_failure(EXPRESSION_TREE, "x² < '2020-01-01' & !g = 'it", false, NULL);
  with_each_failure(FILTER, "1 < x <= z | !(g == 'it''s' & g != “c”) | is.na(z)", false, NULL);
  with_each_failure(COLUMN, "ifelse(round(x, 1) > min(z, y, 2), g, ifelse(z, 'low', NA))", false,
                    NULL);
}

static void refusals_with_choices(void **unused) {
  (void)unused;
  with_each_failure(TERMS, "y ~ (x + z)^2 + x*x - z^2 + (x - 1)", false, "ambiguous-formula.power");
  with_each_failure(TERMS, "y ~ -x + 2*z + 3", false, "formula-syntax.negation");
  with_each_failure(TERMS, "y ~ sin x", false, "formula-syntax.operator");
  with_each_failure(FILTER, "g = 'a' & x = 1", false, "formula-syntax.equals");
  with_each_failure(FILTER, "g == a", false, "formula-syntax.bare-level");
  with_each_failure(COLUMN, "ifelse(g = 'a', 1, 0)", false, "formula-syntax.equals");
  with_each_failure(TERMS, "y ~ xx + zz", false, "unknown-column.in-formula");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(calls_that_succeed),
                                     cmocka_unit_test(refusals_with_choices)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
