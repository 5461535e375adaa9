// Buttons for tasks that take a while and may fail, and the saving of a file.

import { html, showMessage } from "./dom.js";

/** A click this soon after the last is the second half of a double click. */
const DOUBLE_CLICK = 600;

/** Where the outcome of some actions is told. */
export function outcome() {
  return html("p", { class: "error", role: "alert", hidden: "" });
}

/**
 * A button that runs a task, offers to cancel it meanwhile, and says that it is done only if it is.
 * @param {string} label
 * @param {string} done What the button says for a moment afterwards.
 * @param {HTMLElement} message Shows the task's failure, or the note that it returns.
 * @param {(signal: AbortSignal) => Promise<string | null | void>} task
 */
export function action(label, done, message, task) {
  const button = html("button", { class: "quiet", "aria-label": label }, label);
  /** @type {AbortController | null} */
  let running = null;
  let [timer, clicked] = [0, -Infinity];
  button.addEventListener("click", async ({ timeStamp, detail }) => {
    if (detail > 1 && timeStamp - clicked < 3 * DOUBLE_CLICK) return;
    if (running) return timeStamp - clicked > DOUBLE_CLICK ? running.abort() : undefined;
    const { signal } = (running = new AbortController());
    clicked = timeStamp;
    clearTimeout(timer);
    showMessage(message, "");
    button.textContent = button.ariaLabel = "Working… Cancel";
    try {
      const note = await task(signal);
      message.className = "hint";
      showMessage(message, note ?? "");
      button.textContent = done;
      timer = setTimeout(() => (button.textContent = label), 1200);
    } catch (problem) {
      button.textContent = label;
      message.className = "error";
      if (!signal.aborted) showMessage(message, problem);
    }
    button.ariaLabel = label;
    running = null;
  });
  return button;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} title */
export function fileName(title) {
  return title.toLowerCase().replaceAll("'", "").replace(/\W+/g, "-");
}

/** @param {string} text */
export async function copy(text) {
  if (!navigator.clipboard) throw new Error(`This page may not copy. Select it here: ${text}`);
  await navigator.clipboard.writeText(text);
}
