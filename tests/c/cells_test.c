// Cells to and from text, under the sanitizers.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/job.h"
#include "numeric/shortest.h"
#include "unit.h"

static void writes_numbers_that_strtod_reads_back(void **state) {
  (void)state;
  static lw_wide_powers powers;
  uint64_t bits = 1;
  for (int i = 0; i < 50000; i++) {
    bits = bits * 6364136223846793005U + 1442695040888963407U;
    double value;
    memcpy(&value, &bits, sizeof value);
    if (i % 2) value = ldexp((double)(bits >> 11), i % 160 - 130);
    if (!isfinite(value)) continue;
    char text[LW_NUMBER_BYTES + 1];
    *lw_write_number(&powers, value, '.', text) = 0;
    assert_true(strtod(text, NULL) == value);
  }
}

static const lw_entry *write_rows(lw_job *job) {
  static const char cells[] = "=1\0x\0\"\"\0x\0a;-b,@\0x\0-5";
  static const double layout[] = {LW_WRITE_TEXT,  0, LW_WRITE_NOTHING, 0,
                                  LW_WRITE_CLOCK, 0, LW_WRITE_DATE,    0};
  static const double values[] = {-0.25, NAN, 1e300, 19782.5};
  lw_text text = {cells, sizeof cells - 1};
  return lw_csv_write(job, layout, 4, &text, 1, values, 4, false) ? lw_job_report(job) : NULL;
}

static void writes_rows_or_fails_cleanly(void **state) {
  (void)state;
  static const char expected[] = "'=1,'-6:00:00,1969-12-31 18:00\r\n"
                                 "\"\"\"\"\"\",,\r\n"
                                 "\"a;'-b,'@\",1e+300,1e+300\r\n"
                                 "-5,474780:00:00,2024-02-29 12:00\r\n";
  for (size_t allowed = 0, written = 0; !written; allowed++) {
    lw_job *job = lw_job_create();
    job->allocations_left = allowed;
    const lw_entry *csv = write_rows(job);
    if (csv) {
      written = csv->length;
      assert_int_equal(written, sizeof expected - 1);
      assert_memory_equal(csv->data, expected, written);
    }
    lw_job_free(job);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(writes_numbers_that_strtod_reads_back),
      cmocka_unit_test(writes_rows_or_fails_cleanly),
  };
  return cmocka_run_group_tests_name("cells", tests, NULL, NULL);
}
