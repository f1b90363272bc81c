// D, DᵀWD and DᵀWy as a textbook writes them: in plain powers and the data's own units.
// They are for showing; no fit is computed from them.
#include "base/report.h"
#include "models/model.h"

typedef struct {
  lw_dd *gram;
  double *head; // the first rows of [D y], row by row
  size_t head_rows, rows_shown;
} textbook;

static bool sum_rows(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  textbook *self = model->task;
  if (!lw_frame_load(&model->frame, rows)) return false;
  lw_add_to_checksum(&model->frame);
  lw_design_form(&model->design, false);
  size_t width = model->count + 1;
  lw_gram_add(self->gram, width, &model->design.block);
  for (size_t row = 0; row < model->frame.count && self->head_rows < self->rows_shown; row++) {
    double *shown = self->head + width * self->head_rows++;
    for (size_t j = 0; j < width; j++) shown[j] = model->design.columns[j].high[row];
  }
  return true;
}

static bool report_sums(lw_job *job) {
  const lw_model *model = lw_model_of(job);
  const textbook *self = model->task;
  size_t width = model->count + 1;
  lw_report_checksum(&model->frame);
  lw_report_list(job, "head");
  for (size_t row = 0; row < self->head_rows; row++) {
    lw_report_numbers(job, NULL, self->head + row * width, width);
  }
  lw_report_end(job);
  lw_report_list(job, "gram");
  for (size_t i = 0; i < model->count; i++) {
    lw_report_list(job, NULL);
    for (size_t j = 0; j < width; j++)
      lw_report_number(job, NULL, self->gram[lw_packed(i, j)].high * model->frame.weight_scale);
    lw_report_end(job);
  }
  lw_report_end(job);
  return !lw_failed(job);
}

bool lw_normal_equations_start(lw_job *job, size_t row_count, lw_weighting weighting,
                               size_t rows_shown) {
  lw_model *model = lw_model_of(job);
  textbook *self = model->task = LW_NEW(job, textbook, 1);
  if (!self) return false;
  self->rows_shown = lw_min(rows_shown, row_count);
  self->gram = LW_NEW(job, lw_dd, lw_triangle(model->count + 1));
  self->head = lw_job_alloc(job, self->rows_shown, (model->count + 1) * sizeof(double));
  for (size_t v = 0; v < model->frame.variable_count; v++) {
    model->design.variables[v].centre = 0;
    model->design.variables[v].scale = 1;
  }
  return lw_model_open(model, row_count, weighting, 0) &&
         lw_frame_pass(&model->frame, 1, sum_rows, report_sums);
}
