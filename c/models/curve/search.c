// Looks for a curve's minima on the sample. Each round draws the parameters that do not enter
// linearly, solves for those that do, and improves the most promising of its draws.
//
// The first rounds follow the clues: each stretch where the residuals stand out, and each frequency
// of the periodogram. The rest are blind. Of those, every other one keeps most of the leader, which
// finds several peaks or waves one at a time.
#include <math.h>

#include "models/curve/curve_fit.h"
#include "numeric/periodogram.h"

enum { ROUND_EVALUATIONS = 100, STRETCH_ROUNDS = 12, PHASE_DRAWS = 8, HOPS = 24 };

// Where a round puts the parameters that it draws.
typedef struct {
  uint32_t drawn;
  const lw_role *roles;
  size_t first, count; // rows of the sample
} plan;

static bool chance(lw_curve_fit *fit, double probability) {
  return lw_random_uniform(&fit->random) < probability;
}

// The index of one of the set's bits.
static size_t any_of(lw_curve_fit *fit, uint32_t set) {
  for (size_t skipped = lw_random_below(&fit->random, (size_t)__builtin_popcount(set)); skipped;
       skipped--)
    set &= set - 1;
  return (size_t)__builtin_ctz(set);
}

static uint32_t searched_waves(const lw_curve_fit *fit) {
  uint32_t waves = 0;
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (lw_spectrum_of(fit, j)) waves |= 1U << j;
  }
  return waves & fit->searched;
}

// Sizes the parameters by these rows of the sample.
static bool find_sizes(lw_curve_fit *fit, size_t first, size_t count, lw_role *roles) {
  lw_curve *curve = fit->curve;
  lw_range *ranges = LW_NEW(fit->model->job, lw_range, curve->op + 1);
  double *work = LW_NEW(fit->model->job, double, curve->op + 1);
  if (!ranges || !work) return false;
  for (size_t i = 0; i <= curve->op; i++) ranges[i] = (lw_range){INFINITY, -INFINITY};
  for (size_t row = 0; row < count; row += LW_BLOCK_ROWS) {
    size_t rows = lw_min(LW_BLOCK_ROWS, count - row);
    lw_seek_sample(fit, first + row);
    lw_curve_values(curve, fit->leader.parameters, 0, lw_padded(rows));
    for (size_t i = 0; i <= curve->op; i++) {
      const lw_op *op = &curve->program->ops[i];
      for (size_t k = 0; k < rows && op->purposes & LW_FOR_CURVE && !op->parameters; k++)
        ranges[i] =
            (lw_range){fmin(ranges[i].min, op->values[k]), fmax(ranges[i].max, op->values[k])};
    }
  }
  lw_find_sizes(curve, ranges, lw_response(fit->model)->scale, work, roles);
  return true;
}

// ---- Draws

// Sets parameter j to cancel what it stands beside in one row, give or take its size.
static void place(lw_curve_fit *fit, const plan *where, double *parameters, size_t j) {
  const lw_role *role = &where->roles[j];
  size_t row = where->first + lw_random_below(&fit->random, where->count);
  double beside = lw_value_in_row(fit, parameters, role->beside, row);
  double offset = (chance(fit, 0.5) ? 1e-3 : 1) * parameters[j];
  parameters[j] = role->is_factor ? 1 / beside : role->sign * beside + offset;
}

// The stronger are likelier. The data's frequency may be a multiple of the angle's, as for sin².
static void draw_frequency(lw_curve_fit *fit, double *parameters, size_t j) {
  static const double MULTIPLES[] = {1, 1, 1, 1, 1. / 2, 1. / 2, 1. / 3, 2};
  const lw_spectrum *spectrum = lw_spectrum_of(fit, j);
  if (!spectrum || !spectrum->count || chance(fit, spectrum->is_telling ? 0.3 : 0.9)) return;
  if (spectrum->of_response > 1 && __builtin_popcount(searched_waves(fit)) > 1 &&
      chance(fit, 0.3)) {
    // A product of two waves, as in beats, shows as their sum and their difference.
    const double *strongest = spectrum->frequencies + spectrum->count - spectrum->of_response;
    double sign = chance(fit, 0.5) ? 1 : -1;
    lw_set_frequency(fit, parameters, j, fabs(strongest[0] + sign * strongest[1]) / 2);
    return;
  }
  size_t first = chance(fit, 0.5) ? spectrum->count - spectrum->of_response : 0;
  size_t index =
      first + (size_t)(pow(lw_random_uniform(&fit->random), 4) * (double)(spectrum->count - first));
  double multiple = MULTIPLES[lw_random_below(&fit->random, sizeof MULTIPLES / sizeof *MULTIPLES)];
  if (index < spectrum->count)
    lw_set_frequency(fit, parameters, j, multiple * spectrum->frequencies[index]);
}

