// What the engine may use beside the public calls: the same work in steps, which it can slice and
// cancel, and what a page needs to draw it. The package does not export these.
export { readCsvSteps } from './read/read-csv.js';
