export { LeastwiseError } from '../glue/errors.js';
export { compare, crossValidate } from './choose/compare.js';
export { penaltyPath } from './choose/penalty-path.js';
export { split } from './choose/split.js';
export { descend } from './descent/descend.js';
export { fit, fitCurve } from './fit.js';
export { quoteName } from './formula.js';
export { loadModel } from './model/model.js';
export { readCsv } from './read/read-csv.js';
export { simulate } from './simulate.js';

/** @typedef {import('./types.js').Table} Table */
/** @typedef {import('./types.js').Column} Column */
/** @typedef {import('./types.js').Data} Data */
/** @typedef {import('./types.js').Note} Note */
/** @typedef {import('./types.js').Metrics} Metrics */
/** @typedef {import('./types.js').ReadOptions} ReadOptions */
/** @typedef {import('./fit.js').FitOptions} FitOptions */
/** @typedef {import('./fit.js').CurveOptions} CurveOptions */
/** @typedef {import('./model/model.js').Model} Model */
/** @typedef {import('./model/inference.js').Inference} Inference */
/** @typedef {import('./model/saved.js').SavedModel} SavedModel */
/** @typedef {import('./descent/run.js').Run} Run */
