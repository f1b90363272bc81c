// Names belong to their columns.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readCsv } from 'leastwise';
import { assertRefused, sequence } from '../helpers.js';
import { cellsOf } from './cases.js';

const namesOf = (table) => table.columns.map(({ name }) => name).join('|');
const rows = (line) => sequence(6, line).join('\n');

const STATION = `#            decimal     monthly    de-season  #days  st.dev  unc. of
#             date       average     alized          of days  mon mean
${rows((i) => ` 1990    ${i + 1}   1990.${i}417      35${i}.71      354.44     28    0.3${i}    0.11`)}`;
const PAIRS = rows((i) => `40${i}.25\t2${i}.5`);

for (const [title, file, names] of [
  ['a comment over some columns', STATION, 'V1|V2|date|average|alized|V6|of days|mon mean'],
  [
    'names over the last columns',
    `            rain    sun\n${rows((i) => `1990   ${i}    12.${i}   88.1`)}`,
    'V1|V2|rain|sun',
  ],
  [
    'a gap in the names',
    `year        rain    sun\n${rows((i) => `199${i}   ${i}    12.${i}   88.1`)}`,
    'year|V2|rain|sun',
  ],
  [
    'names of two words',
    `Year  Max temp Min temp\n${rows((i) => `199${i}      12.${i}      8.1`)}`,
    'Year|Max temp|Min temp',
  ],
  ['a # over the row numbers', `#   x    y\n${rows((i) => `${i}  2.${i}  3.5`)}`, '#|x|y'],
  ['a comment that is not lined up', `#  t  v\n${rows((i) => `100${i}.125   2000.125`)}`, 't|v'],
  ['a # before a tab', `#\tx\ty\n${PAIRS}`, 'x|y'],
  [
    'a # that fills the count',
    `# date average\n${rows((i) => `1990 1990.${i} 35${i}.5`)}`,
    'V1|V2|V3',
  ],
  ['too few names to place', `year rain\n${rows((i) => `1990 ${i} 12.${i}`)}`, 'V1|V2|V3'],
  ['an empty detail', `Spectrum\nGraph Title: \n>>>Begin<<<\n${PAIRS}`, 'V1|V2'],
  [
    'a detail with a word for each column',
    `Trigger mode: auto\n${rows((i) => `${i} 2.${i} 3`)}`,
    'V1|V2|V3',
  ],
  ['a detail in two cells', `Rate:,10\nOperator:,Ann\n${rows((i) => `${i},2.${i}`)}`, 'V1|V2'],
  [
    'years with a suffix',
    `지역,2019년,2020년\n${rows((i) => `시${'abcdef'[i]},1${i},2${i}`)}`,
    '지역|2019년|2020년',
  ],
  [
    'one year with a suffix',
    `Область,2020 г.\n${rows((i) => `${'abcdef'[i]},1${i}.5`)}`,
    'Область|2020 г.',
  ],
  [
    'years with flags',
    `land,2019,2020r,2021*\n${rows((i) => `${'abcdef'[i]},1${i},2,3`)}`,
    'land|2019|2020r|2021*',
  ],
  [
    'wavelengths',
    `sample,400nm,450nm,520nm\n${rows((i) => `${'abcdef'[i]},0.${i},0.2,0.3`)}`,
    'sample|400nm|450nm|520nm',
  ],
  [
    'units with numbers',
    `year,coal,oil\nyr,1000 t,1000 l\n${rows((i) => `199${i},5${i},7`)}`,
    'year|coal|oil',
  ],
  ['a unit of 1', `t,U,ratio\ns,V,1\n${rows((i) => `${i},5.${i},0.7`)}`, 't|U|ratio'],
  [
    'the widths of fields',
    `site,n,flow\n5s,15s,14n\n${rows((i) => `USGS,1${i},7`)}`,
    'site|n|flow',
  ],
  [
    'settings beside the units',
    `X,CH1,Start\nSequence,Volt,-1e-3\n${rows((i) => `${i},0.${i},`)}`,
    'X|CH1|Start',
  ],
]) {
  test(title, () => {
    const table = readCsv(file);
    assert.deepEqual([namesOf(table), table.rowCount], [names, 6]);
    assert.deepEqual(readCsv(file, table.format).columns, table.columns, 'read by its format');
  });
}

test('names that could not be placed can be used in order', () => {
  const file = `year rain\n${rows((i) => `1990 ${i} 12.${i}`)}`;
  const { choices } = readCsv(file).notes.find(({ code }) => code === 'short-header');
  assert.equal(namesOf(readCsv(file, choices[0].options)), 'year|rain|V3');
});

test('units stand under their columns', () => {
  const file = `yyyy  mm   tmax   rain\n           degC     mm\n${rows((i) => `2010   ${i}    7.${i}   52.1`)}`;
  assert.deepEqual(
    readCsv(file).columns.map(({ unit }) => unit),
    [undefined, undefined, 'degC', 'mm'],
  );
});

test('one column of decimal commas is one column', () => {
  for (const cells of ['1,5 2,05 3,25', '1,5 -0,5 2,5', '7,1234567 2,7654321 5,12345678']) {
    const file = cells.replaceAll(' ', '\r\n');
    const numbers = cells.replaceAll(',', '.').split(' ').map(Number);
    assert.deepEqual(readCsv(file).columns.map(cellsOf), [numbers]);
  }
  assert.equal(namesOf(readCsv('1,1500000\n2,1700001\n3,1900002\n')), 'V1|V2');
});

test('where it may be one column or two, a note offers the other', () => {
  const file = '3,5\n1,25\n4,1\n1,5\n9,2\n6,5\n3,75\n8,9\n';
  const [{ choices }] = readCsv(file).notes;
  assert.deepEqual(cellsOf(readCsv(file, choices[0].options).columns[0]).slice(0, 2), [3.5, 1.25]);
});

test('decimal commas in one of several columns do not shift the names', () => {
  assertRefused(() => readCsv('x,y\n1,2,05\n2,3,5\n3,4,25\n'), 'ragged-rows');
});

test('without checkLayout, names are counted off as version 1 did', () => {
  const names = namesOf(readCsv(STATION, { checkLayout: false }));
  assert.equal(names, '#|date|average|alized|of|days|mon|mean');
});
