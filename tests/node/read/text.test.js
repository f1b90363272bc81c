import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, quoteName, readCsv } from 'leastwise';
import { assertClose, assertRefused, sequence } from '../helpers.js';
import { cellsOf, contentOf, testFiles, withCells } from './cases.js';

const TEXT = 'Größe,T (°C)\n1,2\n3,4\n';
const COLUMNS = { Größe: [1, 3], 'T (°C)': [2, 4] };
const bytes = (text) => Buffer.from(text, 'latin1');
const wide = (text) => Buffer.from(text, 'utf16le');

testFiles([
  ['UTF-8', Buffer.from(TEXT), COLUMNS],
  ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${TEXT}`), COLUMNS],
  ['a string with a byte-order mark', `\ufeff${TEXT}`, COLUMNS],
  ['accents apart from their letters', Buffer.from(TEXT.normalize('NFD')), COLUMNS],
  ['UTF-16', wide(`\ufeff${TEXT}`), COLUMNS],
  ['UTF-16, high byte first', wide(`\ufeff${TEXT}`).swap16(), COLUMNS],
  ['UTF-16 with no mark', wide(TEXT), COLUMNS],
  ['Windows-1252', bytes('année;prix (\x80)\n1;2\n'), { année: [1], 'prix (€)': [2] }],
  [
    'Windows-1251',
    bytes('\xd0\xee\xf1\xf2;\xc2\xe5\xf1\n1;2\n'),
    { Рост: [1], Вес: [2] },
    ['encoding-assumed'],
  ],
  [
    'Shift-JIS',
    bytes('\x90\x67\x92\xb7,\x91\xcc\x8f\x64\n170,65\n'),
    { 身長: [170], 体重: [65] },
    ['encoding-assumed'],
  ],
  ['an ArrayBuffer', new TextEncoder().encode(TEXT).buffer, COLUMNS],
]);

test('an encoding can be given', () => {
  const { columns, format } = readCsv(bytes('Gr\x9a\xa7e\n1\n'), { encoding: 'mac' });
  assert.deepEqual([columns[0].name, format.encoding], ['Größe', 'macintosh']);
});

test('the first letter that is not UTF-8 may come late', () => {
  const file = bytes(withCells([...Array(50_000).fill('le lait'), 'le café de la place']));
  assert.deepEqual(readCsv(file).columns[1].levels, ['le café de la place', 'le lait']);
});

test('no character is cut where a long text is taken in pieces', () => {
  for (const shift of ['', 'a', 'aa', 'aaa']) {
    const cells = [`z${shift}`, ...Array(3000).fill('😀é'.repeat(20))];
    const text = withCells(cells);
    for (const file of [text, text.normalize('NFD'), Buffer.from(text), wide(`\ufeff${text}`)]) {
      assert.deepEqual(readCsv(file).columns[1].levels, cells.slice(0, 2));
    }
  }
});

test('levels are sorted by code point', () => {
  const sorted = ['B', 'a', 'ab', 'é', 'ｚ', '😀'];
  assert.deepEqual(readCsv(withCells(sorted.toReversed())).columns[1].levels, sorted);
});

test('hostile names and cells stay text', () => {
  const texts = ['<img src=x onerror=alert(1)>', '__proto__', '=1+1', 'a`b', 'constructor', '%s%n'];
  const file = `${texts.join('\t')}\ttext\n${texts.map((text, i) => `${sequence(6, (c) => `${c * i}.5\t`).join('')}${text}\n`).join('')}`;
  const table = readCsv(file);
  assert.deepEqual(
    contentOf(table).map(([name]) => name),
    [...texts, 'text'],
  );
  assert.deepEqual(cellsOf(table.columns[6]), texts);
  const formula = `${quoteName(texts[3])} ~ ${quoteName(texts[1])}`;
  assertClose(fit(table, formula).coefficients, [-1, 3]);
});

test('a choice can settle a column named __proto__', () => {
  const file = '__proto__\ty\n1,234\t1\n2,345\t2\n';
  const [{ options }] = readCsv(file).notes[0].choices;
  assert.deepEqual(cellsOf(readCsv(file, options).columns[0]), [1234, 2345]);
});

test('a few letters in a header are enough to find its encoding', () => {
  const HEADERS = {
    'windows-1252': [
      'T (°C),L (µm)',
      'I (µA),U (W/m²K)',
      'Mean±SD,£',
      'x,µg',
      'm³,y',
      'élève,Niño',
      'Preço,Längd',
    ],
    'windows-1250': ['Długość,y', 'Čas,Výška', 'Siła,y'],
    'windows-1251': ['Время,y', 'Масса,Температура'],
    'windows-1254': ['Sıcaklık,Yaş'],
  };
  const files = Object.entries(HEADERS).flatMap(([encoding, headers]) => {
    const letters = new TextDecoder(encoding).decode(Uint8Array.from(Array(256).keys()));
    return headers.map((header) => [header, [...header].map((letter) => letters.indexOf(letter))]);
  });
  files.push(
    ['時間,y', bytes('\x8e\x9e\x8a\xd4,y')],
    ['温度,y', bytes('\x89\xb7\x93\x78,y')],
    ['身高,体重', bytes('\xc9\xed\xb8\xdf,\xcc\xe5\xd6\xd8')],
    ['시간,y', bytes('\xbd\xc3\xb0\xa3,y')],
  );
  for (const [header, encoded] of files) {
    const { columns } = readCsv(Uint8Array.of(...encoded, ...bytes('\r\n1,2.5\r\n2,3.5\r\n')));
    assert.equal(columns.map(({ name }) => name).join(), header);
  }
});

test("a file's name is not taken for its text", () => {
  assertRefused(() => readCsv('data/heart rate.csv'), 'bad-data', /file’s name/);
});
