import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { fit, readCsv } from 'leastwise';
import { assertRefused, sequence } from '../helpers.js';
import { cellsOf, withCells } from './cases.js';

const bytes = (text) => Buffer.from(text, 'latin1');
const row = (count, cell) => `${sequence(count, cell).join(',')}\n`;

test('other kinds of file are refused by name', () => {
  for (const [file, name] of [
    ['%PDF-1.7\n', /PDF/],
    [bytes('\x89PNG\r\n\x1a\n'), /PNG image/],
    [bytes('\xff\xd8\xff\xe0'), /JPEG image/],
    [bytes('PK\x03\x04....data.csv'), /ZIP archive/],
    [bytes('PK\x03\x04....xl/workbook.xml'), /Excel workbook/],
    [gzipSync('x,y\n1,2\n'), /gzip/],
    ['<!DOCTYPE html><html>', /web page/],
    ['[{"x": 1}]', /JSON/],
    [Uint8Array.from(sequence(500, (i) => 1 + (i % 8))), /not a text file/],
  ]) {
    assertRefused(() => readCsv(file), 'not-text', name);
  }
});

test('a file with nothing in it is refused', () => {
  for (const file of ['', ' \n\n', '\ufeff', new Uint8Array()]) {
    assertRefused(() => readCsv(file), 'empty-file');
  }
  assertRefused(() => readCsv('x\n1\n', { skip: 5 }), 'empty-file', /Skip fewer/);
});

test('wrong arguments are named', () => {
  assertRefused(() => readCsv(new Blob(['x'])), 'bad-data', /arrayBuffer/);
  for (const [options, message] of [
    [{ sep: ';' }, /no option “sep”/],
    [{ delimiter: 'tab' }, /delimiter/],
    [{ encoding: 'klingon' }, /encoding/],
    [{ skip: -1 }, /skip/],
    [{ names: ['a', 'b', 'c'] }, /3 names/],
    [{ columns: { z: { type: 'date' } } }, /“z”.*x and y/],
    [{ columns: { x: { type: 'text' } } }, /'category'/],
  ]) {
    assertRefused(() => readCsv('x,y\n1,2\n', options), 'bad-option', message);
  }
});

test('20,000 columns are read, and one more is refused', () => {
  const file = (count) => row(count, (i) => `c${i}`) + row(count, (i) => i + 0.5).repeat(2);
  assert.deepEqual(cellsOf(readCsv(file(20_000)).columns[19_999]), [19_999.5, 19_999.5]);
  assertRefused(() => readCsv(file(20_001)), 'limit', /more than 20000 columns/);
});

test('a file past the limit on bytes is refused unread', () => {
  assertRefused(() => readCsv(new Uint8Array(1e9 + 1)), 'limit', /1000 MB/);
});

test('a row past the limit is named by its line', () => {
  assertRefused(() => readCsv(`a,b\n1,"${'x'.repeat(65e6)}`), 'limit', /64 MB/, { line: 2 });
});

test('a small file cannot stand for a vast table', () => {
  const file = row(5000, (i) => `c${i}`) + row(5000, () => 1) + '1\n'.repeat(100_000);
  assertRefused(() => readCsv(file, { delimiter: ',', skip: 0 }), 'limit', /far shorter/);
});

test('a quoted cell may be megabytes long', () => {
  const cell = 'so "it", goes\n'.repeat(200_000).trim();
  const { columns } = readCsv(`text,y\na,1\n"${cell.replaceAll('"', '""')}",2\nb,3\n`);
  assert.deepEqual(cellsOf(columns[1]), [1, 2, 3]);
  assert.ok(columns[0].levels[2] === cell);
});

test('many distinct names are read, and are to blame when a formula takes them all', () => {
  const names = sequence(50_000, (i) => `name ${(i * 7919) % 50_000}`);
  const table = readCsv(withCells(names));
  assert.deepEqual(cellsOf(table.columns[1]), names);
  assert.deepEqual(table.columns[1].levels, names.toSorted());
  assertRefused(() => fit(table, 'i ~ .'), 'limit', /“v”/, { column: 'v' });
});
