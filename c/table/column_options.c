// What the caller says about the values of the file and of each column.
#include "table/reader.h"

bool lw_table_set_words(lw_job *job, const lw_text *names, size_t name_count,
                        const lw_text *missing, size_t missing_count) {
  lw_reader *reader = job->state;
  lw_spelling *spelling = &reader->spelling;
  reader->names = names;
  reader->name_count = name_count;
  lw_set_missing(job, &spelling->missing, &spelling->powers, missing, missing_count,
                 reader->marks.given_mark);
  spelling->given_number_count = spelling->missing.number_count;
  return !lw_failed(job);
}

bool lw_table_plain_numbers(lw_job *job) {
  lw_reader *reader = job->state;
  reader->spelling.plain_numbers = true;
  return true;
}

static int clock_reading(double setting) {
  return setting == LW_DETECT ? LW_DETECT : LW_HOURS_FIRST + (int)setting;
}

bool lw_table_set_columns(lw_job *job, const lw_text *names, const double *settings,
                          const lw_text *missing, size_t count) {
  lw_reader *reader = job->state;
  lw_column_options *options = LW_NEW(job, lw_column_options, count + 1);
  for (size_t i = 0; i <= count && !lw_failed(job); i++, settings += LW_COLUMN_SETTINGS) {
    options[i] = (lw_column_options){
        .type = (int)settings[LW_SET_TYPE],
        .mark = (int)settings[LW_SET_MARK],
        .order = (int)settings[LW_SET_ORDER],
        .clock = clock_reading(settings[LW_SET_CLOCK]),
        .usual_mark = (int)settings[LW_SET_USUAL_MARK],
        .usual_order = (int)settings[LW_SET_USUAL_ORDER],
        .usual_clock = clock_reading(settings[LW_SET_USUAL_CLOCK]),
        .historic = settings[LW_SET_HISTORIC] != 0,
        .suffix_is_unit = settings[LW_SET_SUFFIX_IS_UNIT] != 0,
    };
    size_t own = (size_t)settings[LW_SET_MISSING_COUNT];
    int mark = options[i].mark == LW_DETECT ? reader->marks.given_mark : options[i].mark;
    lw_set_missing(job, &options[i].missing, &reader->spelling.powers, missing, own, mark);
    if (own) missing += own;
  }
  reader->option_names = names;
  reader->options = options;
  reader->option_count = count;
  return !lw_failed(job);
}

void lw_apply_column_options(lw_reader *reader) {
  static const lw_column_options none = {
      .type = LW_DETECT,
      .mark = LW_DETECT,
      .order = LW_DETECT,
      .clock = LW_DETECT,
      .usual_mark = LW_DETECT,
      .usual_order = LW_DETECT,
      .usual_clock = LW_DETECT,
  };
  for (size_t c = reader->configured; c < reader->width; c++)
    reader->columns[c].given = reader->options ? reader->options[reader->option_count] : none;
  reader->configured = reader->width;
  for (size_t i = 0, c = 0; reader->options && i < reader->option_count; i++) {
    // Options tend to come in the file's order, so each search goes on from the last.
    size_t tried = 0;
    for (; tried < reader->width; tried++, c = (c + 1) % reader->width) {
      if (lw_same_text(reader->columns[c].name, reader->option_names[i])) break;
    }
    if (tried < reader->width) reader->columns[c].given = reader->options[i];
  }
}
