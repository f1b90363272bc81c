// Each coefficient in a sentence. Every sentence is about the prediction, so none claims a cause.
import { formatNumber } from '../../../charts/format.js';
import { listed } from '../../../core/model/notes.js';
import { columnsIn } from '../../model/formula.js';

/** @import { FitFacts } from '../../../engine/model/facts.js' */

/**
 * @param {Pick<FitFacts, 'terms' | 'coefficients' | 'variables' | 'parts' | 'predictors' | 'response'>} fit
 * @param {number} term
 */
export function readCoefficient(
  { terms, coefficients, variables, parts, predictors, response },
  term,
) {
  const value = coefficients[term];
  if (value === null) return 'Other terms already determine it.';
  const y = `the predicted ${response.text}`;
  const [amount, size] = [value, Math.abs(value)].map((number) => formatNumber(number));
  const literal = `The prediction adds ${amount} × ${terms[term]}; it shares a column with another term, so read them together.`;
  const own = parts[term].map(({ variable }) => variable);
  const names = predictors.map(({ name }) => name);
  /** @param {number} v */
  const columnsOf = (v) => {
    const { label } = variables[v];
    return names.includes(label) ? [label] : columnsIn(label, names);
  };
  /** @param {typeof parts} some */
  const variablesIn = (some) => [...new Set(some.flat().map(({ variable }) => variable))];
  const used = variablesIn(parts);
  /** @param {number} v cannot move while the other variables stand still */
  const isTied = (v) =>
    used.some((w) => w !== v && columnsOf(w).some((name) => columnsOf(v).includes(name)));
  /** @param {number} v a category's level that is in no term, against which the others count */
  const baseOf = (v) =>
    variables[v].levels?.find(
      (_, code) => !parts.flat().some(({ variable, level }) => variable === v && level === code),
    );
  /** @param {number[]} held where all their terms are 0; nothing if there is no such place */
  const where = (held) => {
    if (held.some((v) => isTied(v) || (variables[v].levels && baseOf(v) === undefined))) return;
    const places = held.map((v) => `${variables[v].label} is ${baseOf(v) ?? 0}`);
    if (places.length > 5)
      return ' where the other numbers are 0 and categories at their first level';
    return places.length ? ` where ${listed(places)}` : '';
  };

  if (own.length === 0) {
    const place = where(used);
    const outside = predictors.some(
      ({ name, min = 0, max = 0, values }) =>
        !values && (min > 0 || max < 0) && used.some((v) => variables[v].label === name),
    );
    if (place === undefined) return `Every prediction starts from ${amount}.`;
    return `The predicted ${response.text} is ${amount}${place}${outside ? ', which is outside the data' : ''}.`;
  }
  if (own.some(isTied) || parts[term].some(({ power }) => power > 1)) {
    const alone = parts.filter((other) => other.some(({ variable }) => own.includes(variable)));
    return alone.length > 1 || own.some(isTied)
      ? literal
      : `The prediction adds ${amount} × ${terms[term]}.`;
  }
  const [{ variable, level }] = parts[term];
  const { label, levels } = variables[variable];
  const sharing = parts.filter((other) => other.some((part) => part.variable === variable));
  const partners = variablesIn(sharing).filter((v) => v !== variable);
  const curved = sharing.flat().some((part) => part.variable === variable && part.power > 1);
  const change = `${size} ${value < 0 ? 'lower' : 'higher'}`;

  if (own.length > 1) {
    // x:g beside x, and nothing more of x: the difference between two straight lines' slopes.
    const group = parts[term].find((part) => variables[part.variable].levels);
    const x = own.find((v) => !variables[v].levels);
    const ofX = parts.filter((other) => other.some((part) => part.variable === x));
    const simple = variablesIn(ofX).length === 2 && ofX.flat().every(({ power }) => power <= 1);
    if (!group || x === undefined || !simple) return literal;
    const [slope, base] = [`The slope along ${variables[x].label} is`, baseOf(group.variable)];
    const { label, levels = [] } = variables[group.variable];
    const place = `where ${label} is ${levels[group.level]}`;
    if (ofX.every((other) => other.length > 1)) return `${slope} ${amount} ${place}.`;
    return base === undefined ? literal : `${slope} ${change} ${place} than where it is ${base}.`;
  }
  if (levels && baseOf(variable) === undefined) {
    const place = where(used.filter((v) => v !== variable));
    if (place === undefined || parts.some((other) => other.length === 0)) return literal;
    return `For ${label} = ${levels[level]}, ${y} is ${amount}${place}.`;
  }
  const place = where(curved ? [variable, ...partners] : partners);
  if (place === undefined) return literal;
  if (curved) return `The slope along ${label} is ${amount}${place}.`;
  const rest = used.length > partners.length + 1 ? ', all else the same' : '';
  const factor =
    [`log(${response.column})`, `ln(${response.column})`].includes(
      response.text.replaceAll('`', ''),
    ) && Math.abs(value) < 50
      ? ` That multiplies ${response.column} by ${formatNumber(Math.exp(value), 6)}.`
      : '';
  const step = levels
    ? `For ${label} = ${levels[level]} in place of ${baseOf(variable)}`
    : `For each 1 more of ${label}`;
  return `${step}, ${y} is ${change}${place}${rest}.${factor}`;
}
