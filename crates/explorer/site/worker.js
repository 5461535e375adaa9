// A worker that holds one explorer. Its first message is the module, and each later one is a call.

import { startEngine } from "./engine.js";

/** @type {ReturnType<typeof startEngine> | undefined} */
let engine;

addEventListener("message", async ({ data }) => {
  if (!engine) return void (engine = startEngine(data));
  try {
    const reply = (await engine)(data);
    postMessage(reply, { transfer: [reply.body.buffer] });
  } catch (problem) {
    // The module's memory is in no state to be used again, so the page starts another worker.
    engine = new Promise(() => {});
    postMessage({ crash: String(problem) });
  }
});
