// The engine's task for the generator.
import { simulateSteps } from '../../core/stepwise.js';

const PIECE_ROWS = 5000;

/**
 * Made-up rows as CSV, with every digit, so that they are read back as `simulate` gives them.
 * @param {import('../work/work.js').Work} _work
 * @param {{ curve: string } & import('../../core/simulate.js').SimulateOptions} recipe
 */
export function* makeUpData(_work, { curve, ...options }) {
  const truth = curve.includes('~') ? curve : `y ~ ${curve.replace(/^\s*y\s*=/, '').trim()}`;
  const { rowCount, columns } = yield* simulateSteps(truth, options);
  const [x, y] = columns;
  const pieces = [`x,"${y.name.replaceAll('"', '""')}"\n`];
  for (let start = 0; start < rowCount; start += PIECE_ROWS) {
    const values = x.values.subarray(start, start + PIECE_ROWS);
    pieces.push(Array.from(values, (value, i) => `${value},${y.values[start + i]}\n`).join(''));
    yield start / rowCount;
  }
  const content = rowCount > PIECE_ROWS ? new Blob(pieces) : pieces.join('');
  return { content, truth, response: y.name };
}
