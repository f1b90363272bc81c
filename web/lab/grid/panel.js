// The card that holds the table: beside the view where there is room, and otherwise under it.
import { html, nothing } from 'lit';
import { HEADER } from '../data/edit.js';
import { addColumn, ownNames } from '../data/rows.js';
import { shapingCommands } from '../shaping/commands.js';
import { commandMenu, icon } from '../ui/controls.js';
import { widthOf } from './cells.js';

/** @import { Lab } from '../state/lab.js' */

/**
 * The menu above the table. A false entry is left out.
 * @param {Lab} lab
 * @param {() => void} hide
 * @param {() => import('./grid.js').DataGrid} grid
 * @returns {(readonly [string, () => void] | false)[]}
 */
function tableCommands(lab, hide, grid) {
  const { say } = lab;
  const { scaled } = lab.settings('table', { scaled: false });
  function addEmpty() {
    addColumn(lab);
    grid().moveTo({ position: HEADER, column: ownNames(lab).length - 1 });
  }
  return [
    ...shapingCommands(lab),
    lab.shows('edit') && [say('table.add-column'), addEmpty],
    [say('table.go-to'), () => Object.assign(grid(), { asksRow: true })],
    Boolean(lab.kind.value?.can.descent) && [
      say(scaled ? 'table.hide-scaled' : 'table.show-scaled'),
      () => lab.configure('table', { scaled: !scaled }),
    ],
    [say('table.copy'), () => grid().actions.copy(true)],
    lab.shows('export') && [say('table.save'), () => grid().actions.saveTable()],
    lab.shows('data') && [say('table.paste'), () => lab.configure('panels', { paste: true })],
    [say('table.hide'), hide],
  ];
}

/**
 * @param {import('lit').LitElement & { lab: Lab, open(text: string): unknown }} element
 * @param {boolean} open
 */
export function tablePanel(element, open) {
  const { lab } = element;
  const { say } = lab;
  /** The control that was used goes, and the one that undoes it takes the focus. */
  async function fold() {
    lab.configure('panels', { table: !open });
    await element.updateComplete;
    const control = element.renderRoot.querySelector('.table :is(.unfold, select)');
    /** @type {HTMLElement | null} */ (control)?.focus();
  }
  const grid = () => /** @type {any} */ (element.renderRoot.querySelector('leastwise-grid'));
  const openText = (/** @type {string} */ text) => element.open(text);
  const columns = lab.table.value?.columns ?? [];
  const width = columns.reduce((sum, column) => sum + widthOf(column), 0);
  const commands = () => tableCommands(lab, fold, grid).filter((command) => command !== false);
  return html`<section class="card table ${open ? '' : 'folded'}" aria-label=${say('lab.table')} .style=${`--columns-width:${width}ch`}>
    ${open ? nothing : html`<button class="unfold" aria-expanded="false" @click=${fold}>${icon('table')}${say('lab.table')}</button>`}
    ${
      open
        ? html`<header><h2>${say('lab.table')}</h2>${commandMenu(say('table.tools'), commands())}</header>
          <leastwise-shaping .lab=${lab}></leastwise-shaping>
          <leastwise-grid .lab=${lab} .openText=${openText}></leastwise-grid>`
        : nothing
    }
  </section>`;
}
