// Prepares a descent on the MSE: fits exactly, scales the columns, and summarises the rows.
#include <math.h>

#include "base/report.h"
#include "descent/squared_error.h"
#include "models/linear/fit.h"

// A column on plain powers, in the basis's units, is scaled as (column − centre) / spread.
typedef struct {
  lw_range range;
  lw_dd centre;
  double spread;
  bool from_variables; // it is a power of scaled variables instead
} column_scaling;

typedef struct {
  lw_scaling scaling;
  double *numbers;
  lw_loss loss;
  column_scaling *columns;
  size_t *linear; // for each variable, the column that is its first power, or LW_NONE
} setup;

static setup *setup_of(const lw_job *job) {
  return lw_fit_of(job)->sequel;
}

static lw_dd *column_of(const setup *self, size_t j) {
  return self->loss.columns + j * self->loss.size;
}

// Column j with each variable u taken as u + deltas[variable].
static void expand(const lw_model *model, lw_dd *column, size_t j, const lw_dd *deltas) {
  memset(column, 0, model->count * sizeof *column);
  column[j] = lw_dd_of(1);
  lw_shift(&model->design.basis, deltas, 1, column);
}

static bool measure_ranges(lw_job *job, const lw_rows *rows) {
  lw_model *model = lw_model_of(job);
  setup *self = setup_of(job);
  if (!lw_frame_load(&model->frame, rows)) return false;
  lw_design_form(&model->design, lw_fit_of(job)->precise);
  for (size_t j = 0; j < model->count; j++) {
    lw_combine_from_zero(model->values, column_of(self, j), model->count, &model->design.block);
    lw_fill_padding(model->values.high, model->frame.count, model->values.high[0]);
    lw_widen_range(&self->columns[j].range, model->values.high, model->frame.rows);
  }
  return true;
}

static double deviation(const lw_model *model, const lw_dd *gram, const lw_dd *column) {
  size_t ones = lw_ones_column(&model->design);
  lw_dd sum = {0};
  for (size_t a = 0; a < model->count; a++) {
    for (size_t b = 0; b < model->count && column[a].high != 0; b++) {
      if (column[b].high == 0) continue;
      lw_dd product = lw_dd_multiply(column[a], column[b]);
      sum = lw_dd_add(sum, lw_dd_multiply(product, lw_centred_product(gram, ones, a, b)));
    }
  }
  return sqrt(sum.high / model->totals.weight);
}

// How many of the data's own units make one of the basis's, for column j.
static double unit(const lw_model *model, size_t j) {
  return ldexp(lw_response(model)->scale, -model->design.basis.exponents[j]);
}

static void choose_scaling(const lw_model *model, setup *self, size_t j) {
  const lw_dd *gram = lw_fit_of(model->job)->gram, *column = column_of(self, j);
  column_scaling *scaling = &self->columns[j];
  scaling->spread = 1 / unit(model, j);
  if (self->scaling == LW_SCALING_NONE || model->design.recipes[j].count == 0) return;
  double range = scaling->range.max - scaling->range.min;
  if (range > 0)
    scaling->spread = self->scaling == LW_SCALING_RANGE ? range : deviation(model, gram, column);
  for (size_t k = 0; k < model->count && model->terms.intercept; k++) {
    lw_dd mean = lw_dd_divide(gram[lw_packed(k, 0)], gram[0]);
    scaling->centre = lw_dd_add(scaling->centre, lw_dd_multiply(mean, column[k]));
  }
}

// poly() scales its variables before it takes powers. That must not change the model, so with an
// intercept every lower power has to be there.
static void find_polynomial_columns(const lw_model *model, setup *self) {
  const lw_term *recipes = model->design.recipes;
  for (size_t v = 0; v < model->frame.variable_count; v++) self->linear[v] = LW_NONE;
  for (size_t j = 0; j < model->count; j++) {
    self->columns[j].from_variables = recipes[j].polynomial;
    if (recipes[j].count == 1 && recipes[j].parts->power == 1)
      self->linear[recipes[j].parts->variable] = j;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t j = 0; j < model->count; j++) {
      for (size_t k = 0; k < recipes[j].count && self->columns[j].from_variables; k++) {
        size_t lower = recipes[j].parts[k].lower;
        bool supported = lower == 0 || (lower != LW_NONE && self->columns[lower].from_variables);
        if (self->linear[recipes[j].parts[k].variable] != LW_NONE &&
            (supported || !model->terms.intercept))
          continue;
        self->columns[j].from_variables = false;
        changed = true;
      }
    }
  }
}

static double reach(const column_scaling *scaling) {
  double centre = scaling->centre.high;
  return fmax(scaling->range.max - centre, centre - scaling->range.min) / scaling->spread;
}

// Scales column j, and returns its greatest size.
static double scale_column(const lw_model *model, const setup *self, size_t j,
                           const lw_dd *deltas) {
  const column_scaling *own = &self->columns[j];
  const lw_term *recipe = &model->design.recipes[j];
  lw_dd *column = column_of(self, j), spread = lw_dd_of(own->from_variables ? 1 : own->spread);
  double size = own->from_variables ? 1 : reach(own);
  if (own->from_variables)
    expand(model, column, j, deltas);
  else
    column[0] = lw_dd_subtract(column[0], own->centre);
  for (size_t k = 0; k < recipe->count && own->from_variables; k++) {
    const column_scaling *variable = &self->columns[self->linear[recipe->parts[k].variable]];
    for (unsigned power = 0; power < recipe->parts[k].power; power++) {
      spread = lw_dd_times(spread, variable->spread);
      size *= reach(variable);
    }
  }
  for (size_t k = 0; k < model->count; k++) column[k] = lw_dd_divide(column[k], spread);
  return size;
}

