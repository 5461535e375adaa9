// Answers the page's calls from workers, in place of a server.
//
// One worker holds the runs. Each call that can take long gets a worker of its own, which is ended
// to cancel it.

/** @import { Backend } from "../web/api.js" */
/** @import { Call, Reply } from "./engine.js" */

const LONG = /^(gallery\/|terms|summary|runs\/\w+\/picture)/;

/** A worker that does not answer a short call for this many milliseconds is taken to be lost. */
const SILENCE = 30_000;

/** A worker, which takes one call at a time. */
class Engine {
  /** @type {Promise<unknown>} The latest call. */
  #queue = Promise.resolve();
  /** @type {Worker | null} */
  #worker = null;
  #script;
  #module;

  /**
   * @param {string} script The worker's address.
   * @param {WebAssembly.Module} module
   */
  constructor(script, module) {
    this.#script = script;
    this.#module = module;
  }

  /**
   * If the worker is lost, a new one gets the call once more. Its runs are gone, which the page
   * hears as it would from a server that was started again.
   * @param {Call} call
   * @param {number} [limit] The milliseconds to wait for a reply.
   * @returns {Promise<Reply>}
   */
  call(call, limit) {
    const attempt = () => this.#attempt(call, limit);
    const reply = this.#queue.then(attempt).catch(attempt);
    this.#queue = reply.catch(() => {});
    return reply;
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  /**
   * @param {Call} call
   * @param {number | undefined} limit
   */
  async #attempt(call, limit) {
    const worker = this.#worker ?? new Worker(this.#script);
    if (worker !== this.#worker) (this.#worker = worker).postMessage(this.#module);
    let timer = 0;
    try {
      return await new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => (data.crash ? reject(data.crash) : resolve(data));
        worker.onerror = (event) => (event.preventDefault(), reject(event.message));
        if (limit) timer = setTimeout(() => reject("no answer"), limit);
        worker.postMessage(call);
      });
    } catch (problem) {
      this.stop();
      throw problem;
    } finally {
      clearTimeout(timer);
    }
  }
}

/**
 * @param {string} script The worker's address.
 * @param {Promise<WebAssembly.Module>} compiling
 * @returns {Backend}
 */
export function workerBackend(script, compiling) {
  /** @type {Engine | undefined} */
  let runs;
  return async (target, { method = "GET", body = "", signal }) => {
    const call = { method, target, body };
    /** @type {Engine | undefined} */
    let own;
    try {
      const module = await compiling;
      signal?.throwIfAborted();
      own = LONG.test(target) ? new Engine(script, module) : undefined;
      const answered = own?.call(call) ?? (runs ??= new Engine(script, module)).call(call, SILENCE);
      /** @type {Reply} */
      const reply = await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", reject);
        answered.then(resolve, reject);
      });
      const headers = {
        "content-type": reply.type,
        ...(reply.note && { "gambado-note": reply.note }),
      };
      return new Response(reply.status === 204 ? null : reply.body, {
        status: reply.status,
        headers,
      });
    } catch (problem) {
      signal?.throwIfAborted();
      const error =
        problem instanceof Error
          ? problem.message
          : `The engine crashed here (${problem}), perhaps for lack of memory. The command line may get further.`;
      return Response.json({ error }, { status: 500 });
    } finally {
      own?.stop();
    }
  };
}
