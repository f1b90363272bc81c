// Says how the data on the chart differs from the file, and offers the way back.
import { html, nothing } from 'lit';
import { NO_EDITS } from '../../engine/document/edits.js';
import { countIn } from '../../engine/document/runs.js';
import { isTyped } from './blank.js';

/** @param {import('../state/lab.js').Lab} lab */
export function changesLine(lab) {
  const { say, edits, table, fit } = lab;
  const { fileRows = 0, columns = [], fileNames = [] } = table.value ?? {};
  const fitted = [
    fit.value?.response.column,
    ...(fit.value?.predictors ?? []).map(({ name }) => name),
  ];
  const inFileRows = edits.cells.filter(({ row }) => row < fileRows);
  const ofFile = inFileRows.filter(({ column }) => column < fileNames.length);
  /** @param {typeof ofFile} cells */
  const rowsOf = (cells) => new Set(cells.map(({ row }) => row)).size;
  const moved = rowsOf(ofFile.filter(({ column }) => fitted.includes(columns[column].name)));
  const counts = {
    moved,
    edited: rowsOf(ofFile) - moved,
    added: isTyped(lab) ? 0 : edits.added,
    deleted: countIn(edits.deleted),
    excluded: edits.excluded.length,
  };
  const changes = Object.entries(counts).flatMap(([change, count]) =>
    count > 0 ? { id: `changes.${change}`, values: { count } } : [],
  );
  if (changes.length === 0) return nothing;
  const onlyExcluded = changes.length === 1 && counts.excluded > 0;
  function restore() {
    // Added columns stay, since the model may use them.
    const { names, addedColumns } = edits;
    const cells = inFileRows.filter(({ column }) => column >= fileNames.length);
    const original = { ...NO_EDITS, names, addedColumns, cells, unread: undefined };
    lab.edit(onlyExcluded ? { ...edits, excluded: [] } : original, { selection: null });
  }
  return html`<p class="changes row" role="status">
    <b>${say('changes.all', { changes })}</b>
    ${lab.shows('edit') ? html`<button class="small" @click=${restore}>${say(onlyExcluded ? 'changes.include-all' : 'changes.restore')}</button>` : nothing}
  </p>`;
}