static void draw(lw_curve_fit *fit, const plan *where, double *parameters) {
  size_t count = fit->curve->count;
  for (size_t j = 0; j < count; j++) {
    if (lw_has_bit(where->drawn, j))
      parameters[j] = lw_guess(&where->roles[j], fit->row_total, &fit->random);
  }
  for (size_t j = 0; j < count; j++) {
    if (lw_has_bit(where->drawn, j)) draw_frequency(fit, parameters, j);
  }
  for (size_t j = 0; j < count; j++) {
    if (lw_has_bit(where->drawn, j) && where->roles[j].beside != LW_NONE && chance(fit, 0.7))
      place(fit, where, parameters, j);
  }
}

// A draw that is out of bounds is mirrored, drawn again between them, or put as far inside.
static double within_bounds(lw_curve_fit *fit, size_t j, double value) {
  double lower = fit->solver.box.lower[j], upper = fit->solver.box.upper[j];
  if (!(value < lower || value > upper)) return value;
  if (-value >= lower && -value <= upper) return -value;
  if (!isfinite(upper - lower)) return value < lower ? lower + fabs(value) : upper - fabs(value);
  double share = lw_random_uniform(&fit->random);
  if (lower > 0 && chance(fit, 0.5)) return lower * pow(upper / lower, share);
  return lower + share * (upper - lower);
}

static void keep_better(lw_curve_fit *fit, lw_attempt *chosen, lw_attempt *attempt) {
  for (size_t j = 0; j < fit->curve->count; j++) {
    if (lw_has_bit(fit->searched, j))
      attempt->parameters[j] = within_bounds(fit, j, attempt->parameters[j]);
  }
  lw_project(fit, attempt, fit->curve->linear);
  if (attempt->sum < chosen->sum) *chosen = *attempt;
}

static lw_attempt best_draw(lw_curve_fit *fit, const plan *where, int draws) {
  lw_attempt chosen = {.sum = INFINITY};
  for (int i = 0, undefined = 0; i < draws + undefined; i++) {
    lw_attempt attempt = fit->leader;
    draw(fit, where, attempt.parameters);
    keep_better(fit, &chosen, &attempt);
    undefined += !isfinite(attempt.sum) && undefined < 64;
  }
  return chosen;
}

static plan anywhere(const lw_curve_fit *fit, uint32_t drawn) {
  bool has_leader = isfinite(fit->leader.sum);
  return (plan){has_leader ? drawn : fit->searched, fit->roles, 0, fit->sample.count};
}

// ---- Rounds

// One of the searched parameters, at times with the next, or with the rest of its summand.
static uint32_t some_parameters(lw_curve_fit *fit) {
  size_t j = any_of(fit, fit->searched);
  uint32_t later = fit->searched & (UINT32_MAX - 1) << j;
  if (chance(fit, 0.4)) return fit->roles[j].group & fit->searched;
  return 1U << j | (chance(fit, 0.5) ? later & -later : 0);
}

// Moves one summand, such as a peak, into the stretch, at the stretch's own scale.
static lw_attempt try_stretch(lw_curve_fit *fit, const lw_stretch *stretch) {
  lw_role roles[LW_MAX_PARAMETERS];
  memcpy(roles, fit->roles, sizeof roles);
  if (!find_sizes(fit, stretch->first, stretch->count, roles)) return (lw_attempt){.sum = INFINITY};
  uint32_t drawn = roles[any_of(fit, fit->searched)].group & fit->searched;
  plan where = anywhere(fit, chance(fit, 0.75) ? drawn : some_parameters(fit));
  return best_draw(fit, &(plan){where.drawn, roles, stretch->first, stretch->count}, 32);
}

// Tunes parameter j to the frequency, and tries its wave at phases all round the circle.
static void try_frequency(lw_curve_fit *fit, size_t j, double frequency, uint32_t drawn,
                          lw_attempt *chosen) {
  plan where = anywhere(fit, drawn);
  uint32_t in_angle = fit->curve->program->ops[fit->roles[j].angle].parameters & fit->searched;
  lw_attempt attempt = fit->leader;
  draw(fit, &where, attempt.parameters);
  lw_set_frequency(fit, attempt.parameters, j, frequency);
  size_t phase = 0;
  double period = 0;
  for (size_t k = 0; k < fit->curve->count && period == 0; k++) {
    if (lw_has_bit(in_angle, k)) period = lw_phase_period(fit, attempt.parameters, phase = k);
  }
  for (int i = 0; i < (period > 0 ? PHASE_DRAWS : 1); i++) {
    attempt.parameters[phase] += period * 3 / (PHASE_DRAWS + 0.5);
    keep_better(fit, chosen, &attempt);
  }
}

// Each wave is tried at the spectrum's frequency of this rank, with its envelope kept or drawn
// anew.
static lw_attempt try_spectrum(lw_curve_fit *fit, size_t rank) {
  lw_attempt chosen = {.sum = INFINITY};
  uint32_t waves = searched_waves(fit);
  for (size_t j = 0; j < fit->curve->count; j++) {
    const lw_spectrum *spectrum = lw_spectrum_of(fit, j);
    if (!lw_has_bit(waves, j) || rank >= spectrum->count) continue;
    uint32_t envelope = fit->searched & ~fit->curve->program->ops[fit->roles[j].angle].parameters;
    int envelopes = envelope ? (rank < 2 ? 12 : 2) : 0;
    try_frequency(fit, j, spectrum->frequencies[rank], 0, &chosen);
    for (int i = 0; i < envelopes; i++) {
      uint32_t drawn = envelope & (i % 2 ? UINT32_MAX : fit->roles[j].group);
      try_frequency(fit, j, spectrum->frequencies[rank], drawn, &chosen);
    }
  }
  return chosen;
}

