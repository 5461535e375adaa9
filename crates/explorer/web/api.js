// Calls to the server.

/** @typedef {Record<string, string | number | undefined>} Query */

/** The server's no, with the flag to blame or the run that is gone, if there is one. */
export class Refusal extends Error {
  /** @param {{error: string, flag?: string | null, gone?: string | null}} answer */
  constructor({ error, flag, gone }) {
    super(error);
    this.flag = flag;
    this.gone = gone;
  }
}

/**
 * @param {string} path
 * @param {Query} query
 */
export function address(path, query = {}) {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)]));
  return `/api/v1/${path}${pairs.length ? "?" : ""}${search}`;
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} init
 */
export async function request(path, query = {}, init = {}) {
  const response = await fetch(address(path, query), init).catch(() => {
    throw new Refusal({ error: "The server does not answer; start `gambado explore` again." });
  });
  if (response.ok) return response;
  throw new Refusal(await response.json().catch(() => ({ error: response.statusText })));
}

/**
 * @param {string} path
 * @param {Query} query
 */
export async function get(path, query = {}) {
  return (await request(path, query)).json();
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body) {
  const headers = { "content-type": "application/json" };
  return (await request(path, {}, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/**
 * Lets the server drop a run. Should the call fail, the run is the next to make room for another.
 * @param {string} id
 */
export function release(id) {
  request(`runs/${id}`, {}, { method: "DELETE", keepalive: true }).catch(() => {});
}

/**
 * Wraps a task so that one call is under way at a time, and calls that pile up become one more.
 * @param {() => Promise<void>} task
 * @param {(problem: unknown) => void} fail
 */
export function coalesced(task, fail) {
  /** @type {Promise<void> | null} */
  let running = null;
  let again = false;
  const drain = async () => {
    while (again) {
      again = false;
      await task().catch(fail);
    }
    running = null;
  };
  return () => {
    again = true;
    return (running ??= Promise.resolve().then(drain));
  };
}
