// Builds elements. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | (() => unknown)>} Attributes */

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
  if (twin instanceof HTMLElement) twin.focus();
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
  element.style.setProperty("--color", color);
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

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en-US");
}

let noticeTimer = 0;

/**
 * Shows a passing message that belongs to no field.
 * @param {unknown} problem
 */
export function notify(problem) {
  const notice = byId("notice");
  notice.textContent = problem instanceof Error ? problem.message : String(problem);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 7000);
}
