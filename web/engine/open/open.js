// The engine's task that opens a document.
import { byLine } from '../document/edits.js';
import { describeTable } from '../table/facts.js';
import { readingOfVersion1, respell, settingsOfVersion1 } from './version-1.js';
import { workOn } from './work-on.js';

/** @import { Draft, Reading } from '../document/document.js' */
/** @import { Work } from '../work/work.js' */

/**
 * A browser's File only points at the disk, and cannot be read once it has been saved again.
 * @param {Work} work
 */
function* heldSource(work) {
  const { source } = work.inputs.data;
  if (!(source.content instanceof File)) return source;
  return { ...source, content: new File([yield* work.bytes()], source.content.name) };
}

/**
 * Reads a draft's data, and gives the part of the document that depends on it.
 * @param {Work} work
 * @param {Pick<Draft, 'edits' | 'settings' | 'rowEdits' | 'version'> & { fromDisk?: boolean }} draft
 */
export function* openDraft(work, { edits, settings, rowEdits, version, fromDisk }) {
  const { formula, fitOptions, shaping = {} } = work.inputs;
  /** @type {Reading} */
  let data = version === 1 ? yield* readingOfVersion1(work) : work.inputs.data;
  /** @param {Draft['edits']} edits */
  const edited = (edits) => workOn(work.memory, { data, edits, shaping, formula, fitOptions });
  let table = yield* describeTable(yield* edited(edits));
  if (rowEdits) {
    edits = { ...edits, [table.sheet]: byLine(rowEdits, table) };
    table = yield* describeTable(yield* edited(edits));
  }
  const spelled = version === 1 ? yield* respell(yield* edited(edits)) : formula;
  if (fromDisk) data = { ...data, source: yield* heldSource(work) };
  const migrated = version === 1 && { settings: settingsOfVersion1(work, settings, spelled) };
  const isFree = !spelled && !fitOptions.sigma && !fitOptions.curve;
  const family = isFree ? table.suggestedFamily : undefined;
  const suggested = family && { fitOptions: { family, ...fitOptions } };
  return { data, edits, formula: spelled || table.suggestion, ...suggested, ...migrated, table };
}
