// Reading a file: its encoding, its lines and the names of its columns.
const LINES = '{count, plural, one {# line} other {# lines}}';
const ROWS = '{count, plural, one {# row} other {# rows}}';
const SPLIT = 'A number such as 1,200 is read as two columns: put it in quotes.';
const NAMES = 'The option names sets them all.';

export default {
  'read.lines': '{count, plural, one {line} other {lines}} {lines}',
  'read.encoding': 'Read as {encoding}',
  'read.next-table': 'Read the next table',
  'read.keep-totals': 'Keep as data',
  'read.split-at-commas': 'Split at commas',
  'read.header-as-data': 'Read it as data',

  'encoding-assumed':
    'The file is not in UTF-8, and was read as {encoding}. If its letters look wrong, choose another encoding.',
  'lines-skipped.above': `${LINES} left out ({where}) as a title, a comment or a heading above the data.`,
  'lines-skipped.text': `${LINES} left out ({where}) as a comment or a remark.`,
  'lines-skipped.header': `${LINES} left out ({where}) as a repeat of the header.`,
  'lines-skipped.totals': `${LINES} left out ({where}) as a total, a mean or another summary, which would distort a fit.`,
  'lines-skipped.below': `${LINES} left out ({where}) as a second table or other text below the data.`,
  'lines-skipped.long': `${LINES} left out ({where}) for having more cells than the header. Put a cell that holds the delimiter in quotes.`,
  'short-header.last':
    'The header is {count, plural, one {# name} other {# names}} short, so the last columns have none.',
  'short-header.last:advice': NAMES,
  'short-header.row-names': 'The header is one name short, so column 1 was taken for row names.',
  'short-header.row-names:advice': NAMES,
  'short-header.time':
    'The header is one name short, so column {unnamed} was taken for the time of day.',
  'short-header.time:advice': NAMES,
  'short-rows': `${ROWS} had too few cells ({where}). The last ones were taken as missing.{commas, select, true { ${SPLIT}} other {}}`,
  'form-assumed.long-rows': `${ROWS} had too many cells ({where}). ${SPLIT}`,
  'form-assumed.decimal-commas': 'The file was read with decimal commas.',
  'form-assumed.decimal-commas:advice': 'If the commas part two columns, use the option delimiter.',
  'form-assumed.numbers-as-names':
    'The first row holds only numbers, but was taken for the names of the columns.',
  'likely-transposed':
    'Each row seems to be a variable. If so, swap rows and columns in a spreadsheet (Paste Special, Transpose), and open that.',
};
