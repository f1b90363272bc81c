// Decides between minima: which of the sample's are worth polishing, and which of those is the fit.
#include <math.h>

#include "models/curve/curve_fit.h"

// Sums of squares this close belong to the same minimum.
static const double SAME_SUM = 1e-7;
// A minimum that is this many variances behind on the sample may yet be the best on all rows.
static const double SAMPLING_LUCK = 25;
// A curve that explains this many variances is no accident of the noise.
static const double BEYOND_CHANCE = 50;
enum { CANDIDATES_WITHOUT_WAVES = 4 };

double lw_noise_variance(const lw_curve_fit *fit, double sum, size_t rows) {
  double freedom = fmax(1, (double)rows - (double)lw_free_count(fit->curve)),
         norm = fit->sample.norm;
  return sum / freedom + 1e-24 * norm * norm;
}

bool lw_is_same_sum(const lw_curve_fit *fit, double a, double b) {
  double norm = fit->sample.norm;
  return fabs(a - b) <= SAME_SUM * fmin(a, b) + 1e-22 * norm * norm;
}

// The list is in order of the sums. Its last place is kept free for the leader.
void lw_shortlist(lw_curve_fit *fit, const lw_attempt *attempt) {
  if (!attempt->is_minimum) return;
  lw_attempt *list = fit->candidates;
  size_t room = fit->spectrum_count ? LW_MAX_CANDIDATES - 1 : CANDIDATES_WITHOUT_WAVES, place = 0;
  for (size_t i = 0; i < fit->candidate_count; i++) {
    place += list[i].sum < attempt->sum;
    if (!lw_is_same_sum(fit, list[i].sum, attempt->sum)) continue;
    if (lw_oddness(fit, attempt) < lw_oddness(fit, &list[i])) list[i] = *attempt;
    return;
  }
  if (place == room) return;
  fit->candidate_count = lw_min(fit->candidate_count + 1, room);
  memmove(list + place + 1, list + place, (fit->candidate_count - 1 - place) * sizeof *list);
  list[place] = *attempt;
}

void lw_close_shortlist(lw_curve_fit *fit) {
  const lw_attempt *leader = &fit->leader;
  lw_attempt *list = fit->candidates;
  double variance = lw_noise_variance(fit, leader->sum, fit->sample.count);
  double margin = (lw_sample_is_whole(fit) ? LW_AS_GOOD : SAMPLING_LUCK) * variance;
  size_t kept = 0;
  for (size_t i = 0; i < fit->candidate_count; i++) {
    if (leader->is_minimum && lw_is_same_sum(fit, list[i].sum, leader->sum)) continue;
    bool is_fallback = kept == 0 && (!leader->is_minimum || leader->is_spike);
    if (is_fallback || list[i].sum <= leader->sum + margin) list[kept++] = list[i];
  }
  memmove(list + 1, list, kept * sizeof *list);
  list[0] = *leader;
  fit->candidate_count = kept + 1;
  for (size_t i = 1; i <= kept; i++) list[i].from_start = false;
}

// A peak can shrink for ever onto one wild row. That is no fit, and must not hide a real peak.
static bool outranks_failure(lw_curve_fit *fit, const lw_attempt *minimum,
                             const lw_attempt *failure) {
  double variance = lw_noise_variance(fit, failure->sum, fit->row_total);
  if (!(failure->sum < minimum->sum - LW_AS_GOOD * variance)) return true;
  if (!failure->is_spike) return minimum->from_start;
  lw_attempt on_sample = *minimum;
  lw_project(fit, &on_sample, 0);
  bool is_real =
      minimum->from_start || fit->sample.squares - on_sample.sum > BEYOND_CHANCE * variance;
  fit->passed_over_spike |= is_real;
  return is_real;
}

static double weighed_sum(lw_curve_fit *fit, const lw_attempt *attempt) {
  return attempt->sum * lw_handicap(fit, attempt, fit->row_total);
}

static bool is_better(lw_curve_fit *fit, const lw_attempt *trial, const lw_attempt *best) {
  if (!isfinite(best->sum)) return true;
  if (trial->is_minimum != best->is_minimum) {
    return trial->is_minimum ? outranks_failure(fit, trial, best)
                             : !outranks_failure(fit, best, trial);
  }
  // The user's start settles a near tie.
  double variance = lw_noise_variance(fit, trial->sum, fit->row_total);
  if (best->from_start && best->is_minimum)
    return weighed_sum(fit, trial) < best->sum - LW_AS_GOOD * variance;
  if (lw_is_same_sum(fit, trial->sum, best->sum))
    return lw_oddness(fit, trial) < lw_oddness(fit, best) - 0.1;
  return weighed_sum(fit, trial) < weighed_sum(fit, best);
}

// Whether the two differ by more than the noise, at the rows or between them. On evenly spaced x
// every wave has faster twins that agree at each row; those go without saying.
static bool is_another_curve(lw_curve_fit *fit, const lw_attempt *other) {
  const lw_attempt *best = &fit->best;
  if (!other->is_minimum) return false;
  double mean_weight = fit->sample.weight / (double)fit->sample.count;
  double noise = sqrt(lw_noise_variance(fit, best->sum, fit->row_total) / mean_weight);
  double visible = fmax(2 * noise, 1e-3 * sqrt(fit->sample.squares / fit->sample.weight));
  if (lw_is_same_sum(fit, other->sum, best->sum) &&
      !(fit->spectrum_count && lw_oddness(fit, other) < lw_oddness(fit, best)))
    return false;
  return lw_greatest_difference(fit, best->parameters, other->parameters, true) > visible ||
         lw_greatest_difference(fit, best->parameters, other->parameters, false) > visible;
}

bool lw_judge_trial(lw_curve_fit *fit) {
  lw_attempt loser = fit->trial;
  fit->start_succeeded |= loser.from_start && loser.is_minimum;
  bool wins = is_better(fit, &fit->trial, &fit->best);
  if (wins) {
    loser = fit->best;
    fit->best = fit->trial;
    double variance = lw_noise_variance(fit, fit->best.sum, fit->row_total);
    fit->improved |= fit->best.sum < loser.sum - variance;
    if (isfinite(fit->rival.sum) && !is_another_curve(fit, &fit->rival)) fit->rival.sum = INFINITY;
  }
  double sum = weighed_sum(fit, &loser);
  if (sum < fit->rival.sum && is_another_curve(fit, &loser)) {
    lw_make_plain(fit, &loser);
    fit->rival = loser;
    fit->rival.sum = sum;
  }
  return wins;
}
