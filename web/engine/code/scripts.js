// The engine's tasks for the fit as code.
import { javascript } from './javascript.js';
import { planSteps } from './plan.js';
import { python } from './python.js';
import { r } from './r.js';
import { scriptOf } from './script.js';

export { cleanCopy } from './columns.js';

/**
 * @param {import('../work/work.js').Work} work
 * @param {{ language: string, cleanName: string } & import('./measurements.js').Request} request
 */
export function* writeCode(work, request) {
  const { language } = request;
  const write = language === 'r' ? r : language === 'javascript' ? javascript : python;
  const plan = yield* planSteps(work, request, write === javascript);
  return { language, script: scriptOf(write(plan)), reason: plan.reason, fileName: plan.fileName };
}
