// Each should take no longer than the two cubic fits beside it.
import { addColumns, filter, fit } from '../../../web/dist/leastwise.js';
import { filled, uniform } from '../inputs.js';

const ROWS = 1e6;

function table() {
  const random = uniform(14);
  const [x, y, z] = [0, 1, 2].map(() => filled(ROWS, random));
  const sex = filled(ROWS, () => Number(random() < 0.5));
  const columns = [
    ...Object.entries({ x, y, z }).map(([name, values]) => ({ name, type: 'number', values })),
    { name: 'sex', type: 'category', values: sex, levels: ['f', 'm'] },
  ];
  return { x, y, z, sex, data: { rowCount: ROWS, columns, notes: [] } };
}

const on = (name, call, isRight) => ({
  name: `shaping 1,000,000 × 4: ${name}`,
  make() {
    const input = table();
    return { ...input, check: (answer) => isRight(answer, input) };
  },
  leastwise:
    ({ data }) =>
    () =>
      call(data),
});

const filtering = (condition, holds) =>
  on(
    `filter ${condition}`,
    (data) => filter(data, condition),
    ({ columns }, input) => {
      const expected = input.y.filter((_, row) => holds(input, row));
      const { values } = columns[1];
      return values.length === expected.length && values.every((value, i) => value === expected[i]);
    },
  );

const adding = (expression, valueAt) =>
  on(
    `addColumns ${expression}`,
    (data) => addColumns(data, { added: expression }),
    ({ columns: [, , , , { values, levels }] }, input) =>
      values.every((value, row) => (levels?.[value] ?? value) === valueAt(input, row)),
  );

export default [
  on(
    'two cubic fits',
    (data) => ['y', 'z'].map((response) => fit(data, `${response} ~ poly(x, 3)`)),
    (models) => models.every(({ metrics }) => Math.abs(metrics.mse - 1 / 12) < 1e-3),
  ),
  filtering("x < 0.8 & sex == 'f'", ({ x, sex }, row) => x[row] < 0.8 && sex[row] === 0),
  filtering('x > 0.01', ({ x }, row) => x[row] > 0.01),
  adding('x^2 + y / z', ({ x, y, z }, row) => x[row] * x[row] + y[row] / z[row]),
  adding("ifelse(x > 0.5, 'high', 'low')", ({ x }, row) => (x[row] > 0.5 ? 'high' : 'low')),
];
