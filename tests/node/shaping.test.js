// The expression language, filter and addColumns. fixtures/shaping.R gives the expected values.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { addColumns, crossValidate, filter, fit, fitCurve, loadModel, readCsv } from 'leastwise';
import { upgradeFormula } from '../../web/core/stepwise.js';

const fromR = JSON.parse(readFileSync(new URL('fixtures/shaping.json', import.meta.url), 'utf8'));
const data = { ...fromR.data, row: [...fromR.data.x.keys()] };

const cellsOf = ({ columns }, wanted) => {
  const { values, levels } = columns.find(({ name }) => name === wanted);
  return Array.from(values, (value) => (Number.isNaN(value) ? null : (levels?.[value] ?? value)));
};

function agree(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, i) => {
    if (typeof value !== 'number') assert.equal(actual[i], value, `at ${i}`);
    else {
      const near = Math.abs(actual[i] - value) <= tolerance * Math.max(Math.abs(value), 1);
      assert.ok(actual[i] !== null && near, `at ${i}: ${actual[i]}, not ${value}`);
    }
  });
}

for (const { text, rows } of fromR.filters) {
  test(`filter keeps R's rows: ${text}`, () => {
    const kept = filter(data, text);
    assert.deepEqual(cellsOf(kept, 'row'), rows);
    assert.deepEqual(
      cellsOf(kept, 'g'),
      rows.map((row) => data.g[row]),
    );
  });
}

for (const { text, values } of fromR.columns) {
  test(`addColumns gives R's values: ${text}`, () => {
    agree(cellsOf(addColumns(data, { added: text }), 'added'), values, 1e-14);
  });
}

for (const [call, cases, tolerance] of [
  [fit, fromR.fits, 1e-11],
  [fitCurve, fromR.curves, 1e-4],
]) {
  for (const { text, estimates, errors } of cases) {
    test(`R's estimates and errors, also once saved: ${text}`, () => {
      const model = call(fromR.complete, text);
      const loaded = loadModel(JSON.stringify(model));
      agree(model.coefficients, estimates, tolerance);
      agree(
        loaded.covariance().map((row, j) => Math.sqrt(row[j])),
        errors,
        tolerance,
      );
      const fitted = model.diagnostics().fitted;
      for (const row of [0, 1, 2, 3]) {
        const alone = Object.entries(fromR.complete).map(([name, cells]) => [name, cells[row]]);
        agree([loaded.predict(Object.fromEntries(alone))], [fitted[row]], 1e-12);
      }
    });
  }
}

test('a reference level changes no prediction of cross-validation', () => {
  const [plain, moved] = ['g', "C(g, ref = 'b')"].map(
    (g) => crossValidate(data, `y ~ x + ${g}`).mse,
  );
  agree([moved], [plain], 1e-12);
});

test('a category that only the response compares is no predictor', () => {
  const model = fit(data, "I(y * (g == 'a')) ~ x");
  assert.deepEqual(
    model.predictors.map(({ name }) => name),
    ['x'],
  );
  agree([loadModel(model.toJSON()).predict({ x: 0 })], [model.coefficients[0]], 1e-12);
});

test('a name is a function only before a parenthesis, and a column keeps its superscript', () => {
  const { terms } = fitCurve(fromR.complete, 'y ~ min + (max - min) / (1 + exp(-k * (x - m)))');
  assert.deepEqual(terms, ['min', 'max', 'k', 'm']);
  const table = addColumns({ m: [2], 'm²': [5], and: [1] }, { a: 'm² + m³ + and' });
  assert.deepEqual(cellsOf(table, 'a'), [14]);
});

test('a parameter of version 1 keeps its superscript', () => {
  const columns = ['x', 'y'].map((name) => ({ name, type: 'number' }));
  const formula = upgradeFormula('y ~ σ² * x + x²', columns, true);
  assert.deepEqual(fitCurve(fromR.complete, formula).terms, ['σ²', 'x²']);
});

