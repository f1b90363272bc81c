// What describes a kind of model. Everything outside the kind's own C folder and its description
// asks this, and never which kind a model is.

/**
 * @typedef {object} Abilities
 * @property {boolean} inference It has standard errors, intervals and leverage.
 * @property {boolean} overallTest It contains the constant model, so F and adjusted R² apply.
 * @property {boolean} penalties It takes `ridge` and `lasso`.
 * @property {boolean} start It takes starting values, which the user may also set by hand, and
 *   `fixed` and `bounds`.
 * @property {boolean} descent Gradient descent can find its coefficients.
 * @property {boolean} normalEquations Its coefficients solve (DᵀD)·w = Dᵀy.
 * @property {boolean} predictionIntervals It can say where a new row will lie, not only its mean.
 * @property {boolean} classify It gives the probability of yes: so a threshold, `confusion` and `roc`.
 */

/** @typedef {'gaussian' | 'binomial' | 'poisson'} Family
 */

/**
 * Plain data, so that it reaches the views.
 * @typedef {object} Kind
 * @property {string} name As in its C folder. For the ids of messages, and never to be compared.
 * @property {Family} family The option that asks for it.
 * @property {'identity' | 'logit' | 'log'} link The function of the mean that the terms add up to.
 * @property {'terms' | 'expression'} formula The right side lists terms, each with a coefficient;
 *   or it is arithmetic, whose unknown names are parameters.
 * @property {readonly string[]} options Those of its fit, beside `weights`.
 * @property {boolean} [counts] Its response is a whole number from 0.
 * @property {Abilities} can
 * @property {{ statistic: string, exact: boolean }} errors Which field of a row of the coefficient
 *   table tests it, and whether errors and intervals are exact or only approximate.
 * @property {string} loss The metric that the fit minimises.
 * @property {readonly string[]} metrics Those worth showing, in the order of the page.
 * @property {{ points: number, flat: boolean }} drawing How many points trace it across a chart,
 *   and whether a model with one coefficient for each predictor is a plane.
 */

/**
 * A kind, narrowed to one model of it.
 * @typedef {Kind & { penalised: boolean }} ModelKind
 */

/**
 * @typedef {{ kind: 'least-squares' }
 *   | { kind: 'curve', convergence?: Convergence, fixed?: Record<string, number>,
 *       bounds?: Record<string, [number | null, number | null]> }
 *   | { kind: 'likelihood', family: Family, iterations: number }
 *   | { kind: 'penalised', family?: Family, ridge: number, lasso: number }
 *   | { kind: 'descent', family?: Family, converged: boolean }} Method How a model was fitted.
 */

/**
 * Why a curve's fit stopped: a further step would gain nothing ('minimum'), or nothing that the
 * arithmetic can resolve ('rounding'). `evaluations` of the curve were made in its last run, after a
 * search from `starts` starting points.
 * @typedef {{ reason: 'minimum' | 'rounding', evaluations: number, starts: number }} Convergence
 */

/**
 * How the core fits a kind.
 * @typedef {object} Fitting
 * @property {readonly string[]} methods The `method.kind` of each model that it can make.
 * @property {(options: any, parameters: string[]) => (number | null)[]} settings Checks its options,
 *   and gives them as its `fit` in C takes them.
 * @property {(options: any, report: any) => Method} method
 * @property {(model: { method: Method, terms: string[], coefficients: (number | null)[] }) =>
 *   import('../base/types.js').Note[]} [notes] On the coefficients that the fit ends with.
 * @property {(model: { method: Method, terms: string[], predictors: { name: string }[],
 *   response: { text: string, levels?: string[] } }) =>
 *   import('../../messages/language.js').Message[]} summary The lines under the formula in `summary()`.
 */

/** @typedef {Kind & { fitting: Fitting }} KindDescription */

export {};
