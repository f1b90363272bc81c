// The engine's tasks that build a filter from picked levels and ranges. A filter is clauses joined
// by &, and those that are about one column alone are that column's to replace.
import { quoteName } from '../../core/index.js';
import {
  asCategory,
  columnsIn,
  expressionText,
  parseExpression,
  printCells,
} from '../../core/stepwise.js';
import { rowsMeeting } from '../work/shaped.js';

/** @import { Column } from '../../core/index.js' */
/** @import { Tree } from '../../core/base/formula-parts.js' */
/** @import { Work } from '../work/work.js' */

/** @typedef {{ from?: number, to?: number }} Bounds */

/** More levels than these are not listed, and a number with more than a few values has a range. */
const MOST_LEVELS = 100;
/** A range of dates that is longer than this many days is cut at whole days. */
const DAYS_TO_ROUND = 10;

/**
 * The column before it was made a category, and the filter's clauses on it and on others.
 * @param {Work} work
 * @param {string} name
 */
function* clausesOn(work, name) {
  const { columns } = (yield* work.extended()).table;
  const text = work.shaping.filter ?? '';
  const tree = parseExpression(
    text,
    columns.map((column) => column.name),
  );
  const clauses = !text ? [] : tree.kind === 'and' ? (tree.parts ?? []) : [tree];
  /** @param {Tree} clause */
  const isOwn = (clause) => columnsIn(clause).length === 1 && columnsIn(clause)[0] === name;
  /** @param {Tree} clause */
  const written = ({ kind, start, end }) =>
    kind === 'or' ? `(${text.slice(start, end)})` : text.slice(start, end);
  return {
    column: columns.find((column) => column.name === name),
    own: clauses.filter(isOwn),
    ownText: clauses.filter(isOwn).map(written).join(' & '),
    others: clauses.filter((clause) => !isOwn(clause)).map(written),
  };
}

/**
 * The values that can be picked, with the text of each. Nothing if it has a range instead.
 * @param {Work} work
 * @param {Column} column
 */
function* pickable(work, column) {
  if (column.levels) return column.levels.map((level, value) => ({ level, value }));
  if (column.type === 'date') return undefined;
  const shown = (yield* work.table()).columns.find(({ name }) => name === column.name);
  const few = !shown?.levels && (yield* work.summary(column)).distinct?.length === 2;
  const levels = few ? asCategory(column).levels : shown?.levels;
  return levels?.map((level) => ({ level, value: Number(level) }));
}

/** @type {(side: Tree) => number | undefined} */
const numberOf = ({ kind, value, parts = [] }) =>
  kind === 'negate' && parts[0].value !== undefined ? -parts[0].value : value;

/**
 * @param {Tree[]} clauses
 * @returns {Bounds}
 */
function boundsIn(clauses) {
  const pairs = clauses.flatMap(({ kind, parts = [] }) =>
    kind === 'comparison' ? parts.slice(1).map((right, i) => [parts[i], right]) : [],
  );
  const bounds = pairs.flatMap(([left, right]) => {
    const value = numberOf(left) ?? numberOf(right);
    const isPlain = left.kind === 'column' || right.kind === 'column';
    if (value === undefined || !isPlain || !/^[<>]/.test(right.relation ?? '')) return [];
    return [[right.relation?.startsWith('<') === (left.kind === 'column') ? 'to' : 'from', value]];
  });
  return Object.fromEntries(bounds);
}

/**
 * What the filter asks of one column: which `levels` it keeps, or its `bounds`.
 * @param {Work} work
 * @param {string} name
 */
export function* describeClauses(work, name) {
  const { column, own, ownText } = yield* clausesOn(work, name);
  if (!column) return { name };
  const choices = yield* pickable(work, column);
  if (!choices) return { name, bounds: boundsIn(own) };
  if (choices.length > MOST_LEVELS) return { name, tooMany: true };
  const values = Float64Array.from(choices, ({ value }) => value);
  const each = { rowCount: values.length, columns: [{ ...column, values }], notes: [] };
  const marks = ownText ? (yield* rowsMeeting(each, ownText)).marks : undefined;
  return { name, levels: choices.map(({ level }, i) => ({ level, kept: marks?.[i] !== 0 })) };
}

/** @param {string} text */
const inQuotes = (text) => expressionText({ kind: 'text', text });

/**
 * Names whichever are fewer: the levels that are kept, or the others.
 * @param {Column} column
 * @param {string[]} all
 * @param {string[]} kept
 */
function levelClauses({ name, levels }, all, kept) {
  /** @type {(relation: string) => (level: string) => string} */
  const test = (relation) => (level) =>
    `${quoteName(name)} ${relation} ${levels ? inQuotes(level) : level}`;
  const dropped = all.filter((level) => !kept.includes(level));
  if (dropped.length < kept.length || kept.length === 0) return dropped.map(test('!='));
  const either = kept.map(test('==')).join(' | ');
  return [kept.length > 1 ? `(${either})` : either];
}

/**
 * @param {Column} column
 * @param {Bounds} bounds
 * @param {boolean} [dragged] so that its ends need not be exact
 */
function rangeClauses(column, { from, to }, dragged) {
  const isDate = column.type === 'date' && !column.clock;
  const whole = dragged && isDate && Number(to) - Number(from) > DAYS_TO_ROUND;
  /** @param {number} value */
  const written = (value) =>
    isDate
      ? inQuotes(printCells([whole ? Math.round(value) : value], { type: 'date' })[0])
      : String(value);
  const name = quoteName(column.name);
  return [
    ...(from === undefined ? [] : [`${name} >= ${written(from)}`]),
    ...(to === undefined ? [] : [`${name} <= ${written(to)}`]),
  ];
}

/**
 * The filter, once it keeps or drops a level of this column, or has these bounds on it. Null takes
 * a bound away, and one that is not given stays.
 * @param {Work} work
 * @param {{ name: string, level?: string, keep?: boolean, dragged?: boolean,
 *   bounds?: { from?: number | null, to?: number | null } }} wanted
 */
export function* reviseFilter(work, { name, level, keep, bounds, dragged }) {
  const { column, others, own: clauses } = yield* clausesOn(work, name);
  if (!column) return work.shaping.filter ?? '';
  const { levels = [] } = yield* describeClauses(work, name);
  const kept = levels.filter((one) => (one.level === level ? keep : one.kept));
  const { from, to } = { ...boundsIn(clauses), ...bounds };
  const own = bounds
    ? rangeClauses(column, { from: from ?? undefined, to: to ?? undefined }, dragged)
    : levelClauses(
        column,
        levels.map((one) => one.level),
        kept.map((one) => one.level),
      );
  return [...others, ...own].join(' & ');
}
