// How the file was read: in a line, and as a panel where each decision can be changed.
import { html, nothing } from 'lit';
import { formatCount } from '../../charts/format.js';
import { Part } from '../state/part.js';
import { field, inputOf, menuField } from '../ui/controls.js';
import shared from '../ui/shared.css';
import { merged, noteNotice } from './notes.js';
import styles from './reading.css';

/** @import { ColumnOptions, ReadOptions } from '../../core/base/types.js' */
/** @import { TableFacts } from '../../engine/table/facts.js' */

/** @type {Record<string, string>} */
const DELIMITERS = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  '|': 'bars',
  ' ': 'spaces',
  '  ': 'wide gaps',
  ', ': 'commas with spaces',
};
const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'windows-1257',
  'macintosh',
  'shift_jis',
  'euc-jp',
  'gb18030',
  'big5',
  'euc-kr',
];
/** @type {[ColumnOptions, string][]} */
const COLUMN_FORMS = [
  [{ type: 'number' }, 'numbers'],
  [{ type: 'number', decimal: '.' }, 'numbers, decimal point'],
  [{ type: 'number', decimal: ',' }, 'numbers, decimal comma'],
  [{ type: 'category' }, 'categories'],
  [{ type: 'date', dateOrder: 'dmy' }, 'dates, day first'],
  [{ type: 'date', dateOrder: 'mdy' }, 'dates, month first'],
  [{ type: 'date', dateOrder: 'ymd' }, 'dates, year first'],
];
const MOST_NOTES = 30;

/**
 * Such as “30 rows · semicolons · decimal comma · no header”.
 * @param {TableFacts} table
 */
export function readingLine({ fileRows, format, notes, sheets, sheet }) {
  /** @type {(code: string, noun: string) => string | false} */
  const total = (code, noun) => {
    const count = notes.reduce(
      (sum, note) => sum + (note.code === code ? (note.count ?? 0) : 0),
      0,
    );
    return count > 0 && formatCount(count, noun);
  };
  const counted = ['lines-skipped', 'unreadable-cells'];
  const others = merged(notes).filter(({ code }) => !counted.includes(code)).length;
  return [
    formatCount(fileRows, 'row'),
    sheets.length
      ? sheets.length > 1 && `${sheets[sheet]} (1 of ${sheets.length} sheets)`
      : (DELIMITERS[format.delimiter] ?? format.delimiter),
    format.decimal === ',' && 'decimal comma',
    !format.header && 'no header',
    format.encoding !== 'utf-8' && format.encoding,
    total('lines-skipped', 'skipped line'),
    total('unreadable-cells', 'unreadable cell'),
    others > 0 && formatCount(others, 'note'),
  ]
    .filter(Boolean)
    .join(' · ');
}

export class Reading extends Part {
  static styles = [shared, styles];
  #lines = this.query('readLines');
  #column = 0;

