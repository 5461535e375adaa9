// Calls to the explorer's logic, which is a server on this machine or a worker of the page.

import { byId } from "./dom.js";

/** @typedef {Record<string, string | number | undefined>} Query */
/** @typedef {{body?: object, signal?: AbortSignal}} Options */
/**
 * Delivers a request. It rejects only if nothing answers, or if the request is cancelled.
 * @typedef {(target: string, init: RequestInit & {body?: string}) => Promise<Response>} Backend
 */

/** The milliseconds between tries while the server does not answer. */
const RETRY = 400;

/** A longer query goes to the server as a body. */
const LONGEST_QUERY = 8000;

/** @type {Backend} */
let backend = (target, init) => {
  const [path, query = ""] = target.split("?");
  return query.length > LONGEST_QUERY
    ? fetch(`api/v1/${path}`, { ...init, method: "PUT", body: query })
    : fetch(`api/v1/${target}`, init);
};

/** @param {Backend} other What answers in place of the server. */
export function useBackend(other) {
  backend = other;
}

/** A request that was refused, with the flag to blame or the run that is gone, if there is one. */
export class Refusal extends Error {
  /** @param {{error: string, flag?: string | null, gone?: string | null}} answer */
  constructor({ error, flag, gone }) {
    super(error);
    this.flag = flag;
    this.gone = gone;
  }
}

/** @param {Query} query Its undefined values are left out. */
export function encode(query) {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined);
  return String(new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])));
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Sends a request. While the server is away the page says so, and the request waits for it.
 * @param {string} path
 * @param {Query} query
 * @param {Options} options
 * @returns {Promise<{body: Blob, status: number, note: string | null}>}
 */
export async function request(path, query = {}, { body, signal } = {}) {
  const target = `${path}?${encode(query)}`;
  const init = {
    method: body ? "POST" : "GET",
    headers: body && { "content-type": "application/json" },
    body: body && JSON.stringify(body),
    signal,
  };
  const send = async () => {
    const response = await backend(target, init);
    return { response, body: await response.blob() };
  };
  for (;;) {
    const reply = await send().catch(() => signal?.throwIfAborted());
    byId("offline").hidden = Boolean(reply);
    if (!reply) {
      await sleep(RETRY);
      continue;
    }
    const { ok, status, headers } = reply.response;
    if (ok) return { body: reply.body, status, note: headers.get("gambado-note") };
    throw new Refusal(await json(reply).catch(() => ({ error: `The answer was ${status}.` })));
  }
}

/** @param {{body: Blob}} reply */
export async function json({ body }) {
  return JSON.parse(await body.text());
}

/**
 * @param {string} path
 * @param {Query} query
 */
export async function get(path, query = {}) {
  return json(await request(path, query));
}

/**
 * Lets go of a run. Should the call fail, the run is the next to make room for another.
 * @param {string} id
 */
export function release(id) {
  backend(`runs/${id}`, { method: "DELETE", keepalive: true }).catch(() => {});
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
