// Every task that the engine runs. A task is `function* (work, args)`, and returns plain data.

export * from './code/scripts.js';
export * from './compare/comparison.js';
export * from './descent/frame.js';
export { readScaledCells } from './descent/scaled-columns.js';
export * from './diagnostics/residuals.js';
export * from './export/predictions.js';
export * from './export/saved-model.js';
export { plotFit, plotPoints } from './fit/curve.js';
export { plotEffects } from './fit/effects.js';
export * from './fit/guess.js';
export * from './fit/parameters.js';
export { plotPlane } from './fit/plane.js';
export { plotActual } from './fit/points.js';
export { predictOne } from './fit/predict.js';
export * from './fit/results.js';
export * from './fit/space.js';
export * from './model/facts.js';
export { describeFormula, reviseFormula } from './model/revise.js';
export { mendFormula, renameInFormula, staysCurve } from './model/rewrite.js';
export * from './open/open.js';
export * from './open/reread.js';
export * from './open/shared-table.js';
export { respell } from './open/version-1.js';
export * from './table/facts.js';
export * from './table/generate.js';