test('a bad expression points at the place, and offers what was meant', () => {
  for (const [text, code, position, meant] of [
    ['x > 1 & zz < 2', 'unknown-column', 8, 'x > 1 & z < 2'],
    ["g = 'a' & z = 1", 'formula-syntax', 2, "g == 'a' & z == 1"],
    ["ifelse(g = 'a', 1, 0)", 'formula-syntax', 11, "ifelse(g == 'a', 1, 0)"],
    ['g == a', 'formula-syntax', 5, "g == 'a'"],
    ['day > 2020-01-05', 'formula-syntax', 6, "day > '2020-01-05'"],
    ["day > '2020'", 'not-numeric', 6],
    ["day > '2020-02-30'", 'not-numeric', 6],
    ["x == 'a'", 'not-numeric', 5],
    ['x < 1 | g > 1', 'not-numeric', 8],
    ['g == x', 'formula-syntax', 5],
    ["g == 'a", 'formula-syntax', 5],
    ['x > max(x)', 'formula-syntax', 4],
    ['x + 1', 'formula-syntax', 0],
    ['x >', 'formula-syntax', 3],
    ['', 'formula-syntax', 0],
  ]) {
    assert.throws(
      () => filter(data, text),
      (error) => {
        assert.deepEqual(
          [error.code, error.position, error.choices?.[0]?.formula],
          [code, position, meant],
          text,
        );
        return true;
      },
    );
  }
  for (const formula of ['y ~ u + x > 3', 'y ~ x + (1 | z)', 'y ~ x | z', "y ~ C(g, 'b')"]) {
    assert.throws(() => fit(data, formula), { code: 'formula-syntax' }, formula);
  }
  assert.throws(() => fit(data, "y ~ C(g, ref = 'q')"), { code: 'unseen-level', position: 15 });
  assert.throws(() => addColumns(data, { c: 'C(z, ref = 9)' }), {
    code: 'unseen-level',
    position: 11,
  });
  assert.throws(() => addColumns(data, 'x + 1'), { code: 'bad-option' });
  assert.throws(() => filter(data, () => true), { code: 'formula-syntax' });
});

const FILE =
  'sex,dose,when,y\nMale,"1,5",2020-01-01,3\n\nFemale,"2,5",2020-01-09,4\nMale,"4,0",2020-01-04,8\nFemale,"5,5",2020-02-01,9\n';

test('a filtered table has its own lines and levels, and says when it is empty', () => {
  const table = readCsv(FILE);
  const before = structuredClone(table);
  const men = filter(table, "sex == 'Male'");
  assert.deepEqual([men.columns[0].levels, [...men.lines]], [['Male'], [0, 2, 1, 5]]);
  const none = filter(table, "sex == 'male'");
  assert.equal(none.rowCount, 0);
  assert.deepEqual(
    none.notes.slice(-2).map(({ code }) => code),
    ['unknown-level', 'no-rows'],
  );
  addColumns(table, { dose: 'dose * 1000', sex: "C(sex, ref = 'Male')" });
  assert.deepEqual(table, before);
});

test('new columns build on each other, and know their types', () => {
  const table = addColumns(readCsv(FILE), {
    due: 'when + 7',
    wait: "due - '2020-01-01'",
    size: 'C(round(3 * dose), ref = 8)',
    root: 'sqrt(dose - 3)',
  });
  const [due, wait, size] = table.columns.slice(4);
  assert.deepEqual([due.type, wait.type, size.levels], ['date', 'number', ['8', '4', '12', '16']]);
  assert.deepEqual(cellsOf(table, 'wait'), [7, 15, 10, 38]);
  const { code, count, column } = table.notes.at(-1);
  assert.deepEqual([code, count, column], ['undefined-values', 2, 'root']);
});

test('a category is copied, dates as text are ordered, and TRUE is 1', () => {
  const copies = addColumns(data, { same: 'g', moved: "C(g, ref = 'b')" });
  assert.deepEqual([cellsOf(copies, 'same'), cellsOf(copies, 'moved')], [data.g, data.g]);
  const rows = {
    day: ['2020-03-01', '2019-12-31', null, '2020-01-01'],
    ok: [true, true, true, false],
  };
  assert.deepEqual(cellsOf(filter(rows, "day >= '2020-01-01' & ok == TRUE"), 'day'), [
    '2020-03-01',
  ]);
  assert.throws(() => filter(data, 'g == TRUE'), { id: 'formula-syntax.bare-level' });
  assert.throws(() => fit(data, 'y ~ ifelse(u > 0, u, NA)'), { id: 'not-finite.missing' });
});

test('a model computes its added columns for rows that lack them', () => {
  const table = addColumns(readCsv(FILE), {
    twice: '2 * dose',
    his: "ifelse(sex == 'Male', twice, 0)",
  });
  const model = loadModel(JSON.stringify(fit(table, 'y ~ his')));
  const expected = [model.predict({ his: 2.468 }), model.predict({ his: 0 })];
  const other = readCsv('sex;dose\nmale;1,234\nother;7\n', { like: model });
  assert.deepEqual([...model.predict(other)], expected);
  assert.equal(model.predict({ sex: 'Male', dose: 1.234 }), expected[0]);
  assert.doesNotMatch(JSON.stringify(model), /Female/);
  assert.throws(() => model.predict({ sex: 'Male' }), { code: 'unknown-column', column: 'dose' });
});
