// A curve for each group of rows. It is one model, whose formula chooses among copies of the curve:
//
//   y ~ ifelse(g == 'A', a_A * exp(k_A * x), ifelse(g == 'B', a_B * exp(k_B * x), NA))
//
// Each group is searched alone, which is far surer than a search of them all together. The joint fit
// starts from those answers, and pools their scatter as a linear model with * g does.
import { LeastwiseError, noteOf } from '../../glue/errors.js';
import { WEIGHTING } from '../../glue/model.js';
import { findColumn, openData, refuseAmbiguous } from '../base/data.js';
import { checkFormula, quoteName } from '../base/formula.js';
import { namesIn, nodesIn, parseFormula } from '../base/formula-parts.js';
import { badOption } from '../base/options.js';
import { openWeights } from '../base/weights.js';

/** @import { Steps } from '../../glue/steps.js' */
/** @import { Column, Data } from '../base/types.js' */
/** @import { ModelRecord } from './record.js' */

/** @typedef {{ code: number, label: string, literal: string }} Group */
/** @typedef {(formula: string, options: any) => Steps<{ record: ModelRecord }>} Fit */

const MOST_PARAMETERS = 32; // LW_MAX_PARAMETERS
const BY_PARAMETER = ['start', 'fixed', 'bounds'];
const OF_ONE_GROUP = ['not-converged', 'indistinguishable-parameters', 'too-few-rows'];

/**
 * @param {Column} column
 * @param {(row: number) => boolean} counts
 * @returns {Group[]} no more than are needed to see that there are too many
 */
function groupsOf({ values, levels }, counts) {
  const codes = new Set();
  for (let row = 0; row < values.length && codes.size <= MOST_PARAMETERS; row++) {
    if (Number.isFinite(values[row]) && counts(row)) codes.add(values[row]);
  }
  return [...codes]
    .sort((a, b) => a - b)
    .map((code) => {
      const label = levels?.[code] ?? String(code);
      return { code, label, literal: levels ? `'${label.replaceAll("'", "''")}'` : label };
    });
}

/**
 * What follows a parameter's name in each group: its label, or else its number.
 * @param {Group[]} groups
 * @param {string[]} parameters
 * @param {readonly string[]} columns
 */
function suffixesOf(groups, parameters, columns) {
  /** @param {string[]} suffixes */
  const areFree = (suffixes) => {
    const names = suffixes.flatMap((suffix) => parameters.map((name) => name + suffix));
    return new Set([...names, ...columns]).size === names.length + new Set(columns).size;
  };
  let suffixes = groups.map(({ label }) => `_${label.replace(/[^A-Za-z\d]+/g, '_')}`);
  if (!groups.every(({ label }) => /^[ -~]{1,20}$/.test(label) && label[0] !== '-')) suffixes = [];
  for (let mark = '_'; suffixes.length === 0 || !areFree(suffixes); mark += '_')
    suffixes = groups.map((_, index) => `${mark}${index + 1}`);
  return suffixes;
}

/**
 * Of `start`, `fixed` or `bounds`, what holds in one group, where a_A counts for more than a.
 * @param {any} given
 * @param {string[]} parameters
 * @param {string} suffix
 */
const inGroup = (given = {}, parameters, suffix) =>
  parameters.flatMap((name) => {
    const key = [name + suffix, name].find((key) => Object.hasOwn(given, key));
    return key === undefined ? [] : [/** @type {const} */ ([name, given[key]])];
  });

/**
 * @param {Record<string, any>} options
 * @param {string[]} parameters
 * @param {string[]} suffixes
 */
function checkNames(options, parameters, suffixes) {
  const known = ['', ...suffixes].flatMap((suffix) => parameters.map((name) => name + suffix));
  for (const option of BY_PARAMETER) {
    const { [option]: given = {} } = options;
    if (Object(given) !== given || Array.isArray(given))
      throw badOption(option, option === 'bounds' ? 'expected.bounds' : 'expected.start', given);
    const name = Object.keys(given).find((key) => !known.includes(key));
    if (name) throw new LeastwiseError('bad-option.start', { option, name, parameters: known });
  }
}

