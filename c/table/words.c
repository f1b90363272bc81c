#include "table/words.h"

#include "table/bytes.h"

size_t lw_find_word(lw_text word, const char *list) {
  for (size_t place = 1; *list && word.length; place++, list++) {
    size_t i = 0;
    for (; i < word.length && list[i] != ' '; i++) {
      char byte = word.bytes[i];
      if ((lw_is_letter(byte) ? byte | 0x20 : byte) != (int)list[i] && byte != list[i]) break;
    }
    if (i == word.length && list[i] == ' ') return place;
    for (list += i; *list != ' ';) list++;
  }
  return 0;
}

static lw_text first_word(lw_text text) {
  size_t length = 0;
  while (length < text.length && lw_is_wordlike(text.bytes[length])) length++;
  return (lw_text){text.bytes, length};
}

bool lw_mentions(lw_text text, const char *list) {
  for (const char *at = text.bytes, *end = lw_text_end(text); at < end; at++) {
    lw_text word = first_word(lw_text_between(at, end));
    if (lw_find_word(word, list)) return true;
    at += word.length;
  }
  return false;
}

static bool is_made_of(lw_text text, const char *bytes) {
  for (size_t i = 0; i < text.length; i++) {
    if (!strchr(bytes, text.bytes[i])) return false;
  }
  return true;
}

// #N/A, #DIV/0!, #NAME?, their translations, and LibreOffice's Err:502.
static bool is_spreadsheet_error(lw_text text) {
  if (text.length == 7 && !memcmp(text.bytes, "Err:", 4)) return true;
  if (text.bytes[0] != '#' || text.length < 3) return false;
  char second = text.bytes[1], last = text.bytes[text.length - 1];
  if ((last == '!' || last == '?') && second != ' ' && !(second >= 'a' && second <= 'z'))
    return true;
  return lw_find_word(text, "#n/a #na #nv #n/d #n/b #н/д ") || is_made_of(text, "#");
}

lw_absence lw_spells_missing(lw_text text) {
  if (!text.length) return LW_MISSING_ANYWHERE;
  char first = text.bytes[0];
  if (text.length > 16 || (first != '#' && lw_is_digit(lw_text_end(text)[-1]) && first != 'E'))
    return LW_PRESENT;
  if (lw_is_letter(first) && (first | 0x20) != 'n' && (first | 0x20) != 'm' && first != 'E')
    return LW_PRESENT;
  if (!lw_is_letter(first)) {
    bool missing = is_made_of(text, "-.?") || (text.length > 2 && is_made_of(text, "*")) ||
                   lw_find_word(text, "– — − … <na> \\n (null) -nan ");
    if (missing || is_spreadsheet_error(text)) return LW_MISSING_ANYWHERE;
    return is_made_of(text, "*_:/") ? LW_MISSING_AMONG_VALUES : LW_PRESENT;
  }
  size_t place = lw_find_word(text, "na nan null n/a n.a. nat none nil missing n.a nd n.d. n/d ");
  if (!place) return is_spreadsheet_error(text) ? LW_MISSING_ANYWHERE : LW_PRESENT;
  // Na is sodium, and Nan and Null are names.
  bool is_name = first == 'N' && text.bytes[text.length - 1] >= 'a' && place <= 3;
  return place <= 5 && !is_name ? LW_MISSING_ANYWHERE : LW_MISSING_AMONG_VALUES;
}

lw_summary_label lw_labels_summary(lw_text text) {
  static const char sure[] =
      "total totals subtotal sum mean average averages avg summe gesamt insgesamt mittelwert "
      "durchschnitt somme moyenne totale totaal totalt suma summa soma promedio gemiddelde razem "
      "Итого Всего Среднее 合計 合计 总计 平均 합계 Σ ∑ ";
  static const char unsure[] = "min max minimum maximum median mode count n sd std stdev stddev "
                               "variance range media média overall all ";
  // Bold type in Markdown, and the colon or full stop of a label.
  while (text.length && text.bytes[0] == '*') text = (lw_text){text.bytes + 1, text.length - 1};
  while (text.length && strchr("*:.= ", text.bytes[text.length - 1])) text.length--;
  lw_text word = first_word(text);
  lw_text rest = lw_trim(lw_text_between(lw_text_end(word), lw_text_end(text)));
  bool alone = !rest.length || rest.bytes[0] == '(';
  if (lw_find_word(word, sure)) return alone ? LW_SUMMARY : LW_STARTS_AS_SUMMARY;
  if (lw_find_word(word, "grand sub overall column ") && lw_find_word(rest, sure))
    return LW_SUMMARY;
  bool maybe = alone ? lw_find_word(word, unsure) : lw_mentions(rest, "dev deviation error ");
  return maybe ? LW_MAYBE_SUMMARY : LW_NO_SUMMARY;
}

