// Least squares in whole numbers, with no rounding until the last step.

/** Doubles as BigInts over a common power of two. */
function toWhole(values) {
  let shift = 0;
  for (const value of values) while (!Number.isInteger(value * 2 ** shift)) shift++;
  return { shift, wholes: values.map((value) => BigInt(value * 2 ** shift)) };
}

function quotient(above, below, shift) {
  const bits = (value) => (value < 0n ? -value : value).toString(2).length;
  const extra = 100 + bits(below) - bits(above);
  return (
    Number((above << BigInt(Math.max(extra, 0))) / (below << BigInt(Math.max(-extra, 0)))) *
    2 ** (shift - extra)
  );
}

/** The normal equations, solved for y and for a column that is 1 in each of `rows` in turn. */
function solved(data, terms, weights, rows = []) {
  const whole = Object.fromEntries(
    Object.entries(data).map(([name, values]) => [name, toWhole(values)]),
  );
  const columns = [...terms, ['y']].map((names) => ({
    shift: names.reduce((sum, name) => sum + whole[name].shift, 0),
    wholes: data.y.map((_, row) =>
      names.reduce((product, name) => product * whole[name].wholes[row], 1n),
    ),
  }));
  for (const row of rows) columns.push({ wholes: data.y.map((_, i) => BigInt(i === row)) });
  const w = toWhole(weights).wholes;
  const dot = (a, b) =>
    a.wholes.reduce((sum, value, row) => sum + w[row] * value * b.wholes[row], 0n);
  let system = terms.map((_, i) => columns.map((column) => dot(columns[i], column)));
  // Bareiss's elimination, carried on above the diagonal too: every division is exact.
  let previous = 1n;
  for (let k = 0; k < terms.length; k++) {
    const pivot = system[k];
    system = system.map((row, i) =>
      i === k ? row : row.map((value, j) => (value * pivot[k] - row[k] * pivot[j]) / previous),
    );
    previous = pivot[k];
  }
  return { system, columns };
}

/** Each term is a list of the columns whose product it is; the intercept's is empty. */
export function exactFit(data, terms, weights = data.y.map(() => 1)) {
  const { system, columns } = solved(data, terms, weights);
  return system.map((row, j) =>
    quotient(row.at(-1), row[j], columns[j].shift - columns.at(-1).shift),
  );
}

/** A row's leverage is its own fitted value, when the response is 1 there and 0 elsewhere. */
export function exactLeverage(data, terms, rows, weights = data.y.map(() => 1)) {
  const { system, columns } = solved(data, terms, weights, rows);
  return rows.map((row, k) => {
    const add = (sum, equation, j) => sum + equation[terms.length + 1 + k] * columns[j].wholes[row];
    return quotient(system.reduce(add, 0n), system[0][0], 0);
  });
}
