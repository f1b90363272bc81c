// The second stage of a fit with `sigmaX`: c/models/errors_in_x.c.
import { startErrorsInX } from '../../glue/measurements.js';
import { runOnRows } from './jobs.js';
import { openFor } from './new-rows.js';

/** @import { ModelRecord, Rows } from './record.js' */

/**
 * @param {ModelRecord} record of the fit that leaves the errors in x out
 * @param {(number | null)[]} settings of that fit
 * @returns {import('../../glue/steps.js').Steps<ModelRecord>}
 */
export function* allowForSigmaX(record, settings) {
  const { data, weights } = /** @type {Rows} */ (record.rows);
  const { report } = yield* runOnRows(
    record,
    openFor(record, data),
    (job, rowCount) => startErrorsInX(job, rowCount, settings),
    { weights, lenient: true, withFactor: true },
  );
  const { state, factor, coefficients, metrics, checksum } = report;
  return {
    ...record,
    ...{ state, factor },
    description: { ...record.description, coefficients, metrics },
    rows: { data, weights, checksum },
  };
}
