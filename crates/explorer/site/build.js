// `node site/build.js MODULE FOLDER` writes the static site round a WebAssembly module.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const [modulePath, folder] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));

/** @param {string} name */
const read = (name) => readFileSync(join(here, "../web", name), "utf8");
/** @param {string | Buffer} content */
const sha256 = (content) => createHash("sha256").update(content).digest();

/**
 * @param {string} contents
 * @param {"js" | "css"} loader
 * @param {Record<string, string>} define
 */
function bundle(contents, loader, define = {}) {
  const stdin = { contents, loader, resolveDir: here };
  return buildSync({ stdin, define, bundle: true, minify: true, write: false }).outputFiles[0].text;
}

const module = readFileSync(modulePath);
const page = read("index.html");
const SHEET = /\s*<link rel="stylesheet" href="(.*?)" \/>/g;
const sheets = [...page.matchAll(SHEET)].map(([, name]) => `@import "../web/${name}";`);
const style = bundle(sheets.join(""), "css");
const script = bundle('import "./start.js"; import "../web/main.js";', "js", {
  // The hash keeps a cache from pairing a new page with an old module.
  ENGINE_FILE: JSON.stringify(`gambado.wasm?${sha256(module).toString("hex", 0, 8)}`),
  WORKER_SCRIPT: JSON.stringify(bundle('import "./worker.js";', "js")),
});

// The page runs its own script alone, and asks nothing of any other site.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${sha256(script).toString("base64")}' 'wasm-unsafe-eval'`,
  `style-src 'sha256-${sha256(style).toString("base64")}'`,
  "worker-src blob:",
  "img-src data: blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** @param {string} engine The element that holds the module, if the page does. */
const html = (engine) =>
  page
    .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n    $&`)
    .replace(SHEET, "")
    .replaceAll('"icon.svg"', `"data:image/svg+xml;base64,${btoa(read("icon.svg"))}"`)
    .replace(/<script .*<\/script>/, () => `<style>${style}</style>`)
    .replace("</body>", () => `${engine}<script type="module">${script}</script></body>`);

const packed = gzipSync(module, { level: 9 }).toString("base64");
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "index.html"), html(""));
writeFileSync(join(folder, "gambado.wasm"), module);
writeFileSync(
  join(folder, "gambado.html"),
  html(`<script id="engine" type="text/plain">${packed}</script>`),
);
