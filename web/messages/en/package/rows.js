// Reading a file: its encoding, its lines and the names of its columns.
const LINES = '{count, plural, one {# line} other {# lines}}';
const ROWS = '{count, plural, one {# row} other {# rows}}';
const SPLIT = 'A number such as 1,200 is read as two columns: put it in quotes.';
const NAMES = 'The option names sets them all.';
const SAVE = 'Save the table as CSV, and open that.';
const UNPACK = 'Unpack it, and open the CSV inside.';
const CALCULATE = 'Open the workbook in a spreadsheet, and save it again.';

export default {
  'read.lines': '{count, plural, one {line} other {lines}} {lines}',
  'read.encoding': 'Read as {encoding}',
  'read.next-table': 'Read the next table',
  'read.keep-as-one': 'Keep as one',
  'read.from-top': 'Read from the top',
  'read.names-in-order': 'Use them in order',
  'read.one-column': 'Read as one column',
  'read.keep-totals': 'Keep as data',
  'read.split-at-commas': 'Split at commas',
  'read.header-as-data': 'Read it as data',

  'encoding-assumed':
    'The file is not in UTF-8, and was read as {encoding}. If its letters look wrong, choose another encoding.',
  'lines-skipped.above': `${LINES} left out ({where}) as a title, a comment or a heading above the data.{rows, plural, =0 {} other { # of them look like rows of the table.}}`,
  'lines-skipped.text': `${LINES} left out ({where}) as a comment or a remark.`,
  'lines-skipped.header': `${LINES} left out ({where}) as a repeat of the header.`,
  'lines-skipped.totals': `${LINES} left out ({where}) as a total, a mean or another summary, which would distort a fit.`,
  'lines-skipped.below': `${LINES} left out ({where}) as text below the data.`,
  'lines-skipped.table': `${LINES} left out ({where}) as another table.`,
  'short-header.unmatched':
    'The words on line {line} could not be matched to the columns, so the columns have no names.',
  'short-header.unmatched:advice': NAMES,
  'form-assumed.two-columns':
    'A line such as 1,5 was read as two columns. It could also be one number with a decimal comma.',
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

  'not-text.pdf':
    'This is a PDF, not a table of text. Copy the table into a spreadsheet, and save it as CSV.',
  'not-text.png': `This is a PNG image, not a table of text. ${SAVE}`,
  'not-text.jpeg': `This is a JPEG image, not a table of text. ${SAVE}`,
  'not-text.gif': `This is a GIF image, not a table of text. ${SAVE}`,
  'not-text.webp': `This is a WebP image, not a table of text. ${SAVE}`,
  'not-text.tiff': `This is a TIFF image, not a table of text. ${SAVE}`,
  'not-text.bmp': `This is a BMP image, not a table of text. ${SAVE}`,
  'not-text.media': `This is a photo or a video, not a table of text. ${SAVE}`,
  'not-text.ods': `This is an OpenDocument workbook (.ods), not a table of text. ${SAVE}`,
  'not-text.word': `This is a Word document, not a table of text. ${SAVE}`,
  'not-text.xlsx': `This is an Excel workbook (.xlsx), not a table of text. ${SAVE}`,
  'not-text.office': `This is an old Excel workbook (.xls), or an Office file with a password, not a table of text. ${SAVE}`,
  'not-text.zip': `This is a ZIP archive, not a table of text. ${UNPACK}`,
  'not-text.gzip': `This is a gzip archive, not a table of text. ${UNPACK}`,
  'not-text.archive': `This is an archive, not a table of text. ${UNPACK}`,
  'not-text.sqlite': `This is an SQLite database, not a table of text. ${SAVE}`,
  'not-text.parquet': `This is a Parquet file, not a table of text. ${SAVE}`,
  'not-text.hdf5': `This is an HDF5 file, not a table of text. ${SAVE}`,
  'not-text.rtf':
    'This is a rich-text document (.rtf), not a table of text. Save it as plain text, and open that.',
  'not-text.html':
    'This is a web page, not a table of text. If it shows a CSV file, download the raw file instead.',
  'not-text.xml': `This is an XML file, not a table of text. ${SAVE}`,
  'not-text.json': `This is a JSON file, not a table of text. ${SAVE}`,
  'empty-file': 'The file is empty. Check that it was saved with its data.',
  'empty-file.skipped': 'Nothing is left below the skipped lines. Skip fewer.',
  'ragged-rows':
    '{others, plural, =0 {Line {line} has} other {Line {line} and # more have}} more cells than the header’s {cells}. If numbers or names hold the delimiter, as 1,5 holds a comma, put them in quotes or save the file with another delimiter.',
  'bad-option.names':
    'There are {names} names, but the file has only {columns, plural, one {# column} other {# columns}}.',
  'limit.file': 'The file is larger than {most} MB. Keep only the columns or rows that you need.',
  'limit.row':
    'Line {line} starts a row of more than {most} MB. Look there for a quote that is never closed.',
  'limit.columns':
    'The table has more than {most} columns. Keep the ones that you need, or swap rows and columns.',
  'limit.short-rows':
    'Most rows are far shorter than the table’s {columns} columns. Check the delimiter, or skip the long lines at the top.',
  'not-text.binary': `This is not a text file. ${SAVE}`,
  'not-text.utf-32':
    'This file is in UTF-32, which cannot be read. Save the table as CSV in UTF-8.',
  'bad-data.not-a-file':
    'readCsv takes the bytes or the text of a file. For a File or a Response, pass `await file.arrayBuffer()`.',
  'bad-data.file-name': '“{name}” is a file’s name, not a table.',
  'bad-data.file-name:advice': 'readCsv takes its bytes or text: read or fetch the file first.',

  'not-text.damaged-workbook': 'This workbook is damaged. Save the sheet as CSV, and open that.',
  'no-rows.empty-sheets': 'Every sheet is empty.',
  'no-rows.only-formulas': `This workbook holds only formulas, and was saved without their values. ${CALCULATE}`,
  'unsaved-formulas': `{count, plural, one {# formula was saved without its value, and is} other {# formulas were saved without their values, and are}} missing. ${CALCULATE}`,
  'bad-option.sheet': 'This workbook has no sheet “{wanted}”. It has {names}.',
  'limit.workbook':
    'This workbook unpacks to {size, number} MB, and the limit is {most, number} MB. Save the sheet as CSV, and open that.',
  'limit.sheet':
    'The sheet “{name}” reaches to row {rows, number} and column {columns, number}, and the limit is {most, number} cells. Delete any stray cells far from the table, or save it as CSV.',
};
