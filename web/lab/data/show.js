// Lets any part of the lab send the reader to a place in the table.

/** @import { Lab } from '../state/lab.js' */

/**
 * A cell, by its row's number or by its position as the table is shown, and the name of its column.
 * @typedef {{ row?: number, position?: number, column?: string }} Destination
 */

/** @type {WeakMap<Lab, Destination>} */
const wanted = new WeakMap();

/**
 * Opens the table with the focus there.
 * @param {Lab} lab
 * @param {Destination} destination
 */
export function showInTable(lab, destination) {
  wanted.set(lab, destination);
  lab.configure('panels', { table: true });
}

/** @param {Lab} lab */
export function takeDestination(lab) {
  const destination = wanted.get(lab);
  wanted.delete(lab);
  return destination;
}