  get #options() {
    return this.lab.document.data?.options ?? {};
  }

  /** @param {ReadOptions} patch */
  #set(patch) {
    this.lab.reread({ options: { ...this.#options, ...patch } });
  }

  /**
   * The columns' own settings go by their names, which another layout would change.
   * @param {ReadOptions} patch
   */
  #setLayout(patch) {
    this.#set({ ...patch, columns: undefined });
  }

  /** @param {TableFacts} table */
  #fileFields({ format, sheets, sheet }) {
    const delimiters = Object.entries({ [format.delimiter]: format.delimiter, ...DELIMITERS });
    const encodings = [...new Set([...ENCODINGS, format.encoding])];
    /** @type {['.' | ',' | undefined, string][]} */
    const marks = [
      [undefined, 'by column'],
      ['.', 'point'],
      [',', 'comma'],
    ];
    const isText = typeof this.lab.document.data?.source.content === 'string';
    return html`
      ${
        sheets.length
          ? menuField('Sheet', [...sheets.entries()], sheet, (index) =>
              this.lab.reread({ sheet: index, options: {} }),
            )
          : menuField('Separator', delimiters, format.delimiter, (delimiter) =>
              this.#setLayout({ delimiter }),
            )
      }
      ${menuField('Decimal mark', marks, format.decimal, (decimal) => this.#set({ decimal }))}
      ${menuField(
        'First row',
        [
          [true, 'names'],
          [false, 'data'],
        ],
        format.header,
        (header) => this.#setLayout({ header }),
      )}
      ${field(
        'Lines to skip',
        html`<input type="number" min="0" .value=${String(format.skip)}
          @change=${(/** @type {Event} */ event) => this.#setLayout({ skip: Math.max(0, Math.round(inputOf(event).valueAsNumber) || 0) })}>`,
      )}
      ${
        sheets.length || isText
          ? nothing
          : menuField(
              'Encoding',
              encodings.map((name) => [name, name]),
              format.encoding,
              (encoding) => this.#setLayout({ encoding }),
            )
      }
      ${field(
        'Also missing',
        html`<input type="text" placeholder="-999; none" .value=${this.#options.missing?.join('; ') ?? ''}
          @change=${(/** @type {Event} */ event) => this.#setMissing(inputOf(event).value)}>`,
      )}
    `;
  }

  /** @param {string} text */
  #setMissing(text) {
    const words = text
      .split(/;|, /)
      .map((word) => word.trim())
      .filter(Boolean);
    this.#set({
      missing: words.map((word) => (Number.isFinite(Number(word)) ? Number(word) : word)),
    });
  }

  /** @param {TableFacts} table */
  #columnFields({ columns, fileNames }) {
    const index = this.#column < columns.length ? this.#column : 0;
    const settings = new Map(Object.entries(this.#options.columns ?? {}));
    const own = settings.get(fileNames[index]);
    const found = { number: 'numbers', date: 'dates', category: 'categories' }[columns[index].type];
    const chosen = COLUMN_FORMS.find(
      ([{ type, decimal, dateOrder }]) =>
        own &&
        (own.type ?? type) === type &&
        own.decimal === decimal &&
        own.dateOrder === dateOrder,
    );
    return html`
      ${menuField(
        'Column',
        columns.map(({ name }, i) => [i, name]),
        index,
        (column) => {
          this.#column = column;
          this.requestUpdate();
        },
      )}
      ${menuField(
        'Holds',
        [[undefined, own ? 'auto' : `auto: ${found}`], ...COLUMN_FORMS],
        chosen?.[0],
        (form) => {
          if (form) settings.set(fileNames[index], form);
          else settings.delete(fileNames[index]);
          this.#set({ columns: Object.fromEntries(settings) });
        },
      )}
    `;
  }

  /** @param {TableFacts} table */
  #preview({ format, notes }) {
    const lines = this.#lines.ask(this.lab, undefined) ?? [];
    const skipped = new Set(
      notes.flatMap(({ code, lines = [] }) => (code === 'lines-skipped' ? lines : [])),
    );
    const noted = new Set(notes.flatMap(({ lines = [] }) => lines));
    /** @param {number} number */
    function roleOf(number) {
      if (number <= format.skip || skipped.has(number)) return 'skipped';
      return format.header && number === format.skip + 1
        ? 'names'
        : noted.has(number)
          ? 'note'
          : '';
    }
    return html`<div class="raw scroll code small" tabindex="0" role="group" aria-label="The file as it was saved">
      <table>${lines.map(
        (
          { number, text },
          i,
        ) => html`<tr class="${roleOf(number)} ${i && number > lines[i - 1].number + 1 ? 'gap' : ''}">
          <th scope="row">${number}</th><td class="role">${roleOf(number)}</td><td>${text}</td>
        </tr>`,
      )}</table>
    </div>`;
  }

  render() {
    const { lab } = this;
    const table = lab.table.value;
    if (!table) return nothing;
    const changed = Object.values(this.#options).some((value) => value !== undefined);
    const notes = merged(table.notes);
    const hidden = notes.length - MOST_NOTES;
    return html`<div class="card stack">
      <div class="row">
        <h2>How it was read</h2>
        ${changed ? html`<button class="small" @click=${() => lab.reread({ options: {} })}>Detect again</button>` : nothing}
        <button class="small" @click=${() => lab.configure('panels', { reading: false })}>Done</button>
      </div>
      <div class="fields">${this.#fileFields(table)} ${this.#columnFields(table)}</div>
      ${this.#preview(table)}
      ${notes.slice(0, MOST_NOTES).map((note) => noteNotice(lab, note, 'info'))}
      ${hidden > 0 ? html`<p class="hint">… and ${formatCount(hidden, 'more note')}.</p>` : nothing}
    </div>`;
  }
}
