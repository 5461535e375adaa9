// Gives the page its workers. The site's script runs this before the page's own.

import { useBackend } from "../web/api.js";
import { workerBackend } from "./backend.js";

/** The module's bytes: inside the page if it is one file, and else beside it. */
async function load() {
  const packed = document.getElementById("engine")?.textContent;
  if (packed) {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(unpacked).arrayBuffer();
  }
  const response = await fetch(ENGINE_FILE);
  if (!response.ok) throw new Error(`${ENGINE_FILE} gave ${response.status}`);
  return response.arrayBuffer();
}

const module = load()
  .then(WebAssembly.compile)
  .catch((problem) => {
    const wayOut =
      location.protocol === "file:" && !document.getElementById("engine")
        ? "From disk, open gambado.html."
        : "Reload the page, or try a newer browser.";
    throw new Error(`The engine could not be loaded (${problem.message}). ${wayOut}`);
  });
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
useBackend(workerBackend(script, module));
