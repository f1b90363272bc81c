#include "table/statistics.h"

#include <math.h>

#include "table/words.h"

void lw_add_to_moments(lw_moments *moments, double value) {
  if (isnan(value)) return;
  if (moments->count == 0) moments->origin = moments->least = moments->greatest = value;
  moments->count++;
  moments->sum += value;
  moments->squares += (value - moments->origin) * (value - moments->origin);
  if (value < moments->least) moments->least = value;
  if (value > moments->greatest) moments->greatest = value;
}

double lw_statistic_of(const lw_moments *moments, lw_statistic statistic) {
  double n = moments->count, mean = moments->sum / n, shift = mean - moments->origin;
  double variance = (moments->squares - n * shift * shift) / (n - 1);
  switch (statistic) {
  case LW_SUM:
    return moments->sum;
  case LW_MEAN:
    return mean;
  case LW_SAMPLE_SD:
    return sqrt(variance);
  case LW_POPULATION_SD:
    return sqrt(variance * (n - 1) / n);
  case LW_VARIANCE:
    return variance;
  case LW_STANDARD_ERROR:
    return sqrt(variance / n);
  case LW_LEAST:
    return moments->least;
  case LW_GREATEST:
    return moments->greatest;
  case LW_RANGE:
    return moments->greatest - moments->least;
  case LW_COUNT:
    return n;
  default:
    return NAN;
  }
}

double lw_rounding_of(double value) {
  // Past nine digits, a spreadsheet's own order of adding shows.
  double size = fabs(value), finest = 1e-9 * size, place = 1;
  while (place > finest && fabs(size - place * rint(size / place)) > 1e-13 * size) place /= 10;
  return 0.5000001 * fmax(place, finest);
}

typedef struct {
  const char *bytes;
  uint8_t length, last; // the last byte rules most words out at once
  uint8_t statistic;
} known_word;

#define SUM(word)                                                                                  \
  { word, sizeof(word) - 1, (uint8_t)(word)[sizeof(word) - 2] | 0x20, LW_SUM }
#define MEAN(word)                                                                                 \
  { word, sizeof(word) - 1, (uint8_t)(word)[sizeof(word) - 2] | 0x20, LW_MEAN }
#define OTHER(word)                                                                                \
  { word, sizeof(word) - 1, (uint8_t)(word)[sizeof(word) - 2] | 0x20, LW_MEDIAN }

// A long one may also end a compound, as in Zwischensumme. Its first letter is left off where that
// is not ASCII and could be a capital.
// clang-format off
static const known_word known_words[] = {
    SUM("total"), SUM("totals"), SUM("totale"), SUM("totales"), SUM("totaal"), SUM("totalt"),
    SUM("totaux"), SUM("sum"), SUM("summe"), SUM("summa"), SUM("somme"), SUM("somma"), SUM("suma"),
    SUM("soma"), SUM("gesamt"), SUM("ergebnis"), SUM("zusammen"), SUM("ensemble"),
    SUM("razem"), SUM("ogółem"), SUM("celkem"), SUM("spolu"), SUM("ukupno"), SUM("sszesen"),
    SUM("yhteensä"), SUM("toplam"), SUM("jumlah"), 
    SUM("того"), SUM("тог"), SUM("сего"), SUM("умма"), SUM("азом"), SUM("ύνολο"), SUM("計"),
    SUM("计"), SUM("합계"), SUM("소계"), SUM("총계"), SUM("مجموع"), SUM("Σ"), SUM("∑"),
    MEAN("mean"), MEAN("means"), MEAN("average"), MEAN("averages"), MEAN("avg"), MEAN("mittel"),
    MEAN("mittelwert"), MEAN("schnitt"), MEAN("moyenne"), MEAN("media"), MEAN("média"),
    MEAN("promedio"), MEAN("gemiddelde"), MEAN("medel"), MEAN("medelvärde"), MEAN("gennemsnit"),
    MEAN("gjennomsnitt"), MEAN("keskiarvo"), MEAN("rednia"), MEAN("růměr"), MEAN("tlag"),
    MEAN("ortalama"), MEAN("реднее"), MEAN("平均"), MEAN("平均值"), MEAN("平均値"), MEAN("평균"),
    MEAN("Ø"), MEAN("⌀"),
    OTHER("min"), OTHER("max"), OTHER("minimum"), OTHER("maximum"), OTHER("mínimo"),
    OTHER("máximo"), OTHER("median"), OTHER("médiane"), OTHER("mediana"), OTHER("count"), OTHER("n"),
    OTHER("anzahl"), OTHER("range"), OTHER("sd"), OTHER("se"), OTHER("sem"), OTHER("std"),
    OTHER("stdev"), OTHER("stddev"), OTHER("dev"), OTHER("deviation"), OTHER("variance"),
    OTHER("varianz"), OTHER("varianza"), OTHER("abweichung"), OTHER("stabw"), OTHER("écart"),
    OTHER("Écart"), OTHER("ecart"), OTHER("desviación"), OTHER("desvio"), OTHER("deviazione"),
    OTHER("afwijking"), OTHER("тклонение"), OTHER("偏差"), OTHER("标准差"),
    OTHER("all"), OTHER("overall"),
};
// clang-format on

static bool ends_in(lw_text word, const known_word *known) {
  bool compounds = known->length > 4 || known->bytes[0] & 0x80;
  if (word.length < known->length || (word.length > known->length && !compounds)) return false;
  const char *end = lw_text_end(word) - known->length;
  for (size_t i = known->length; i-- > 0;) {
    if ((lw_is_letter(end[i]) ? end[i] | 0x20 : end[i]) != (int)known->bytes[i]) return false;
  }
  return true;
}

lw_statistic lw_statistic_named(lw_text label) {
  const size_t count = sizeof known_words / sizeof *known_words;
  for (const char *at = label.bytes, *end = lw_text_end(label); at < end; at++) {
    const char *start = at;
    while (at < end && lw_is_wordlike(*at)) at++;
    if (at == start) continue;
    uint8_t last = (uint8_t)at[-1] | 0x20;
    for (size_t i = 0; i < count; i++) {
      if (known_words[i].last == last && ends_in(lw_text_between(start, at), &known_words[i]))
        return (lw_statistic)known_words[i].statistic;
    }
  }
  return LW_STATISTICS;
}
