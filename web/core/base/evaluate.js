// The value of an expression in each row.
import { Job } from '../../glue/bridge.js';
import { allocateDoubles, LeastwiseError, noteOf } from '../../glue/errors.js';
import { startExpression } from '../../glue/formula.js';
import { feedRows } from '../../glue/steps.js';
import { openData } from './data.js';
import { explainingAmbiguity, inputValues, schemaFor } from './formula.js';

/** @import { Source } from './data.js' */
/** @import { Data, Note } from './types.js' */
/** @import { Steps } from '../../glue/steps.js' */

const LEVELS_NAMED = 8;

/**
 * @param {Source} source
 * @param {unknown} expression
 * @param {import('../../glue/formula.js').Use} use
 * @returns {Steps<{ values: Float64Array, texts?: string[], inputs: number[], report: any, notes: Note[] }>}
 */
export function* evaluationSteps(source, expression, use) {
  if (typeof expression !== 'string') throw new LeastwiseError('formula-syntax.not-expression');
  const { rowCount } = source;
  const job = new Job();
  try {
    const started = explainingAmbiguity(source, () =>
      startExpression(job, expression, schemaFor(source, expression), rowCount, use),
    );
    const { inputs, texts, unknownLevels } = started;
    const values = allocateDoubles(rowCount);
    const report = yield* feedRows(job, started, inputValues(source, inputs), rowCount, [values]);
    const notes = unknownLevels.map(({ column: index, level }) => {
      const { name: column, levels = [] } = source.column(index);
      const named = { levels: levels.slice(0, LEVELS_NAMED), more: levels.length > LEVELS_NAMED };
      return noteOf('unknown-level', { column, level, ...named }, { column });
    });
    return { values, texts, inputs, report, notes };
  } catch (error) {
    if (!(error instanceof LeastwiseError) || !error.choices || use === 'number') throw error;
    // The core's choices offer to fit.
    const choices = error.choices.map(({ label, ...choice }) => ({
      ...choice,
      id: choice.id === 'choice.formula' ? 'choice.expression' : choice.id,
    }));
    throw new LeastwiseError(error.id, error.values, { ...error, choices });
  } finally {
    job.free();
  }
}

/**
 * The value in each row, or NaN where it is missing or not defined.
 * @param {Source} source
 * @param {string} expression Such as `'log(y)'`.
 * @returns {Steps<Float64Array>}
 */
export function* valueSteps(source, expression) {
  return (yield* evaluationSteps(source, expression, 'number')).values;
}

/** @type {(data: Data, expression: string) => Steps<Float64Array>} */
export const expressionSteps = (data, expression) => valueSteps(openData(data), expression);