static void report_scaling(const lw_model *model, const setup *self) {
  lw_job *job = model->job;
  lw_report_list(job, "scales");
  for (size_t j = 0; j < model->count; j++) {
    const column_scaling *scaling = &self->columns[j];
    const lw_term *recipe = &model->design.recipes[j];
    bool derived = scaling->from_variables && (recipe->count > 1 || recipe->parts->power > 1);
    lw_report_object(job, NULL);
    lw_report_number(job, "centre", derived ? NAN : scaling->centre.high * unit(model, j));
    lw_report_number(job, "spread", derived ? NAN : scaling->spread * unit(model, j));
    lw_report_end(job);
  }
  lw_report_end(job);
}

// Column j of A is Lᵀ·(scaled column j) / √n, and z is the same of the exact fit.
static void summarise(const lw_model *model, setup *self, lw_dd *work) {
  lw_loss *loss = &self->loss;
  const lw_totals *totals = &model->totals;
  size_t size = model->count, ones = lw_ones_column(&model->design);
  double *targets = lw_targets(loss);
  double root = sqrt(totals->weight), scale = totals->scale;
  for (size_t j = 0; j < size; j++) {
    lw_multiply_upper(&model->factor, column_of(self, j), work);
    for (size_t i = 0; i < size; i++) lw_axis(loss, i)[j] = work[i].high / root;
  }
  lw_multiply_upper(&model->factor, model->weights, work);
  for (size_t i = 0; i < size; i++) targets[i] = work[i].high / root * scale;
  targets[0] += lw_response(model)->centre;

  lw_loss_facts *facts = loss->facts;
  facts->rows = totals->rows;
  facts->least = totals->squared / totals->weight * scale * scale;
  facts->of_constant = lw_centred_product(lw_fit_of(model->job)->gram, ones, size, size).high /
                       totals->weight * scale * scale;
  facts->of_zero = facts->least;
  for (size_t i = 0; i < size; i++) facts->of_zero += targets[i] * targets[i];
  lw_find_axes(loss);
}

static bool after_ranges(lw_job *job) {
  const lw_model *model = lw_model_of(job);
  setup *self = setup_of(job);
  lw_dd *deltas = LW_NEW(job, lw_dd, model->frame.variable_count);
  lw_dd *work = LW_NEW(job, lw_dd, model->count);
  if (lw_failed(job)) return false;
  for (size_t j = 0; j < model->count; j++) choose_scaling(model, self, j);
  find_polynomial_columns(model, self);
  for (size_t v = 0; v < model->frame.variable_count; v++) {
    if (self->linear[v] == LW_NONE) continue;
    deltas[v] =
        lw_dd_subtract(model->design.basis.offsets[v], self->columns[self->linear[v]].centre);
  }
  lw_loss_facts *facts = self->loss.facts;
  for (size_t j = 0; j < model->count; j++) {
    double size = scale_column(model, self, j, deltas);
    facts->row_curvature += 2 * size * size;
  }
  summarise(model, self, work);
  if (facts->steepest == 0) return lw_fail(job, "not-applicable.no-slope");
  if (!isfinite(facts->steepest / facts->flattest) || !isfinite(facts->of_zero))
    return lw_fail(job, "overflow.descent-columns");
  lw_report_doubles(job, "loss", self->numbers, lw_squared_error_length(model->count));
  lw_report_object(job, "theory");
  lw_report_number(job, "maxStableRate", 2 / facts->steepest);
  lw_report_number(job, "bestRate", 2 / (facts->steepest + facts->flattest));
  lw_report_number(job, "conditionNumber", facts->steepest / facts->flattest);
  lw_report_end(job);
  report_scaling(model, self);
  return lw_report_fit(job);
}

static bool after_fit(lw_job *job) {
  lw_model *model = lw_model_of(job);
  setup *self = setup_of(job);
  self->numbers = LW_NEW(job, double, lw_squared_error_length(model->count));
  self->columns = LW_NEW(job, column_scaling, model->count);
  self->linear = LW_NEW(job, size_t, model->frame.variable_count);
  if (lw_failed(job)) return false;
  *(lw_loss_facts *)self->numbers =
      (lw_loss_facts){.name = LW_SQUARED_ERROR, .size = (double)model->count};
  self->loss = lw_loss_view(self->numbers);
  for (size_t j = 0; j < model->count; j++) {
    self->columns[j].range = (lw_range){INFINITY, -INFINITY};
    expand(model, column_of(self, j), j, model->design.basis.offsets);
  }
  return lw_frame_pass(&model->frame, 1, measure_ranges, after_ranges);
}

bool lw_descent_setup_start(lw_job *job, size_t row_count, lw_weighting weighting,
                            lw_scaling scaling) {
  setup *self = LW_NEW(job, setup, 1);
  if (!self) return false;
  self->scaling = scaling;
  return lw_fit_begin(job, row_count, weighting, (lw_fit){.done = after_fit, .sequel = self});
}
