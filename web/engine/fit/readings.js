// Each coefficient in a sentence. Every sentence is about the prediction, so none claims a cause.
import { kindOf, structureOf } from '../../core/stepwise.js';
import { classNames } from '../model/classes.js';
import { shapeOf } from '../model/shape.js';

/** @import { Message } from '../../messages/language.js' */
/** @import { Model } from '../../core/index.js' */

/** @typedef {ReturnType<typeof structureOf>['parts'][number]} Term Its factors. */

const MOST_PLACES = 5;
/** Past this, e to the coefficient is no factor that anyone could picture. */
const LARGEST_LOG_FACTOR = 50;

/** @type {Record<string, string>} What follows a sentence about the log-odds or the log of a mean. */
const RATIO_READINGS = {
  'reading.intercept': 'ratio.reading.start',
  'reading.level': 'ratio.reading.start',
  'reading.step': 'ratio.reading.step',
  'reading.level-step': 'ratio.reading.step',
  'reading.group-slope': 'ratio.reading.step',
  'reading.slope-difference': 'ratio.reading.difference',
};

/** @param {Term[]} terms */
const variablesIn = (terms) => [...new Set(terms.flat().map(({ variable }) => variable))];

class Reader {
  /**
   * @param {Model} model
   * @param {string[][]} columns that each variable mentions
   */
  constructor(model, columns) {
    const { variables, parts } = structureOf(model);
    this.model = model;
    this.columns = columns;
    this.variables = variables;
    this.terms = parts;
    this.used = variablesIn(parts);
  }

  /** @param {number} v */
  termsWith(v) {
    return this.terms.filter((term) => term.some(({ variable }) => variable === v));
  }

  /**
   * Whether it cannot move while the other variables stand still, as x beside log(x).
   * @param {number} v
   */
  isTied(v) {
    const shared = (/** @type {string} */ name) => this.columns[v].includes(name);
    return this.used.some((other) => other !== v && this.columns[other].some(shared));
  }

  /**
   * A category's level that is in no term, against which the others count.
   * @param {number} v
   */
  baseOf(v) {
    const factors = this.terms.flat().filter(({ variable }) => variable === v);
    return this.variables[v].levels?.find(
      (_, code) => !factors.some(({ level }) => level === code),
    );
  }

  /**
   * Where all the terms of these variables are 0; nothing if there is no such place.
   * @param {number[]} held
   */
  where(held) {
    const hasNoZero = (/** @type {number} */ v) =>
      this.isTied(v) || (this.variables[v].levels && this.baseOf(v) === undefined);
    if (held.some(hasNoZero)) return undefined;
    const places = held.map((v) => ({
      id: 'reading.place',
      values: { name: this.variables[v].label, value: this.baseOf(v) ?? '0' },
    }));
    const place = places.length > MOST_PLACES ? { id: 'reading.place-of-many' } : places;
    return { placed: places.length > 0, place };
  }

  /** @returns {Message} */
  intercept() {
    const where = this.where(this.used);
    if (!where) return { id: 'reading.constant' };
    const labels = this.used.map((v) => this.variables[v].label);
    const outside = this.model.predictors.some(
      ({ name, min = 0, max = 0, values }) =>
        !values && (min > 0 || max < 0) && labels.includes(name),
    );
    return { id: 'reading.intercept', values: { ...where, outside } };
  }

  /**
   * x:g beside x, and nothing more of x, is the difference between two straight lines' slopes.
   * @param {Term} term
   * @returns {Message | undefined}
   */
  interaction(term) {
    const category = term.find(({ variable }) => this.variables[variable].levels);
    const x = term.find(({ variable }) => !this.variables[variable].levels)?.variable;
    if (!category || x === undefined) return undefined;
    const ofX = this.termsWith(x);
    if (variablesIn(ofX).length > 2 || ofX.flat().some(({ power }) => power > 1)) return undefined;
    const { label: name, levels = [] } = this.variables[category.variable];
    const base = this.baseOf(category.variable);
    const values = { x: this.variables[x].label, name, level: levels[category.level], base };
    if (ofX.every(({ length }) => length > 1)) return { id: 'reading.group-slope', values };
    return base === undefined ? undefined : { id: 'reading.slope-difference', values };
  }

