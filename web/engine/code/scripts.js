// The engine's tasks for the fit as code.
import { javascript } from './javascript.js';
import { planSteps } from './plan.js';
import { python } from './python.js';
import { r } from './r.js';

export { cleanCopy } from './plan.js';

/**
 * @param {import('../work/work.js').Work} work
 * @param {{ language: string, cleanName: string }} request
 */
export function* writeCode(work, { language, cleanName }) {
  const write = language === 'r' ? r : language === 'javascript' ? javascript : python;
  const plan = yield* planSteps(work, cleanName, write === javascript);
  return { language, code: write(plan), reason: plan.reason, fileName: plan.fileName };
}
