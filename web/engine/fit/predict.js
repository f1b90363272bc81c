// A prediction for the inputs that the user types, and the intervals about any prediction.
import { intervalSteps } from '../../core/stepwise.js';
import { attempt } from '../model/facts.js';
import { tableAt, typicalValues } from '../model/rows.js';
import { extrapolations, resolveInputs } from './inputs.js';

/** @import { Model, Table } from '../../core/index.js' */
/** @import { ResultOf, Work } from '../work/work.js' */

/** @typedef {ResultOf<typeof predictOne>} Prediction */
/** @typedef {{ lower: Float64Array, upper: Float64Array }} Band */

/**
 * The 95% intervals at these rows, on the scale of the response's column. With uncertainties there
 * is none for a new row, since its own uncertainty is not known.
 * @param {Model} model
 * @param {Table} rows
 * @param {boolean} [robust]
 */
export function* intervalsAt(model, rows, robust = false) {
  const options = { strict: false, robust };
  const { fit, confidence, prediction } = yield* intervalSteps(model, rows, options);
  /** @param {Band} band */
  function onDataScale(band) {
    if (!model.response.transformed || !model.response.column) return band;
    const [one, middle, other] = [band.lower, fit, band.upper].map((values) =>
      model.backTransform(values),
    );
    // 1/y turns an interval round, and tears one that holds 0.
    /** @param {(a: number, b: number) => number} choose */
    const end = (choose) =>
      middle.map((y, i) =>
        (one[i] - y) * (other[i] - y) <= 0 ? choose(one[i], other[i]) : Number.NaN,
      );
    return { lower: end(Math.min), upper: end(Math.max) };
  }
  return { confidence: onDataScale(confidence), prediction: prediction && onDataScale(prediction) };
}

/**
 * The value that each predictor takes. Once there is something to predict for, and all of it can be
 * read, there is an `answer` too, or the `reason` for none.
 * @param {Work} work
 * @param {{ inputs: readonly unknown[], robust?: boolean }} request `inputs` are pairs of a name
 *   and a text. A predictor that has none takes its typical value.
 */
export function* predictOne(work, request) {
  const model = yield* work.model();
  const { predictors } = model;
  const typical = (yield* typicalValues(work)).map(({ value }) => value);
  const inputs = resolveInputs(predictors, typical, request.inputs);
  // A menu always shows a choice, so menus alone are never waiting for one.
  const allMenus =
    predictors.length > 0 && predictors.every(({ levels, values }) => levels ?? values);
  const isReady =
    (allMenus || inputs.some(({ given }) => given)) && !inputs.some(({ refusal }) => refusal);

  function* answer() {
    const row = tableAt(yield* work.table(), 1, inputs);
    const [value] = model.predict(row);
    const [onDataScale] = model.response.column ? model.backTransform([value]) : [value];
    const { value: intervals } = yield* attempt(intervalsAt(model, row, request.robust));
    const outside = yield* extrapolations(work, inputs);
    return { value, onDataScale, intervals, outside };
  }
  const outcome = isReady ? yield* attempt(answer()) : {};
  // The core's own sentence would speak of a row, and advise leaving it out.
  const { text, value } = outcome.reason?.values ?? {};
  const reason = outcome.reason && {
    id: 'predict.no-value',
    values: { named: Boolean(text), text, value },
  };
  return { inputs, robust: Boolean(request.robust), answer: outcome.value, reason };
}