  /**
   * @param {Term[number]} factor the only one of its term
   * @returns {Message | undefined}
   */
  single({ variable: v, level: code }) {
    const { label: name, levels } = this.variables[v];
    const [level, base] = [levels?.[code], this.baseOf(v)];
    if (levels && base === undefined) {
      const where = this.where(this.used.filter((other) => other !== v));
      const hasIntercept = this.terms.some(({ length }) => length === 0);
      if (!where || hasIntercept) return undefined;
      return { id: 'reading.level', values: { ...where, name, level } };
    }
    const sharing = this.termsWith(v);
    const partners = variablesIn(sharing).filter((other) => other !== v);
    const curved = sharing.flat().some(({ variable, power }) => variable === v && power > 1);
    const where = this.where(curved ? [v, ...partners] : partners);
    if (!where) return undefined;
    if (curved) return { id: 'reading.slope', values: { ...where, name } };
    const others = this.used.length > partners.length + 1;
    const values = { ...where, name, level, base, others };
    return { id: levels ? 'reading.level-step' : 'reading.step', values };
  }

  /**
   * @param {Term} term
   * @returns {Message | undefined} nothing if it has no meaning apart from the other terms
   */
  read(term) {
    if (term.length === 0) return this.intercept();
    const own = variablesIn([term]);
    if (own.some((v) => this.isTied(v))) return undefined;
    if (term.some(({ power }) => power > 1)) {
      const alone = own.every((v) => this.termsWith(v).length === 1);
      return alone ? { id: 'reading.product' } : undefined;
    }
    return term.length > 1 ? this.interaction(term) : this.single(term[0]);
  }
}

/**
 * The sentences for each of the first terms. Their values that are numbers are yet to be rounded.
 * @param {import('../work/work.js').Work} work
 * @param {number} count
 * @returns {import('../work/work.js').TaskSteps<{ term: string, sentences: Message[], hasRatio?: boolean }[]>}
 */
export function* readCoefficients(work, count) {
  const model = yield* work.model();
  const terms = model.terms.slice(0, count);
  const { preset, variables } = yield* shapeOf(work);
  if (kindOf(model).formula === 'expression') {
    const meanings = preset?.meanings;
    // In a curve for each group, k_A means what k does.
    const meaningOf = (/** @type {string} */ term) => meanings?.[term.split('_')[0]] ?? [];
    return meanings ? terms.map((term) => ({ term, sentences: [meaningOf(term)].flat() })) : [];
  }
  const reader = new Reader(
    model,
    variables.map(({ columns }) => columns),
  );
  const { text, column } = model.response;
  const { link, can } = kindOf(model);
  const name = can.classify ? classNames(model.response)[1] : text;
  const response = link === 'identity' ? text : { id: 'ratio.response', values: { link, name } };
  const left = model.expressions().response;
  const isLog =
    left.kind === 'call' && ['log', 'ln'].includes(left.name) && left.parts[0].kind === 'column';
  return terms.map((term, j) => {
    const amount = model.coefficients[j];
    if (amount === null) return { term, sentences: [{ id: 'reading.redundant' }] };
    const { id, values } = reader.read(reader.terms[j]) ?? { id: 'reading.shared' };
    const size = Math.abs(amount);
    /** @type {Message[]} */
    const sentences = [
      { id, values: { ...values, term, response, amount, size, lower: amount < 0 } },
    ];
    if (link !== 'identity') {
      const factor = Math.exp(amount);
      const ratio = size < LARGEST_LOG_FACTOR && RATIO_READINGS[id];
      const mean = can.classify ? factor / (1 + factor) : factor;
      if (ratio) sentences.push({ id: ratio, values: { ...values, link, factor, amount: mean } });
      return { term, sentences, hasRatio: Boolean(ratio) && ratio !== 'ratio.reading.start' };
    }
    if (isLog && size < LARGEST_LOG_FACTOR && ['reading.step', 'reading.level-step'].includes(id))
      sentences.push({ id: 'reading.factor', values: { column, factor: Math.exp(amount) } });
    return { term, sentences };
  });
}