bool lw_looks_like_unit(lw_text text) {
  static const char units[] =
      "s ms us µs μs ns sec min h hr d yr seconds minutes hours days years m cm mm µm μm nm km in "
      "ft mi meters metres inches g kg mg lb lbs t l ml m2 m3 m² m³ mol v mv kv a ma w kw kwh j kj "
      "ev kev n kn pa hpa kpa mpa bar mbar psi hz khz mhz rpm k c f degc degf deg rad ohm Ω db ppm "
      "ppb mph usd eur gbp dollars $ € £ percent prozent anzahl count counts unit units bpm volt "
      "volts "
      "pounds grams "
      "kilograms feet miles "
      "celsius fahrenheit kelvin degrees euros amps mm:ss hh:mm h:mm m:ss hh:mm:ss min:s min:sec "
      "- ";
  if (!text.length) return false;
  char first = text.bytes[0], last = text.bytes[text.length - 1];
  if ((first == '(' && last == ')') || (first == '[' && last == ']')) return true;
  if (text.length > 3 && !memcmp(text.bytes, "in ", 3)) return true;
  if (lw_has_byte(text, " _")) return false;
  bool degrees = text.length > 1 && !memcmp(text.bytes, "°", 2);
  return degrees || first == '%' || lw_has_byte(text, "/^") || lw_find_word(text, units);
}

bool lw_looks_like_prose(lw_text text) {
  size_t spaces = 0;
  for (size_t i = 1; i < text.length; i++) {
    if (text.bytes[i] != ' ') continue;
    if (text.bytes[i - 1] == ':') return true;
    spaces++;
  }
  if (!text.length) return false;
  if (strchr("*([", text.bytes[0]) || text.bytes[text.length - 1] == ':') return true;
  return spaces >= 3 || lw_find_word(first_word(text), "source sources note notes end quelle © ");
}

bool lw_has_wide_stop(lw_text text) {
  for (const char *at = text.bytes, *end = lw_text_end(text); at < end;) {
    uint32_t character = lw_next_character(&at, end);
    if (character == 0xff1a || character == 0x3002) return true;
  }
  return false;
}

bool lw_has_spaced_comma(lw_text line) {
  for (size_t i = 1; i < line.length; i++) {
    if (line.bytes[i] == ' ' && (line.bytes[i - 1] == ',' || line.bytes[i - 1] == ';')) return true;
  }
  return false;
}

bool lw_looks_like_sentence(lw_text line) {
  line = lw_trim(line);
  if (!lw_has_byte(line, " ")) return false;
  char first = line.bytes[0], last = lw_text_end(line)[-1];
  if (strchr("*-=<>", first) || last == '!' || (last == '.' && !lw_has_byte(line, ",;\t")))
    return true;
  if (first < 'A' || first > 'Z' || lw_has_byte(line, "([_/")) return false;
  // Names are capitalised all alike, and a sentence only at its start.
  const char *clause = lw_text_end(line);
  while (clause > line.bytes && !strchr(",;\t", clause[-1])) clause--;
  lw_text rest = lw_trim(lw_text_between(clause, lw_text_end(line)));
  return lw_has_byte(rest, " ") && rest.bytes[0] >= 'a' && rest.bytes[0] <= 'z';
}

// The next letter or digit, in lower case; 0 at the end.
static int next_letter(lw_text *text) {
  while (text->length) {
    char byte = *text->bytes++;
    text->length--;
    if (lw_is_wordlike(byte) || lw_is_digit(byte)) return lw_is_letter(byte) ? byte | 0x20 : byte;
  }
  return 0;
}

bool lw_same_wording(lw_text a, lw_text b) {
  if (!a.length || !b.length) return false;
  a = lw_trim(a), b = lw_trim(b);
  for (bool any = false;; any = true) {
    int letter = next_letter(&a);
    if (letter != next_letter(&b)) return false;
    if (!letter) return any;
  }
}

bool lw_looks_like_key(lw_text text) {
  static const char keys[] =
      "author operator instrument device exported generated created report "
      "experiment project file filename version source serial parameter setting "
      "property key ";
  return lw_has_byte(text, ":=") || lw_find_word(first_word(text), keys);
}

size_t lw_comment_marker(lw_text line) {
  size_t length = 0;
  while (length < line.length && line.bytes[length] == line.bytes[0]) length++;
  if (!length) return 0;
  char first = line.bytes[0];
  return first == '#' || first == '%' || (first == '/' && length > 1) ? length : 0;
}

bool lw_is_ornament(lw_text line) {
  size_t longest = 0;
  for (size_t i = 0, run = 0; i < line.length; i++) {
    char byte = line.bytes[i];
    if (!strchr("-=_~`:+|#,; \t", byte)) return line.bytes[0] == '`' && longest > 2;
    run = strchr("-=_~`:", byte) ? run + 1 : 0;
    if (run > longest) longest = run;
  }
  return longest > 2 || (longest && line.bytes[0] == '|');
}
