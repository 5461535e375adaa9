// What build.js fills in.

/** The name of the WebAssembly module's file. */
declare const ENGINE_FILE: string;
/** The text of the worker's script. */
declare const WORKER_SCRIPT: string;
