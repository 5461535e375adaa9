// Calls the WebAssembly module. bindings/wasm/src/lib.rs is the other side of this interface.

/** @typedef {{method: string, target: string, body: string}} Call */
/** @typedef {{status: number, type: string, note: string, body: Uint8Array<ArrayBuffer>}} Reply */

/**
 * Starts an explorer. The function that it returns throws if the module crashes.
 * @param {WebAssembly.Module} module
 * @returns {Promise<(call: Call) => Reply>}
 */
export async function startEngine(module) {
  /** @type {Reply} */
  let reply;
  // WebAssembly hands its addresses over as signed numbers.
  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (at, length) => new Uint8Array(engine.memory.buffer, at >>> 0, length >>> 0);
  /** @type {(at: number, length: number) => string} */
  const text = (at, length) => new TextDecoder().decode(bytes(at, length));
  const host = {
    now: () => performance.now(),
    random: Math.random,
    /** @type {(head: number, headLength: number, body: number, bodyLength: number) => void} */
    reply: (head, headLength, body, bodyLength) => {
      const [status, type, note] = text(head, headLength).split("\n");
      reply = { status: Number(status), type, note, body: bytes(body, bodyLength).slice() };
    },
    /** @type {(at: number, length: number) => void} */
    panicked: (at, length) => console.error(text(at, length)),
  };
  const { exports } = await WebAssembly.instantiate(module, { host });
  const engine =
    /** @type {{memory: WebAssembly.Memory, reserve: (length: number) => number, handle: () => void}} */ (
      exports
    );
  return ({ method, target, body }) => {
    const request = new TextEncoder().encode(`${method}\n${target}\n${body}`);
    bytes(engine.reserve(request.length), request.length).set(request);
    engine.handle();
    return reply;
  };
}
