// The card that holds the table: beside the view where there is room, and otherwise under it.
import { html, nothing } from 'lit';
import { commandMenu, icon } from '../ui/controls.js';

/** @import { Lab } from '../state/lab.js' */

/**
 * The menu above the table. A false entry is left out.
 * @param {Lab} lab
 * @param {() => void} hide
 * @returns {(readonly [string, () => void] | false)[]}
 */
function tableCommands(lab, hide) {
  const { say } = lab;
  return [
    lab.shows('data') && [say('table.paste'), () => lab.configure('panels', { paste: true })],
    [say('table.hide'), hide],
  ];
}

/**
 * @param {import('../element.js').LeastwiseLab} element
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
  const commands = () => tableCommands(lab, fold).filter((command) => command !== false);
  return html`<section class="card table ${open ? '' : 'folded'}" aria-label=${say('lab.table')}>
    ${open ? nothing : html`<button class="unfold" aria-expanded="false" @click=${fold}>${icon('table')}${say('lab.table')}</button>`}
    ${
      open
        ? html`<header><h2>${say('lab.table')}</h2>${commandMenu(say('table.tools'), commands())}</header>
          <leastwise-grid .lab=${lab}></leastwise-grid>`
        : nothing
    }
  </section>`;
}
