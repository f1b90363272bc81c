// Excel workbooks, as text for the one table reader.
import readXlsxFile from 'read-excel-file/universal';
import { errorInWords } from '../../core/stepwise.js';

/**
 * A ZIP archive with a workbook's folder in its directory, which is at its end.
 * @param {ArrayBuffer} buffer
 */
export function isWorkbook(buffer) {
  const text = (/** @type {ArrayBuffer} */ part) => new TextDecoder().decode(part);
  return (
    text(buffer.slice(0, 4)) === 'PK\x03\x04' && /xl\/work.*\.xml/.test(text(buffer.slice(-65536)))
  );
}

/**
 * The sheets that hold anything.
 * @param {ArrayBuffer} buffer
 */
export async function readWorkbook(buffer) {
  const sheets = await readXlsxFile(buffer).catch(() => {
    const message = 'This workbook is damaged or protected. Save the sheet as CSV, and open that.';
    throw errorInWords('not-text', message);
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (filled.length === 0) throw errorInWords('no-rows', 'Every sheet is empty.');
  return filled;
}

/** @param {unknown} cell */
function cellText(cell) {
  if (typeof cell === 'string' && /["\t\r\n]/.test(cell)) return `"${cell.replaceAll('"', '""')}"`;
  // With an exponent, 1.234 cannot be taken for 1234.
  if (typeof cell === 'number' && /\.\d{3}$/.test(String(cell))) return `${cell}e0`;
  if (!(cell instanceof Date)) return String(cell ?? '');
  if (Number.isNaN(cell.getTime())) return '#NUM!';
  // The library rounds down, which leaves some whole seconds a millisecond short.
  const time = cell.getTime() + Number(cell.getUTCMilliseconds() === 999);
  // Excel counts a time or a duration from its day zero, and has no sound dates before day 61.
  const hours = Math.floor((time - Date.UTC(1899, 11, 30)) / 3_600_000);
  const text = new Date(time).toISOString().replace(/(\.000)?Z/, '');
  return hours >= 0 && hours < 61 * 24 ? hours + text.slice(13) : text.replace('T00:00:00', '');
}

/** @param {{ data: unknown[][] }} sheet */
export const sheetText = ({ data }) => data.map((row) => row.map(cellText).join('\t')).join('\n');
