// A new table: a header without rows, which the reader fills.
import { BLANK } from '../../engine/document/document.js';
import { withValue } from '../../engine/document/places.js';
import { sourceOf, withPreferences } from '../state/new-document.js';
import { showInTable } from './show.js';

/** @import { Lab } from '../state/lab.js' */

/** @param {Lab} lab */
export async function newTable(lab) {
  const source = { ...sourceOf(lab.say('table.new'), 'x,y\n'), blank: true };
  const draft = withValue(withPreferences(BLANK, lab.document), ['settings', 'panels'], undefined);
  const audience = lab.authoring ? {} : lab.document.audience;
  await lab.openDocument({
    ...draft,
    data: { source, options: {} },
    formula: 'y ~ x',
    view: '',
    audience,
  });
  showInTable(lab, { position: 0 });
}

/** @param {Lab} lab */
export const isTyped = (lab) => Boolean(lab.document.data?.source.blank);

/**
 * Whether a table that is being typed has too few rows for its model so far. That is no fault.
 * @param {Lab} lab
 */
export function awaitsRows(lab) {
  const { failure, value } = lab.fit;
  if (!isTyped(lab)) return false;
  if (failure) return ['no-rows', 'too-few-rows'].includes(failure.code);
  return value !== undefined && !value.kind.penalised && value.metrics.n < value.terms.length;
}
