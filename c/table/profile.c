#include "table/profile.h"

#include <math.h>

#include "table/words.h"

enum { MASKED = 64 };

// As "4;5" is when split at commas, or "1," when split at spaces.
static bool is_foreign(lw_text text) {
  bool numeric = true, split = false;
  size_t commas = 0;
  for (size_t i = 0; i < text.length; i++) {
    char byte = text.bytes[i];
    numeric &= !lw_is_wordlike(byte);
    bool opens = i > 1 && text.bytes[i - 1] == ' ' && !lw_is_wordlike(text.bytes[i - 2]);
    if (byte == '"' && (opens || i + 1 == text.length)) return true;
    if (byte != ' ' && byte != ',' && byte != ';' && byte != '\t' && byte != '|') continue;
    bool by_digit = (i > 0 && lw_is_digit(text.bytes[i - 1])) ||
                    (i + 1 < text.length && lw_is_digit(text.bytes[i + 1]));
    if (by_digit && byte != ' ' && byte != ',') return true;
    split |= by_digit;
    commas += by_digit && byte == ',' && i + 1 < text.length && text.bytes[i + 1] != ' ';
  }
  return (numeric && split) || commas > 1;
}

double lw_rough_value(const lw_content *content) {
  if (content->kind == LW_NUMBER_CELL) return content->number.value;
  for (int i = 0; content->kind == LW_MOMENT_CELL && i < LW_READINGS; i++) {
    if (!isnan(content->moment.days[i])) return content->moment.days[i];
  }
  return NAN;
}

static void add_value(lw_profile *row, const lw_content *content, lw_mask bit, double *last,
                      double *step) {
  bool date = content->kind == LW_MOMENT_CELL;
  double value = date ? 0 : content->number.value;
  bool whole = !date && value == floor(value) && !content->number.unit.length;
  bool year = whole && value >= 1700 && value <= 2200 && content->text.length == 4;
  if (row->values && !date) {
    double rise = value - *last;
    row->counting &= *step == 0 ? rise != 0 : year ? rise * *step > 0 : rise == *step;
    row->ordered &= rise != 0 && rise * *step >= 0;
    *step = rise;
  }
  *last = value;
  row->counting &= whole || date;
  row->values |= bit;
  row->dates |= date ? bit : 0;
  row->wholes |= whole ? bit : 0;
  row->years |= year ? bit : 0;
  bool suffixed =
      !date && !content->number.money && (content->number.unit.length || content->number.flagged);
  row->suffixed |= suffixed ? bit : 0;
  row->padded |= whole && content->text.length > 1 && content->text.bytes[0] == '0' ? bit : 0;
  row->all_years &= value == floor(value) && value >= 1700 && value <= 2200;
}

lw_profile lw_profile_record(lw_spelling *spelling, const lw_records *records) {
  lw_profile row = {.text = records->text,
                    .line = records->line,
                    .counting = true,
                    .ordered = true,
                    .all_years = true};
  row.count = row.filled = records->count;
  while (row.filled && !lw_trim(records->cells[row.filled - 1].text).length) row.filled--;
  if (!row.filled) return row;
  double last = 0, step = 0;
  for (size_t i = 0; i < lw_min(row.filled, MASKED); i++) {
    lw_cell cell = records->cells[i];
    lw_content content;
    lw_read_content(spelling, cell.text, '.', &content);
    lw_cell_kind kind = content.kind;
    if (kind == LW_NUMBER_CELL && content.text.bytes[content.text.length - 1] == ',') {
      kind = LW_WORD_CELL;
    }
    if (!i) row.first_value = lw_rough_value(&content);
    row.present += kind != LW_EMPTY_CELL;
    if (kind == LW_WORD_CELL) {
      row.words |= 1ULL << i;
      row.foreign += cell.quoting == LW_BARE && is_foreign(content.text);
    } else if (kind >= LW_NUMBER_CELL) {
      add_value(&row, &content, 1ULL << i, &last, &step);
    }
  }
  row.first_hash = lw_hash_text(records->cells[0].text);
  lw_text line = lw_trim(row.text);
  size_t marker = lw_comment_marker(line);
  bool spaced = marker == line.length || line.bytes[marker] == ' ';
  row.comment = marker && (spaced || (row.words & 1 && !row.values));
  row.comment |= !row.values && lw_is_ornament(line);
  return row;
}

lw_wording lw_study_wording(const lw_records *records) {
  lw_wording wording = {.key = lw_looks_like_key(lw_trim(records->cells[0].text))};
  size_t present = 0, units = 0;
  for (size_t i = 0; i < lw_min(records->count, MASKED); i++) {
    lw_text text = lw_trim(records->cells[i].text);
    if (!text.length) continue;
    size_t same = 0;
    while (!lw_same_text(text, lw_trim(records->cells[same].text))) same++;
    present++;
    wording.distinct += same == i;
    units += lw_looks_like_unit(text);
    wording.prose |= lw_looks_like_prose(text);
  }
  wording.units = 2 * units > present;
  return wording;
}

bool lw_names_columns_by_value(const lw_profile *row, const lw_kinds *kinds) {
  size_t count = lw_count_bits(row->values);
  if (!count || !row->counting) return false;
  if (row->dates == row->values) return !(row->dates & kinds->dates) && row->dates & kinds->values;
  bool labelled = !(row->values & 1);
  if (row->years == row->values && !(row->years & kinds->years)) return labelled || count > 1;
  if (row->words & kinds->values) return count > 1;
  // As pandas numbers columns that have no names.
  return !(row->values & kinds->wholes) && count > (labelled ? 1 : 3);
}

bool lw_names_columns_by_suffix(const lw_profile *row, const lw_kinds *kinds) {
  size_t count = lw_count_bits(row->values);
  if (!row->suffixed || row->suffixed & kinds->suffixed || !row->ordered) return false;
  if (row->all_years) return !(row->values & kinds->years) && (count > 1 || !(row->values & 1));
  return row->suffixed == row->values && count > (row->words ? 1 : 2);
}
