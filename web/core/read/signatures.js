// Files that are no table of text, known by their first bytes.
import { LeastwiseError } from '../../glue/errors.js';

// A ZIP archive is told from a workbook by the names further in.
const ZIP_START = 'P'.charCodeAt(0);

/** @type {[RegExp, string][]} */
const KINDS = [
  [/^%PDF-/, 'pdf'],
  [/^\x89PNG/, 'png'],
  [/^\xff\xd8\xff/, 'jpeg'],
  [/^GIF8[79]a/, 'gif'],
  [/^RIFF.{4}WEBP/s, 'webp'],
  [/^(II\*\0|MM\0\*)/, 'tiff'],
  [/^BM.{4}\0{4}/s, 'bmp'],
  [/^\0.{3}ftyp/s, 'media'],
  [/^PK.\cD.*opendocument\.spreadsheet/s, 'ods'],
  [/^PK.\cD.*word\//s, 'word'],
  [/^PK.\cD.*(xl\/|\[Content_Types])/s, 'xlsx'],
  [/^\xd0\xcf\cQ\xe0/, 'office'],
  [/^PK(\cC\cD|\cE\cF)/, 'zip'],
  [/^.\x8b\cH/s, 'gzip'],
  [/^(7z\xbc\xaf|Rar!\cZ|BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd|.{257}ustar[\0 ])/s, 'archive'],
  [/^SQLite format 3\0/, 'sqlite'],
  [/^PAR1\cU/, 'parquet'],
  [/^\x89HDF/, 'hdf5'],
  [/^{\\rtf/, 'rtf'],
  [/^(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>])/i, 'html'],
  [/^(\xef\xbb\xbf)?\s*<(\?xml|svg)\s/, 'xml'],
  [/^(\xef\xbb\xbf)?\s*(\[\s*)?{\s*"[^"]*"\s*:/, 'json'],
];

/** @param {Uint8Array | string} content */
export function refuseOtherFiles(content) {
  if (
    typeof content === 'string' &&
    /^[^\n\r,;\t]{1,500}\.(csv|tsv|txt|dat|xlsx?)$/i.test(content)
  ) {
    throw new LeastwiseError('bad-data.file-name', { name: content });
  }
  const head =
    typeof content === 'string'
      ? content.slice(0, 300)
      : Reflect.apply(
          String.fromCharCode,
          null,
          content.subarray(0, content[0] === ZIP_START ? 4096 : 300),
        );
  for (const [signature, kind] of KINDS) {
    if (signature.test(head)) throw new LeastwiseError(`not-text.${kind}`);
  }
}
