// The engine's task for the generator.
import { quoteName } from '../../core/index.js';
import { parseFormula, simulateSteps } from '../../core/stepwise.js';

const PIECE_ROWS = 5000;

/**
 * Made-up rows as CSV, with every digit, so that they are read back as `simulate` gives them.
 * @param {import('../work/work.js').Work} _work
 * @param {{ curve: string } & import('../../core/simulate.js').SimulateOptions} recipe
 */
export function* makeUpData(_work, { curve, ...options }) {
  // Text with no ~ or = is the right side alone.
  const { response, right } = parseFormula(curve, []);
  const sides =
    right.kind === 'missing'
      ? ['y', curve]
      : [curve.slice(0, response.end), curve.slice(right.start)];
  const truth = sides.map((side) => side.trim()).join(' ~ ');
  const { rowCount, columns } = yield* simulateSteps(truth, options);
  const [x, y] = columns;
  const pieces = [`x,"${y.name.replaceAll('"', '""')}"\n`];
  for (let start = 0; start < rowCount; start += PIECE_ROWS) {
    const values = x.values.subarray(start, start + PIECE_ROWS);
    pieces.push(Array.from(values, (value, i) => `${value},${y.values[start + i]}\n`).join(''));
    yield start / rowCount;
  }
  const content = rowCount > PIECE_ROWS ? new Blob(pieces) : pieces.join('');
  return { content, truth, response: y.name, line: `${quoteName(y.name)} ~ x` };
}
