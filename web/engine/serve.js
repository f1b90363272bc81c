// The engine's own end: runs tasks in slices, so that it can report progress and hear a cancel.
// The same code serves a worker and, where workers are refused, the main thread.

import { workOn } from './open/work-on.js';
import * as tasks from './tasks.js';
import { Memory } from './work/work.js';

/** @import { LeastwiseError } from '../core/index.js' */
/** @import { TaskSteps, Work } from './work/work.js' */

/**
 * @typedef {{ id: number, owner: number, task: keyof typeof tasks, inputs: import('./document/document.js').Request, args: unknown }} Request
 * @typedef {Pick<LeastwiseError, 'code' | 'message' | 'id'> & Partial<LeastwiseError>} Failure
 * @typedef {{ id: number, progress?: number, value?: unknown, failure?: Failure }} Reply
 */

const SLICE_MILLISECONDS = 10;

/** Lets waiting messages in. A timer would be held back for 4 ms, and far longer in a hidden tab. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

/** @param {MessagePort} port */
export function serve(port) {
  /** @type {Map<number, Memory>} */
  const memories = new Map();
  /** @type {Set<number>} */
  const running = new Set();

  /**
   * @param {Request} request
   * @returns {TaskSteps<unknown>}
   */
  function* start({ owner, task, inputs, args }) {
    const memory = memories.get(owner) ?? new Memory();
    memories.set(owner, memory);
    const run = /** @type {(work: Work, args: any) => TaskSteps<unknown>} */ (
      Reflect.get(tasks, task)
    );
    return yield* run(yield* workOn(memory, inputs), args);
  }

  /** @param {Request} request */
  async function answer(request) {
    const { id } = request;
    const steps = start(request);
    running.add(id);
    try {
      for (let sliceStart = performance.now(); running.has(id); ) {
        const { done, value } = steps.next();
        if (done) return port.postMessage({ id, value });
        if (typeof value !== 'number') await value;
        else if (performance.now() - sliceStart > SLICE_MILLISECONDS) {
          port.postMessage({ id, progress: value });
          await breathe();
          sliceStart = performance.now();
        }
      }
    } catch (error) {
      const {
        code = 'failed',
        message,
        id: said = 'unexpected',
        values = { message },
        choices,
        line,
        column,
        position,
      } = /** @type {Failure} */ (error);
      port.postMessage({
        id,
        failure: { code, message, id: said, values, choices, line, column, position },
      });
    } finally {
      running.delete(id);
      steps.return(undefined);
    }
  }

  port.onmessage = ({ data }) => {
    if (data.cancel) running.delete(data.cancel);
    else if (data.release) memories.delete(data.release);
    else answer(data);
  };
  port.postMessage({ id: 0 });
}
