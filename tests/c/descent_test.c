// Descents on a likelihood and with a penalty, with each allocation failing in turn.
#include "failures.h"

typedef struct {
  const char *kind, *formula;
  double ridge;
  bool separated;
} problem;

static problem asked;
static numbers fitted, factor, loss, state;
static double batch_size, exact_loss;

static bool bind_asked(lw_job *job) {
  static lw_text kind, formula;
  kind = (lw_text){asked.kind, strlen(asked.kind)};
  formula = (lw_text){asked.formula, strlen(asked.formula)};
  bool bound = lw_model_bind(job, &kind, &formula, NAMES, IS_CATEGORY, COLUMNS);
  lw_job_report(job);
  return bound && !lw_failed(job);
}

static void fit_asked(void) {
  const double settings[] = {asked.separated ? 0.01 : asked.ridge, 0};
  lw_job *job = lw_job_create();
  assert_true(bind_asked(job) && lw_fit_start(job, ROWS, LW_UNWEIGHTED, settings));
  const lw_entry *report = run(job);
  assert_false(lw_failed(job));
  keep(&fitted, report, "state");
  keep(&factor, report, "factor");
  exact_loss = find(find(report, "metrics") + 1, "loss")->number;
  lw_job_free(job);
}

static const lw_entry *keep_loss(lw_job *job) {
  const lw_entry *report = run(job);
  keep(&loss, report, "loss");
  return report;
}

static const lw_entry *play_likelihood(lw_job *job) {
  if (bind_asked(job) &&
      lw_model_load(job, fitted.values, fitted.count, factor.values, factor.count)) {
    lw_descent_likelihood_start(job, ROWS, LW_UNWEIGHTED, LW_SCALING_STANDARD, asked.ridge,
                                asked.separated);
  }
  return keep_loss(job);
}

static const lw_entry *play_squared_error(lw_job *job) {
  if (bind_asked(job))
    lw_descent_setup_start(job, ROWS, LW_UNWEIGHTED, LW_SCALING_STANDARD, asked.ridge, true);
  return keep_loss(job);
}

static const double ZEROS[4] = {0};

static const lw_entry *play_steps(lw_job *job) {
  lw_descent_create(job, loss.values, ZEROS, false, 1, 1, batch_size, 0);
  keep(&state, lw_job_report(job), "state");
  if (!lw_failed(job)) lw_descent_step(job, loss.values, state.values, 2000);
  return lw_job_report(job);
}

static const lw_entry *play_place(lw_job *job) {
  lw_descent_place(job, loss.values, ZEROS);
  return lw_job_report(job);
}

static const lw_entry *play_contours(lw_job *job) {
  static const double rises[] = {4, 0.01};
  lw_descent_trace_start(job, loss.values, 0, 1, ZEROS, rises, 2, 100);
  return run(job);
}

static void likelihoods(void **unused) {
  (void)unused;
  const problem problems[] = {{"binomial", "I(sin(y) > 0) ~ x + g", 0, false},
                              {"binomial", "I(x > 4) ~ x + z", 0.1, false},
                              {"binomial", "I(x > 4) ~ x + z", 0, true},
                              {"poisson", "floor(y + 3) ~ z + g + offset(log(x))", 0, false}};
  for (size_t i = 0; i < sizeof problems / sizeof *problems; i++) {
    asked = problems[i];
    fit_asked();
    double least = with_each_failure(play_likelihood, "least");
    if (asked.ridge == 0) assert_near(least, asked.separated ? 0 : exact_loss, 1e-12);
    for (size_t rows = 5; rows < 50; rows += 40) {
      batch_size = (double)rows;
      assert_near(with_each_failure(play_steps, "loss"), least, 0.05);
    }
    assert_true(with_each_failure(play_place, "loss") > least);
    with_each_failure(play_contours, NULL);
  }
}

static void penalised_squared_error(void **unused) {
  (void)unused;
  asked = (problem){"linear", "y ~ poly(x, 2) + z", 0.5, false};
  batch_size = ROWS;
  double least = with_each_failure(play_squared_error, "least");
  assert_near(with_each_failure(play_steps, "loss"), least, 1e-12);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(likelihoods),
                                     cmocka_unit_test(penalised_squared_error)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
