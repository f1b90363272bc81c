// The page's end of the engine. All labs on a page share one, which lives while any of them does.
import { serveHere, workerScript } from 'leastwise:engine';

/** @import { Failure, Reply } from '../../engine/serve.js' */
/** @import { TaskSteps } from '../../engine/work/work.js' */

/** @typedef {typeof import('../../engine/tasks.js')} Tasks */
/** @template {keyof Tasks} Name @typedef {Parameters<Tasks[Name]>[1]} Args */
/**
 * @template {keyof Tasks} Name
 * @typedef {ReturnType<Tasks[Name]> extends TaskSteps<infer Value> ? Value : never} Result
 */
/** @typedef {{ port: Worker | MessagePort, close(): void }} Connection */

/** @type {Failure} */
export const CANCELLED = { code: 'cancelled', id: 'cancelled', message: 'Cancelled.' };

/** @type {Promise<Connection> | undefined} */
let connection;
/** @type {Set<Engine>} */
const engines = new Set();
/** @type {Map<number, (reply: Reply) => void>} */
const listeners = new Map();
let lastId = 0;

/** @returns {Promise<Connection>} */
async function connectToWorker() {
  const script = new Blob([workerScript()], { type: 'text/javascript' });
  const url = URL.createObjectURL(script);
  try {
    const worker = new Worker(url);
    await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = reject;
    });
    return { port: worker, close: () => worker.terminate() };
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** @returns {Connection} */
function connectInPage() {
  const { port1, port2 } = new MessageChannel();
  serveHere(port2);
  return { port: port1, close: () => port1.close() };
}

// One change starts several tasks, and each result would redraw the lab. So results wait for one
// another, though for no more than half a frame.
const GATHERING_MILLISECONDS = 8;
/** @type {Map<number, Reply>} */
const gathered = new Map();
let gathering = 0;

function deliver() {
  const replies = [...gathered.values()];
  gathered.clear();
  clearTimeout(gathering);
  gathering = 0;
  for (const reply of replies) listeners.get(reply.id)?.(reply);
}

/** @param {Reply} reply */
function receive(reply) {
  if (reply.progress !== undefined) return listeners.get(reply.id)?.(reply);
  gathered.set(reply.id, reply);
  if ([...listeners.keys()].every((id) => gathered.has(id))) deliver();
  else gathering ||= window.setTimeout(deliver, GATHERING_MILLISECONDS);
}

async function connect() {
  const made = await connectToWorker().catch(connectInPage);
  made.port.onmessage = (/** @type {MessageEvent} */ { data }) => receive(data);
  return made;
}

/** @param {object} message */
function send(message) {
  connection?.then(({ port }) => port.postMessage(message));
}

/** One lab's share of the engine. */
export class Engine {
  #owner = ++lastId;
  #onProgress;
  /** @type {Map<number, { since: number, progress: number, cancel(): void }>} */
  #running = new Map();

  /** @param {() => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** Starts the worker, if it is not running. A page may do so ahead of its first task. */
  connect() {
    engines.add(this);
    connection ??= connect();
  }

  /** The task that has run longest. */
  get oldest() {
    return this.#running.values().next().value;
  }

  /**
   * The result is rejected with a Failure.
   * @template {keyof Tasks} Name
   * @param {Name} task
   * @param {import('../../engine/document/document.js').Request} inputs
   * @param {Args<Name>} args
   * @returns {{ result: Promise<Result<Name>>, cancel(): void }}
   */
  run(task, inputs, args) {
    const id = ++lastId;
    const cancel = () => {
      if (!listeners.has(id)) return;
      send({ cancel: id });
      listeners.get(id)?.({ id, failure: CANCELLED });
    };
    const status = { since: performance.now(), progress: 0, cancel };
    const result = new Promise((resolve, reject) => {
      listeners.set(id, ({ progress, value, failure }) => {
        if (progress === undefined) {
          listeners.delete(id);
          this.#running.delete(id);
          if (failure) reject(failure);
          else resolve(value);
        } else status.progress = progress;
        this.#onProgress();
      });
    });
    this.connect();
    this.#running.set(id, status);
    send({ id, owner: this.#owner, task, inputs, args });
    this.#onProgress();
    return { result, cancel };
  }

  cancelAll() {
    for (const { cancel } of this.#running.values()) cancel();
  }

  /** Frees this lab's table, and with the last lab the worker. A later task starts afresh. */
  release() {
    if (!engines.delete(this)) return;
    this.cancelAll();
    send({ release: this.#owner });
    if (engines.size > 0) return;
    connection?.then(({ close }) => close());
    connection = undefined;
  }
}
