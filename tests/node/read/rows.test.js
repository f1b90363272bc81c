// Which lines are rows: remarks, other tables, subtotals and statistics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, readCsv } from 'leastwise';
import { sequence } from '../helpers.js';
import { cellsOf } from './cases.js';

const lastColumn = (file, options) => cellsOf(readCsv(file, options).columns.at(-1));
const idsOf = ({ notes }) => notes.map(({ id }) => id);

const TEMPERATURES = sequence(40, (i) => 90 - i / 2);
const log = (from, to, delimiter = ',') =>
  sequence(to - from, (i) => `${10 * (from + i)}${delimiter}${TEMPERATURES[from + i]}\n`).join('');

for (const [title, remark, delimiter = ','] of [
  ['a remark with a comma', 'Paused, battery changed\n'],
  ['a remark between blank lines', '\nPaused, battery changed\n\n'],
  ['a remark of two words', 'battery changed\n', ' '],
  ['a remark in two cells', 'Pause;Akku gewechselt\n', ';'],
  ['several remarks', 'Paused, lid off\nstirred\nstirred again\nwaited\nResumed, lid on\n'],
  ['a logger that starts again', '\nLogger v2, ready\nRate,10\ntime,temp\ns,C\n'],
  ['a header spelled another way', '\n"Time", "Temp"\n'],
  ['a header after a byte-order mark', '\ufefftime,temp\n'],
]) {
  test(`${title} costs no row`, () => {
    for (const place of [2, 3, 10, 30, 39]) {
      const file = `time${delimiter}temp\n${log(0, place, delimiter)}${remark}${log(place, 40, delimiter)}`;
      const table = readCsv(file);
      assert.deepEqual(
        table.columns.map(({ name }) => name),
        ['time', 'temp'],
        `${place}`,
      );
      const model = fit(table, 'temp ~ time');
      assert.equal(model.metrics.n, 40, `${place}`);
      assert.ok(!idsOf(model).some((id) => id.startsWith('lines-skipped')), `${place}`);
    }
  });
}

test('a remark costs no row where there is no header, and no order', () => {
  assert.deepEqual(lastColumn(`${log(0, 2)}Paused, battery changed\n${log(2, 40)}`), TEMPERATURES);
  const file = 'h,w\n170,65\n160,55\n182,80\nSecond class, after lunch\n175,70\n158,52\n';
  assert.deepEqual(lastColumn(file), [65, 55, 80, 70, 52]);
});

test('a small table within a log costs none of its rows', () => {
  const table = readCsv(`time,temp\n${log(0, 30)}\nlow,high,n\n1,2,3\n4,5,6\n\n${log(30, 40)}`);
  assert.deepEqual(cellsOf(table.columns[1]), TEMPERATURES);
});

for (const [title, heading] of [
  ['after a blank line', '\nx,y\n'],
  ['straight below', 'time,pressure\n'],
  ['with a title and units', '\nSecond run, with salt\ntime,salty\ns,C\n'],
]) {
  test(`a second table ${title} is a question, and a note on the fit`, () => {
    const file = `time,temp\n${log(0, 30)}${heading}${log(0, 5)}`;
    const { notes, metrics } = fit(readCsv(file), 'temp ~ time');
    assert.deepEqual([metrics.n, idsOf({ notes })], [30, ['lines-skipped.table']]);
    const [next, asOne] = notes[0].choices;
    assert.equal(asOne.label, 'Keep as one');
    assert.deepEqual(lastColumn(file, next.options), TEMPERATURES.slice(0, 5));
    assert.equal(readCsv(file, asOne.options).rowCount, 35);
  });
}

test('a second table with labels is not run into the first', () => {
  const file = 'land,gdp\nPeru,1\nChad,2\nFiji,4\nland,area\nPeru,70\nChad,80\n';
  assert.deepEqual(lastColumn(file), [1, 2, 4]);
});

test('every way of losing rows is a note on the fit, and a footnote is none', () => {
  const notesOn = (more) => idsOf(fit(readCsv(`time,temp\n${log(0, 9)}${more}`), 'temp ~ time'));
  assert.deepEqual(notesOn('95,85,5\n'), ['lines-skipped.long']);
  assert.deepEqual(notesOn('Mean,88\n'), ['lines-skipped.totals']);
  assert.deepEqual(notesOn('\nSource,Our lab\n'), []);
});

const GROUPS = [
  [
    [12, 131.5],
    [15, 140.25],
    [11, 128],
  ],
  [
    [21, 180.5],
    [25, 192],
    [19, 171.75],
    [22, 183],
  ],
  [
    [31, 240],
    [28, 229.5],
    [35, 260],
  ],
];
const SALES = GROUPS.flat().map(([, sales]) => sales);
const sum = (rows) => [0, 1].map((c) => rows.reduce((total, row) => total + row[c], 0));
const mean = (rows) => sum(rows).map((total) => (total / rows.length).toFixed(2));
const lines = (rows, g) => rows.map((row, i) => `shop ${g}${'abcd'[i]},${row}\n`).join('');
const report = (after, end = '', before = () => '') =>
  `shop,ads,sales\n${GROUPS.map((rows, g) => before(rows, g) + lines(rows, g) + after(rows, g)).join('')}${end}`;
const ALL = GROUPS.flat();

