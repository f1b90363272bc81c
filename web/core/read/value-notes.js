// Notes on the values of a column. c/table/result.c reports the facts.
import { DATE_ORDERS, markOf } from './options.js';

/** @typedef {import('../types.js').Note} Note */
/** @typedef {import('../types.js').ReadOptions} ReadOptions */
/** @typedef {{ count: number, pairs: Float64Array }} Places each pair is a line and a row */

const ORDER_LABELS = { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' };

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} name @param {string} setting */
const optionOf = (name, setting) =>
  `the option columns: { ${JSON.stringify(name)}: { ${setting} } }`;

/** @param {Places} places */
function located({ count, pairs }) {
  const [lines, rows] = [0, 1].map((side) => [...pairs].filter((_, index) => index % 2 === side));
  const shown = `line${count === 1 ? '' : 's'} ${lines.slice(0, 5).join(', ')}${count > 5 ? ', …' : ''}`;
  return { shown, count, lines, rows };
}

/**
 * Makes each choice a whole set of options, so that it keeps what was settled before.
 * @param {ReadOptions} options
 */
function choicesFrom(options) {
  const { columns = {}, missing = [] } = options;
  /** @param {string} label @param {ReadOptions} change */
  const file = (label, change) => ({ label, options: { ...options, ...change } });
  return {
    file,
    /** @param {string} label @param {string} name @param {import('../types.js').ColumnOptions} setting */
    column: (label, name, setting) =>
      file(label, { columns: { ...columns, [name]: { ...columns[name], ...setting } } }),
    /** @param {string | number} value */
    missing: (value) => file(`Treat ${value} as missing`, { missing: [...missing, value] }),
  };
}
/** @typedef {ReturnType<typeof choicesFrom>} Choices */

/**
 * A question of form that stayed open, or was answered on a hint.
 * @param {any} facts
 * @param {Choices} choose
 * @returns {Omit<Note, 'code'>}
 */
function question({ name, open, assumed, orders, mark, unsurePoint }, choose) {
  if (assumed === 'clock') {
    return {
      message: `Times such as 25:30 in “${name}” were read as hours and minutes. If they are minutes and seconds, put “min” in the column's name.`,
    };
  }
  if ((open ?? assumed) === 'dateOrder') {
    const possible = DATE_ORDERS.filter((_, index) => orders & (1 << index));
    const ways = possible.map((order) => ORDER_LABELS[order].toLowerCase()).join(' or ');
    const settings = possible.map((order) => `'${order}'`).join(' or ');
    return {
      message: open
        ? `The dates in “${name}” are ambiguous: they could be ${ways}. Choose with ${optionOf(name, `dateOrder: ${settings}`)}.`
        : `The dates in “${name}” were read day first, as dates with dots are. If they are not, use ${optionOf(name, "dateOrder: 'mdy'")}.`,
      choices: possible.map((dateOrder) =>
        choose.column(ORDER_LABELS[dateOrder], name, { dateOrder }),
      ),
    };
  }
  const written = unsurePoint ? '1.234' : '1,234';
  /** @param {string} decimal */
  const meaning = (decimal) => (written.includes(decimal) ? 'a little over 1' : '1234');
  return {
    message: open
      ? `Numbers such as ${written} in “${name}” are ambiguous: the mark could be for decimals or for thousands. Choose with ${optionOf(name, "decimal: '.' or ','")}.`
      : `A number such as ${written} in “${name}” was read as ${meaning(markOf(mark))}, going by the rest of the file. To be sure, use ${optionOf(name, "decimal: '.' or ','")}.`,
    choices: /** @type {const} */ (['.', ',']).map((decimal) =>
      choose.column(`${written} is ${meaning(decimal)}`, name, { decimal }),
    ),
  };
}

/**
 * @param {any} facts
 * @param {Choices} choose
 * @returns {Generator<Note>}
 */
function* columnNotes(facts, choose) {
  const column = facts.name;
  if (facts.open || facts.assumed) {
    const code = facts.open ? 'ambiguous-column' : 'form-assumed';
    yield { code, column, ...question(facts, choose) };
  }
  if (facts.runsOn) {
    const message = `The times in “${column}” were read as running on past midnight or noon. If they do not, use ${optionOf(column, "type: 'date'")}.`;
    const choices = [choose.column('Keep as written', column, { type: 'date' })];
    yield { code: 'form-assumed', message, column, choices };
  }
  if (facts.firstShortYear) {
    const message = `Years of two digits in “${column}” were read as ${facts.firstShortYear} to ${facts.firstShortYear + 99}.`;
    yield { code: 'short-years', message, column };
  }
  if (facts.unreadable) {
    const { shown, ...places } = located(facts.unreadable);
    const message = `${counted(places.count, 'cell')} of “${column}” could not be read, such as “${facts.example}”, and became missing (${shown}).`;
    const choices = [choose.column('Read as a category', column, { type: 'category' })];
    yield { code: 'unreadable-cells', message, column, ...places, choices };
  }
  if (facts.sentinel) {
    const { value } = facts.sentinel;
    const { shown, ...places } = located(facts.sentinel.places);
    const message = `${value} stands apart from the other values of “${column}”, in ${counted(places.count, 'cell')} (${shown}). If it means “no value”, read the file with the option missing: [${value}].`;
    yield { code: 'likely-sentinel', message, column, ...places, choices: [choose.missing(value)] };
  }
  if (facts.bothMarks) {
    const message = `“${column}” has both decimal points and decimal commas. Each number was read by its own.`;
    yield { code: 'mixed-decimals', message, column };
  }
  if (facts.mostlyNumbers) {
    const message = `“${column}” was read as a category: it holds numbers, but too many words or different units among them.`;
    const choices = [choose.column('Read as numbers', column, { type: 'number' })];
    yield { code: 'mixed-column', message, column, choices };
  }
  if (facts.keptCodes) {
    const message = `NA in “${column}” was kept as a code, like the column's other codes.`;
    yield {
      code: 'na-is-code',
      message,
      column,
      count: facts.keptCodes,
      choices: [choose.missing('NA')],
    };
  }
  if (facts.totalLevel) {
    const message = `“${column}” has rows marked “${facts.totalLevel}”. If they add up other rows, remove them before fitting.`;
    yield { code: 'likely-totals', message, column };
  }
}

/**
 * @param {any} facts about the whole table
 * @param {ReadOptions} options that it was read with
 * @returns {Note[]}
 */
export function valueNotes(facts, options) {
  /** @type {Note[]} */
  const notes = [];
  const choose = choicesFrom(options);
  if (facts.declared) {
    const message = `The file says that ${facts.declared.join(' or ')} marks a missing value, and it was read so.`;
    notes.push({ code: 'missing-declared', message });
  }
  for (const column of facts.columns) notes.push(...columnNotes(column, choose));
  return notes;
}
