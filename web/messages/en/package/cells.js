// The values of columns, in a file or in the data given to a call.
const CELLS = '{count, plural, one {# cell} other {# cells}}';
const MEANING = '{small, select, true {a little over 1} other {1234}}';
/** @param {string} setting in ICU syntax */
const option = (setting) => `the option columns: '{' {key}: '{' ${setting} '}' '}'`;

export default {
  'values.order': '{dateOrder, select, dmy {Day first} mdy {Month first} other {Year first}}',
  'values.way': '{dateOrder, select, dmy {day first} mdy {month first} other {year first}}',
  'values.mark': `{written} is ${MEANING}`,
  'values.clock': '{clock, select, hm {Hours and minutes} other {Minutes and seconds}}',
  'values.missing': 'Treat {value} as missing',
  'values.keep-code': 'Keep {value} as a number',
  'values.keep-case': 'Keep them apart',
  'values.merge-case': 'Merge them',
  'values.drop-flagged': 'Treat them as missing',
  'values.as-written': 'Keep as written',
  'values.as-category': 'Read as a category',
  'values.as-numbers': 'Read as numbers',

  'ambiguous-column.order': 'The dates in “{column}” are ambiguous: they could be {ways}.',
  'ambiguous-column.order:advice': `Choose with ${option('dateOrder: {settings}')}.`,
  'ambiguous-column.mark':
    'Numbers such as {written} in “{column}” are ambiguous: the mark could be for decimals or for thousands.',
  'ambiguous-column.mark:advice': `Choose with ${option("decimal: ''.'' or '',''")}.`,
  'ambiguous-column.clock':
    'The times in “{column}” are ambiguous: they could be hours and minutes, or minutes and seconds.',
  'ambiguous-column.clock:advice': `Choose with ${option("clock: ''hm'' or ''ms''")}.`,
  'ambiguous-column.code': `{value} stands apart from the other values of “{column}”, in ${CELLS} ({where}). It could be real, or a code for “no value”.`,
  'ambiguous-column.code:advice': `Choose with ${option('missing: [{value}]')}, or keepCodes: true in its place.`,
  'ambiguous-column.text': '“{column}” is mostly numbers, but row {row} holds “{text}”.',
  'ambiguous-column.text:advice': 'Make that a number, or null if it is missing.',
  'form-assumed.order': 'The dates in “{column}” were read day first, as dates with dots are.',
  'form-assumed.order:advice': `If they are not, use ${option("dateOrder: ''mdy''")}.`,
  'form-assumed.mark': `A number such as {written} in “{column}” was read as ${MEANING}, going by the rest of the file.`,
  'form-assumed.mark:advice': `To be sure, use ${option("decimal: ''.'' or '',''")}.`,
  'form-assumed.runs-on': 'The times in “{column}” were read as running on past midnight or noon.',
  'form-assumed.runs-on:advice': `If they do not, use ${option("type: ''date''")}.`,
  'form-assumed.case':
    '{spellings} in “{column}” differ only in case, and were kept apart, as genotypes or symbols are.',
  'form-assumed.case:advice': `To merge them, use ${option('keepCase: false')}.`,
  'short-years': 'Years of two digits in “{column}” were read as {first} to {last}.',
  'unreadable-cells': `${CELLS} of “{column}” could not be read, such as “{example}”, and became missing ({where}).`,
  'flagged-numbers':
    '{count, plural, one {# number of “{column}” has a mark, as in “{example}”, and was} other {# numbers of “{column}” have a mark, as in “{example}”, and were}} read without it ({where}).',
  'likely-sentinel.missing': `{value} in “{column}” was taken for a code for “no value”, so ${CELLS} became missing ({where}).`,
  'likely-sentinel.missing:advice': `If it is real, use ${option('keepCodes: true')}.`,
  'likely-sentinel.kept': `{value} stands apart from the other values of “{column}”, in ${CELLS} ({where}), and was kept as a number.`,
  'likely-sentinel.kept:advice': `If it means “no value”, use ${option('missing: [{value}]')}.`,
  'levels-merged':
    'Levels of “{column}” that differ only in case were merged: {spellings} are “{kept}”.',
  'levels-merged:advice':
    'To keep them apart, read the data with readCsv and the option keepCase: true.',
  'mixed-decimals':
    '“{column}” has both decimal points and decimal commas. Each number was read by its own.',
  'mixed-column':
    '“{column}” was read as a category: it holds numbers, but too many words or different units among them.',
  'na-is-code': 'NA in “{column}” was kept as a code, like the column’s other codes.',
  'likely-totals':
    '“{column}” has rows marked “{level}”. If they add up other rows, remove them before fitting.',
  'missing-declared': 'The file says that {codes} marks a missing value, and it was read so.',

  'ambiguous-column.unlike': '“{column}” was read in another way than the model’s own data was.',
  'ambiguous-column.unlike:advice': 'Read the file with the option like: model.',
  'unseen-level.row':
    '{column} is “{level}” in row {row}, a level that the model was not fitted on. It knows {levels}.',
  'not-numeric.text':
    '“{column}” holds text such as “{text}”, but the model needs {kind, select, date {a date} clock {a time} other {a number}} there.',
  'unknown-column.data':
    'The data has no column “{column}”. {count, plural, =0 {It has none at all.} other {It has {names}.}}',
  'limit.made-up': 'There can be {most, number} rows at most.',
  'no-rows.file': 'It has no rows of data.',
  'bad-data.kind': 'The data must be a table, an object of arrays or an array of rows.',
  'bad-data.kind:advice': 'Pass the text or bytes of a file to readCsv first.',
  'bad-data.row': "Row {row} is not an object such as '{' x: 1, y: 2 '}'.",
  'bad-data.cell': '“{column}” holds a value that is not a number, text or date.',
  'bad-data.date': '“{column}” holds dates, but row {row} is a number. Make it a Date.',
  'bad-data.column':
    '“{column}” is not a column of {count, plural, one {# value} other {# values}}.',
  'bad-data.text':
    'The values of “{column}” hold text. In a table they are {type, select, category {indices into its levels} date {days since 1970} other {numbers}}, with NaN where one is missing.',
  'bad-data.length':
    '“{column}” has {count, plural, one {# value} other {# values}}, but “{first}” has {rowCount, number}. Give one array for each column, all of one length.',
  'bad-data.not-array':
    '“{column}” is not an array. Give one array for each column, all of one length.',

  'bad-option.column': 'The file has no column “{column}”. Its columns are {names}.',
  'bad-option.column:advice': 'Take it out of the option columns.',
};