/**
 * @param {Fit} fit
 * @param {string} formula
 * @param {object} options
 * @param {{ column: string, level: string }} group
 * @returns {Steps<ModelRecord | undefined>} nothing if none of its rows is complete
 */
function* fitAlone(fit, formula, options, group) {
  try {
    return (yield* fit(formula, options)).record;
  } catch (error) {
    if (!(error instanceof LeastwiseError)) throw error;
    const { id, values, code } = error;
    if (code === 'no-rows') return undefined;
    if (!OF_ONE_GROUP.includes(code)) throw error;
    throw Object.assign(new LeastwiseError('in-group', { ...group, cause: { id, values } }), {
      code,
    });
  }
}

/**
 * @param {string} formula
 * @param {import('../base/formula-parts.js').Tree} right
 * @param {string} suffix
 */
function copyOfCurve(formula, right, suffix) {
  let [text, done] = ['', right.start];
  for (const { kind, end } of nodesIn(right)) {
    if (kind !== 'parameter') continue;
    text += formula.slice(done, end) + suffix;
    done = end;
  }
  return text + formula.slice(done, right.end);
}

/**
 * @param {Fit} fit a curve on this data
 * @param {Data} data
 * @param {string} formula
 * @param {import('./fit.js').CurveOptions & Record<string, any>} options
 * @returns {Steps<ModelRecord>}
 */
export function* fitGroups(fit, data, formula, { by, weights, ...given }) {
  if (typeof by !== 'string') throw badOption('by', 'expected.text', by);
  const source = openData(data);
  const column = findColumn(source, by);
  refuseAmbiguous(source, column.name);
  const { right } = parseFormula(checkFormula(formula), source.names, { curve: true });
  const parameters = namesIn(right, 'parameter');
  const { weighting, columns } = openWeights(source, weights, { takesX: true });
  const [areSigmas, [own]] = [weighting >= WEIGHTING.sigmas, columns];
  const none = areSigmas ? Infinity : 0;
  const groups = groupsOf(column, (row) => own?.[row] !== none);
  if (groups.length * parameters.length > MOST_PARAMETERS) {
    const most = Math.floor(MOST_PARAMETERS / parameters.length);
    throw new LeastwiseError('limit.groups', {
      column: column.name,
      most,
      count: parameters.length,
    });
  }
  const suffixes = suffixesOf(groups, parameters, source.names);
  checkNames(given, parameters, suffixes);

  /** @type {Record<string, any>} */
  const joint = { weights, start: {}, fixed: {}, bounds: {} };
  const [fitted, branches, notes] = /** @type {[number[], string[], any[]]} */ ([[], [], []]);
  for (const [index, { code, label, literal }] of groups.entries()) {
    const suffix = suffixes[index];
    const rows = column.values.map((value, row) => (value === code ? (own?.[row] ?? 1) : none));
    /** @type {Record<string, any>} */
    const options = { weights: areSigmas ? { sigma: rows } : rows };
    for (const option of BY_PARAMETER)
      options[option] = Object.fromEntries(inGroup(given[option], parameters, suffix));
    const group = { column: column.name, level: label };
    const alone = yield* fitAlone(fit, formula, options, group);
    if (!alone) continue;
    const { terms, coefficients } = alone.description;
    options.start = Object.fromEntries(terms.map((name, j) => [name, coefficients[j]]));
    for (const option of BY_PARAMETER) {
      for (const [name, value] of Object.entries(options[option]))
        joint[option][name + suffix] = value;
    }
    for (const { code, id, values } of alone.notes.filter(({ code }) => code === 'another-minimum'))
      notes.push({ ...noteOf('in-group', { ...group, cause: { id: String(id), values } }), code });
    fitted.push(code);
    const test = `${quoteName(column.name)} == ${literal}`;
    branches.push(`ifelse(${test}, ${copyOfCurve(formula, right, suffix)}, `);
  }
  if (fitted.length === 0) throw new LeastwiseError('no-rows.groups', { column: column.name });
  const choice = `${branches.join('')}NA${')'.repeat(branches.length)}`;
  const { record } = yield* fit(formula.slice(0, right.start) + choice, joint);
  const variable = record.columns.find(({ name }) => name === column.name);
  if (variable && !column.levels) variable.values = fitted;
  record.notes.push(...notes);
  return record;
}
