// Files that are no table of text, known by their first bytes.
import { errorInWords } from '../../glue/errors.js';

const SAVE = 'Save the table as CSV, and open that.';

/** @type {[RegExp, string, string?][]} */
const KINDS = [
  [/^%PDF-/, 'a PDF', 'Copy the table into a spreadsheet, and save it as CSV.'],
  [/^\x89PNG/, 'a PNG image'],
  [/^\xff\xd8\xff/, 'a JPEG image'],
  [/^GIF8[79]a/, 'a GIF image'],
  [/^RIFF.{4}WEBP/s, 'a WebP image'],
  [/^(II\*\0|MM\0\*)/, 'a TIFF image'],
  [/^BM.{4}\0{4}/s, 'a BMP image'],
  [/^\0.{3}ftyp/s, 'a photo or a video'],
  [/^PK.\cD.*opendocument\.spreadsheet/s, 'an OpenDocument workbook (.ods)'],
  [/^PK.\cD.*word\//s, 'a Word document'],
  [/^PK.\cD.*(xl\/|\[Content_Types])/s, 'an Excel workbook (.xlsx)'],
  [/^\xd0\xcf\cQ\xe0/, 'an old Excel workbook (.xls) or Office document'],
  [/^PK(\cC\cD|\cE\cF)/, 'a ZIP archive', 'Unpack it, and open the CSV inside.'],
  [/^.\x8b\cH/s, 'a gzip archive', 'Unpack it, and open the CSV inside.'],
  [
    /^(7z\xbc\xaf|Rar!\cZ|BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd|.{257}ustar[\0 ])/s,
    'an archive',
    'Unpack it, and open the CSV inside.',
  ],
  [/^SQLite format 3\0/, 'an SQLite database'],
  [/^PAR1\cU/, 'a Parquet file'],
  [/^\x89HDF/, 'an HDF5 file'],
  [/^{\\rtf/, 'a rich-text document (.rtf)', 'Save it as plain text, and open that.'],
  [
    /^(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>])/i,
    'a web page',
    'If it shows a CSV file, download the raw file instead.',
  ],
  [/^(\xef\xbb\xbf)?\s*<(\?xml|svg)\s/, 'an XML file'],
  [/^(\xef\xbb\xbf)?\s*(\[\s*)?{\s*"[^"]*"\s*:/, 'a JSON file'],
];

/** @param {Uint8Array | string} content */
export function refuseOtherFiles(content) {
  if (
    typeof content === 'string' &&
    /^[^\n\r,;\t]{1,500}\.(csv|tsv|txt|dat|xlsx?)$/i.test(content)
  ) {
    const message = `“${content}” is a file's name. readCsv takes its bytes or text: read or fetch the file first.`;
    throw errorInWords('bad-data', message);
  }
  const head =
    typeof content === 'string'
      ? content.slice(0, 300)
      : Reflect.apply(
          String.fromCharCode,
          null,
          content.subarray(0, content[0] === 80 ? 4096 : 300),
        );
  for (const [signature, kind, advice = SAVE] of KINDS) {
    if (signature.test(head)) {
      throw errorInWords('not-text', `This is ${kind}, not a table of text. ${advice}`);
    }
  }
}