for (const [title, file] of [
  ['subtotals', report((rows, g) => `Q${g} total,${sum(rows)}\n`, `Grand total,${sum(ALL)}\n`)],
  ['subtotals in German', report((rows) => `Zwischensumme,${sum(rows)}\n`)],
  ['subtotals in Chinese', report((rows) => `小计,${sum(rows)}\n`, `合计,${sum(ALL)}\n`)],
  ['subtotals in Swahili', report((rows) => `Jumla,${sum(rows)}\n`, `Jumla kuu,${sum(ALL)}\n`)],
  ['subtotals named after their group', report((rows, g) => `Zone ${'ABC'[g]},${sum(rows)}\n`)],
  ['subtotals with no label', report((rows) => `,${sum(rows)}\n\n`)],
  [
    'subtotals above their rows',
    report(
      () => '',
      '',
      (rows) => `Total,${sum(rows)}\n`,
    ),
  ],
  ['one subtotal', report((rows, g) => (g === 1 ? `Sous-total,${sum(rows)}\n` : ''))],
  ['means of groups', report((rows, g) => `Moyenne ${g},${mean(rows)}\n`)],
  // From R's mean, sd and median.
  [
    'statistics in French',
    report(() => '', 'Moyenne,21.9,185.65\nÉcart type,8,45.9\nMédiane,21.5,181.75\n'),
  ],
  [
    'statistics in Welsh',
    report(() => '', 'Lleiaf,11,128\nCymedr,21.9,185.65\nGwyriad,7.99,45.93\n'),
  ],
  ['extremes before a mean', report(() => '', 'Min,11,128\nMax,35,260\nMean,21.9,185.65\n')],
  ['unchecked statistics below a mean', report(() => '', 'Media,21.9,185.65\nDesviación,7,40\n')],
  ['a mean in Finnish', report(() => '', 'Keskiarvo,21.9,185.65\n')],
]) {
  test(`${title} are no data, unless they are kept`, () => {
    assert.deepEqual(lastColumn(file), SALES);
    assert.ok(lastColumn(file, readCsv(file).notes[0].choices[0].options).length > SALES.length);
  });
}

test('summaries are found below a first column of numbers', () => {
  const rows = 'x;y\n1;2,5\n2;3,5\n4;7\n5;9,2\n';
  assert.deepEqual(lastColumn(`${rows}Középérték;5,55\nSzórás;3,105\n`), [2.5, 3.5, 7, 9.2]);
});

test('labels make up for statistics with few digits', () => {
  const marks = 'alumno;nota\nAna;7,5\nLuis;6\nEva;9\nJuan;4,5\nSol;8\n';
  assert.deepEqual(
    lastColumn(`${marks}Media;7\nDesv. típica;1,77\nMáximo;9\n`),
    [7.5, 6, 9, 4.5, 8],
  );
});

test('a total for each year is left out', () => {
  const file = 'year,sex,n\n2020,F,5\n2020,M,7\n2020,Total,12\n2021,F,6\n2021,M,9\n2021,Total,15\n';
  assert.deepEqual(lastColumn(file), [5, 7, 6, 9]);
});

test('summaries are found in a long table', () => {
  const days = sequence(7, (i) => `day ${i},${i},${10 * i + 0.5}\n`).join('');
  assert.equal(readCsv(`day,x,y\n${`${days}Week total,21,213.5\n`.repeat(3000)}`).rowCount, 21_000);
  const closing = 'Moyenne,3,30.5\nÉcart type,2,20\n';
  assert.equal(readCsv(`day,x,y\n${days.repeat(3000)}${closing}`).rowCount, 21_000);
});

for (const [title, file] of [
  ['a film', 'film,score\nAlien,4\nHeat,5\nUp,7\nTotal Recall,12\nJaws,6\n'],
  ['the tallest pupil', 'name,height\nAnn,160\nBo,181\nCy,170\nMax,181\n'],
  ['seasons', 'season,n\nWinter,1\nSpring,2\nSummer,3\nAutumn,4\n'],
  ['multiples', 'n,x,y\na,1,2\nb,2,4\nc,3,6\nd,4,8\ne,5,10\nf,9,18\n'],
  [
    'rabbits',
    `month,pairs\n${[1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144].map((n, i) => `m${'abcdefghijkl'[i]},${n}\n`).join('')}`,
  ],
  [
    'a rating',
    'grade,y\nPoor,1\nGood,5\nGood,3\nAverage,3\nPoor,2\nAverage,4\nAverage,2\nGood,5\n',
  ],
  ['a centre point', 'run,x,y\na,-1,10.2\nb,1,14.1\nc,-1,9.8\nd,1,13.9\ne,0,12\n'],
]) {
  test(`${title} may look like a summary, and stay`, () => {
    assert.equal(readCsv(file).rowCount, file.split('\n').length - 2);
  });
}

test('the options sections and keepSubtotals give the rows that version 1 gave', () => {
  const remark = `time,temp\n${log(0, 10)}Paused, battery changed\n${log(10, 40)}`;
  assert.equal(readCsv(remark, { sections: 'first' }).rowCount, 10);
  const totals = report((rows, g) => `Q${g} total,${sum(rows)}\n`, `Grand total,${sum(ALL)}\n`);
  assert.equal(readCsv(totals, { keepSubtotals: true }).rowCount, 13);
});