// Across a gap in x, a few cycles more or fewer fit almost as well. This steps from one to the
// next.
static lw_attempt hop(lw_curve_fit *fit, int turn) {
  lw_attempt chosen = {.sum = INFINITY};
  if (!isfinite(fit->leader.sum)) return chosen;
  size_t j = any_of(fit, searched_waves(fit));
  lw_range range = lw_spectrum_of(fit, j)->range;
  // Long hops come first, and the last are of one cycle.
  double cycles = pow(HOPS - (turn | 1), lw_random_uniform(&fit->random));
  double step = (turn % 2 ? 1 : -1) * cycles * LW_TURN / (range.max - range.min);
  try_frequency(fit, j, fabs(lw_frequency(fit, fit->leader.parameters, j) + step), 0, &chosen);
  return chosen;
}

static int frequency_rounds(const lw_curve_fit *fit) {
  size_t most = 0;
  for (size_t i = 0; i < fit->spectrum_count && searched_waves(fit); i++)
    most = lw_max(most, fit->spectra[i].count);
  return (int)most;
}

static int stretch_rounds(const lw_curve_fit *fit) {
  return (int)fit->stretch_count * STRETCH_ROUNDS;
}

static void improve(lw_curve_fit *fit, lw_attempt *attempt) {
  lw_improve(fit, attempt, 1e-8, ROUND_EVALUATIONS);
  attempt->sum *= lw_handicap(fit, attempt, fit->sample.count);
}

// A wave that no periodogram shows, as in sin(a·x)·sin(b·z), is hit only by luck.
static bool has_hidden_wave(const lw_curve_fit *fit) {
  for (size_t i = 0; i < fit->spectrum_count; i++) {
    if (!fit->spectra[i].is_telling) return searched_waves(fit) != 0;
  }
  return false;
}

// Returns whether it reached the leader's minimum once more.
static bool improve_and_rank(lw_curve_fit *fit, lw_attempt attempt) {
  if (!isfinite(attempt.sum)) return false;
  improve(fit, &attempt);
  lw_shortlist(fit, &attempt);
  if (lw_is_same_sum(fit, attempt.sum, fit->leader.sum)) {
    if (lw_oddness(fit, &attempt) < lw_oddness(fit, &fit->leader)) fit->leader = attempt;
    return fit->solver.status == LW_CONVERGED;
  }
  if (attempt.sum < fit->leader.sum) {
    fit->leader = attempt;
    fit->confirmations = 0;
  }
  return false;
}

bool lw_search_begin(lw_curve_fit *fit, uint32_t searched) {
  // A search that is repeated has new clues, and need not repeat all its blind rounds.
  int blind = (20 + 30 * __builtin_popcount(searched)) / (fit->searched == searched ? 4 : 1);
  fit->searched = searched;
  fit->round = fit->confirmations = 0;
  fit->candidate_count = fit->polished_count = 0;
  fit->rounds = stretch_rounds(fit) + frequency_rounds(fit) + blind;
  if (!find_sizes(fit, 0, fit->sample.count, fit->roles)) return false;
  if (isfinite(fit->leader.sum)) improve(fit, &fit->leader);
  return true;
}

bool lw_search_round(lw_curve_fit *fit) {
  // The best of many draws is a good start, but always of the same kind; a single draw is bolder.
  static const int DRAWS[] = {64, 16, 4, 1};
  int round = fit->round++, frequencies = frequency_rounds(fit);
  int blind = round - frequencies - stretch_rounds(fit);
  fit->starts++;
  if (round < frequencies) {
    improve_and_rank(fit, try_spectrum(fit, (size_t)round));
  } else if (blind < 0) {
    improve_and_rank(fit, try_stretch(fit, &fit->stretches[(size_t)round % fit->stretch_count]));
  } else {
    bool afresh = blind % 2 == 0;
    plan where = anywhere(fit, afresh ? fit->searched : some_parameters(fit));
    int draws = has_hidden_wave(fit) ? 256 : DRAWS[blind / 2 % 4];
    bool again = improve_and_rank(fit, best_draw(fit, &where, draws));
    fit->confirmations += where.drawn == fit->searched && again;
  }
  // A minimum that fresh starts keep reaching is believed.
  int enough = 2 + 3 * __builtin_popcount(fit->searched);
  if (fit->round < fit->rounds && fit->confirmations < enough) return true;
  for (int turn = 0; turn < HOPS && searched_waves(fit); turn++)
    improve_and_rank(fit, hop(fit, turn));
  return false;
}
