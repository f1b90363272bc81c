// The part of the export panel that shows the fit as code.
import { html, nothing } from 'lit';
import { notice, toggle } from '../ui/controls.js';
import { copyText } from './save.js';

/** @import { SavingPart } from './saving.js' */

const LANGUAGES = [
  ['python', 'Python', 'py'],
  ['r', 'R', 'R'],
  ['javascript', 'JavaScript', 'mjs'],
];

/**
 * @param {SavingPart} panel
 * @param {string} code
 */
async function copy(panel, code) {
  const copied = await copyText(code);
  if (!copied)
    getSelection()?.selectAllChildren(/** @type {Node} */ (panel.renderRoot.querySelector('pre')));
  panel.report(
    html`<p class="hint">${copied ? 'Copied.' : 'The code is selected: press Ctrl+C or ⌘C to copy it.'}</p>`,
  );
}

/**
 * @param {SavingPart} panel
 * @param {import('../state/query.js').Query<'writeCode'>} query
 * @param {string} stem of the files' names
 */
export function sameFit(panel, query, stem) {
  const { lab } = panel;
  const wish = lab.settings('export', { language: '' }).language;
  const [language, label, ending] = LANGUAGES.find(([name]) => name === wish) ?? LANGUAGES[0];
  const written = query.ask(lab, { language, cleanName: `${stem}-clean.csv` });
  const { failure } = query;
  const { code = '', reason = '', fileName = '' } = (!failure && written) || {};
  const ready = written?.language === language && !failure;
  const download = () => panel.save(fileName, () => lab.run('cleanCopy', undefined).result);
  return html`<h2>The same fit in Python, R and JavaScript</h2>
      <div class="row">
        <div class="row wide" role="group" aria-label="Language">${LANGUAGES.map(([name, text]) =>
          toggle(text, name === language, () => lab.configure('export', { language: name })),
        )}</div>
        <button ?disabled=${!ready} @click=${() => copy(panel, code)}>Copy code</button>
        <button ?disabled=${!ready} @click=${() => panel.save(`${stem}-fit.${ending}`, async () => code)}>Save code</button>
      </div>
      ${failure ? notice('warning', failure.message) : nothing}
      ${reason ? notice('info', `${reason}, so the code reads a clean copy. Save it in the same folder.`, [[`Save ${fileName}`, download]]) : nothing}
      ${code ? html`<pre class="code small scroll" tabindex="0" role="group" aria-label="${label} code">${code}</pre>` : nothing}`;
}
