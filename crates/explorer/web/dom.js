// Builds elements. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | (() => unknown)>} Attributes */

/** @type {Record<string, [number, number]>} How far left and up each arrow key goes. */
export const ARROWS = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** @type {Record<string, string>} */
const ICONS = {
  back: "M14.5 5.5 8 12l6.5 6.5",
  cancel: "M7 7h10v10H7z",
  close: "M7 7l10 10M17 7 7 17",
  export: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  fit: "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15",
  grid: "M5 5h14v14H5zM5 12h14M12 5v14",
  minus: "M6 12h12",
  pause: "M9 6v12M15 6v12",
  play: "M8 5.5v13L18.5 12z",
  plot: "M4 4v16h16M8 15l3.5-5 3.5 3 4.5-7",
  plus: "M6 12h12M12 6v12",
  rules: "M4 8h9M17 8h3M4 16h3M11 16h9M15 5v6M9 13v6",
  search: "M11 4.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM16 16l4 4",
  step: "M6.5 6.5v11L14 12zM17.5 6v12",
  theme: "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z",
  trap: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM12 3v5M12 16v5M3 12h5M16 12h5",
};

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Functions become listeners; null and undefined are left out.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children. The focus stays with the control that has the same label.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const label = element.contains(focused) && focused?.getAttribute("aria-label");
  element.replaceChildren(
    ...children.filter((child) => typeof child === "string" || child instanceof Node),
  );
  const twin = label && element.querySelector(`[aria-label="${CSS.escape(label)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  return element;
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

/** @param {string} color */
export function dot(color) {
  const element = html("span", { class: "dot" });
  element.style.setProperty("--color", color || "none");
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * A control under its caption.
 * @param {string} caption
 * @param {Child[]} children
 */
export function field(caption, ...children) {
  return html("div", { class: "field" }, html("span", { class: "caption" }, caption), ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/**
 * A line for code, which browsers must not correct.
 * @param {string} label
 * @param {Attributes} attributes
 */
export function codeInput(label, attributes = {}) {
  const plain = { spellcheck: false, autocapitalize: "off", autocomplete: "off" };
  return html("input", {
    type: "text",
    class: "code",
    "aria-label": label,
    ...plain,
    ...attributes,
  });
}

/**
 * Makes a grid of buttons one stop for the Tab key, within which the arrows move.
 * @param {HTMLElement[][]} rows
 */
export function arrowGrid(rows) {
  const buttons = rows.flat();
  /** @param {HTMLElement} stop */
  const makeStop = (stop) => buttons.forEach((other) => (other.tabIndex = other === stop ? 0 : -1));
  rows.forEach((row, y) =>
    row.forEach((button, x) => {
      button.addEventListener("focus", () => makeStop(button));
      button.addEventListener("keydown", (event) => {
        const [left, up] = ARROWS[event.key] ?? [];
        if (left === undefined) return;
        event.preventDefault();
        const next = rows[y - up];
        next?.[Math.min(x - left, next.length - 1)]?.focus();
      });
    }),
  );
  if (buttons.length) makeStop(buttons[0]);
}

/** @param {number | bigint} count */
export function grouped(count) {
  return count.toLocaleString("en-US");
}

/**
 * Puts a message in an element, which is hidden while it has none. A message of several lines
 * points at a place with a caret, so its letters must line up.
 * @param {HTMLElement} element
 * @param {unknown} message
 */
export function showMessage(element, message) {
  const text = message instanceof Error ? message.message : String(message);
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("pointed", text.includes("\n"));
  element.hidden = !text;
}

let noticeTimer = 0;

/**
 * Shows a passing message that belongs to no field.
 * @param {unknown} problem
 */
export function notify(problem) {
  const notice = byId("notice");
  showMessage(notice, problem);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 7000);
}
