import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { readCsv } from 'leastwise';
import { assertRefused, noteCodes, sequence } from '../helpers.js';
import { cellsOf, testFiles, withCells } from './cases.js';

const ASSUMED = ['form-assumed'];
const minutesOf = ({ columns }) =>
  cellsOf(columns[1]).map((days) => days && Math.round(days * 1440));

for (const [title, cells, minutes, codes = []] of [
  [
    'times run on past midnight',
    '23:58 23:59 NA 00:00 00:01',
    [1438, 1439, null, 1440, 1441],
    ASSUMED,
  ],
  ['times run on past 12:59', '12:30 12:45 1:00 1:15', [750, 765, 780, 795], ASSUMED],
  ['times run on with the newest first', '00:01 00:00 23:59', [1441, 1440, 1439], ASSUMED],
  ['times run on past 12:59 with the newest first', '1:15 1:00 12:45', [795, 780, 765], ASSUMED],
  ['rising times stay', '1:00 1:00 12:00 12:00', [60, 60, 720, 720]],
  ['unordered times stay', '23:30 00:15 22:45 01:00', [1410, 15, 1365, 60]],
  ['times in long steps stay', '08:00 23:00 01:00 14:00', [480, 1380, 60, 840]],
  [
    'a second run of a stopwatch stays',
    '0:00 0:20 0:40 0:00 0:20',
    [0, 20, 40, 0, 20],
    ['ambiguous-column'],
  ],
]) {
  test(title, () => {
    const table = readCsv(withCells(cells.split(' ')));
    assert.deepEqual([minutesOf(table), noteCodes(table)], [minutes, codes]);
  });
}

test('a long log runs on for days, unless it is kept as written', () => {
  const file = withCells(sequence(40_000, (i) => new Date(i * 60_000).toISOString().slice(11, 19)));
  const table = readCsv(file);
  assert.deepEqual(
    minutesOf(table),
    sequence(40_000, (i) => i),
  );
  assert.deepEqual(
    minutesOf(readCsv(file, table.notes[0].choices[0].options)),
    sequence(40_000, (i) => i % 1440),
  );
});

test('a long log with the newest first has the same times', () => {
  const minutes = sequence(40_000, (i) => 39_999 - i);
  const file = withCells(minutes.map((i) => new Date(i * 60_000).toISOString().slice(11, 19)));
  assert.deepEqual(minutesOf(readCsv(file)), minutes);
});

const XY = { x: [1.5, 2, 3.5], y: [2.25, 4.5, 6] };
testFiles([
  [
    'trailing commas and one short row',
    'x,y,z\n1,5,120,\n2,6,\n3,7,80,\n4,8,90,\n5,9,95,\n',
    { x: [1, 2, 3, 4, 5], y: [5, 6, 7, 8, 9], z: [120, null, 80, 90, 95] },
  ],
  ['decimal commas between spaced commas', 'x, y\n1,5, 2,25\n2, 4,5\n3,5, 6\n', XY],
  ['the same below names parted by spaces', 'x y\n1,5, 2,25\n2,0, 4,5\n3,5, 6,0\n', XY],
  ['the same below a tight header', 'x,y\n1,5, 2,25\n2,0, 4,5\n3,5, 6,0\n', XY],
  [
    'a space after only some delimiters',
    'x, y, z\n1,5, 2\n2,6, 4\n',
    { x: [1, 2], y: [5, 6], z: [2, 4] },
  ],
  [
    '1,200 before an empty last cell',
    'x,y,note\n1,950,\n2,1,200,\n3,990,ok\n4,1,050,\n',
    { x: [1, 2, 3, 4], y: [950, 1200, 990, 1050], note: [null, null, 'ok', null] },
    ASSUMED,
  ],
  ['trailing commas beside three digits', 'x,y\n1,95,\n2,120,\n', { x: [1, 2], y: [95, 120] }],
]);

test('spaced commas with no header give a choice', () => {
  const file = '1,5, 2,25\n2,0, 4,5\n3,5, 6,0\n';
  const { columns, notes } = readCsv(file);
  assert.deepEqual(columns.map(cellsOf), Object.values(XY));
  assert.equal(readCsv(file, notes[0].choices[0].options).columns.length, 4);
});

test('a number that may have spilled into the last column is pointed out', () => {
  for (const [rows, lines] of [
    ['1,950\n2,1,200\n3,990\n', [2, 4]],
    ['1,2,\n2,3,5,\n3,4,\n', [3]],
    ['1,950,ok\n2,1,200,\n3,990,ok\n', [3]],
    ['1,1,100,\n2,1,200,\n', [2, 3]],
  ]) {
    const { notes } = readCsv(`x,y,note\n${rows}`);
    assert.deepEqual(notes.find(({ message }) => message.includes('1,200'))?.lines, lines);
  }
});

test('random bytes are not text', () => {
  for (let seed = 0; seed < 300; seed++) {
    const outputLength = [200, 1000, 20_000][seed % 3];
    const noise = createHash('shake128', { outputLength }).update(`${seed}`).digest();
    assertRefused(() => readCsv(noise), 'not-text', /text/);
  }
});

test('stray controls in a code page are text', () => {
  const file = Buffer.from('\x02année,y\n1,2.5\x07\n2,3.5\x03\n\x1a', 'latin1');
  assert.deepEqual(readCsv(file).columns.map(cellsOf), [
    [1, 2],
    [2.5, 3.5],
  ]);
});

test('a short header is decoded rightly, or a choice does so', () => {
  for (const [encoding, names] of Object.entries({
    big5: '溫度 時間 身高 重量 年 長度 人口 電壓',
    'euc-jp': '温度 時間 身長 ねだん',
    gbk: '温度 时间 年 电压 台数',
    'windows-1253': 'μάζα χρόνος',
    'windows-1255': 'זמן גיל משקל',
    'windows-1256': 'زمن وزن الطول سن',
  })) {
    const decoder = new TextDecoder(encoding);
    const codes = new Map();
    for (let code = 0xfefe; code > 0; code--) {
      const bytes = code > 255 ? [code >> 8, code & 255] : [code];
      codes.set(decoder.decode(Uint8Array.from(bytes)), bytes);
    }
    for (const name of names.split(' ')) {
      const file = Uint8Array.from(
        [...`${name},y\n1,2\n3,4\n`].flatMap((letter) => codes.get(letter)),
      );
      const choices = readCsv(file).notes.flatMap((note) => note.choices);
      const read = [{}, ...choices].map(({ options }) => readCsv(file, options).columns[0].name);
      assert.ok(read.includes(name), `${name} in ${encoding}: ${read}`);
    }
  }
});
