// Says which catalogued sequences the rules on show belong to.

import { byId, fill, html } from "./dom.js";

/**
 * @param {HTMLElement} body
 * @param {import("./types.js").Sequence[]} sequences The one to name comes first.
 */
export function showSequences(body, sequences) {
  const button = byId("catalogued");
  const others = sequences.length - 1;
  button.hidden = sequences.length === 0;
  fill(
    button,
    html("span", {}, "The rules of "),
    html("code", {}, sequences[0]?.id),
    others > 0 && html("span", {}, ` and ${others} more`),
  );
  const items = sequences.map(({ id, title }) =>
    html(
      "li",
      {},
      html("a", { href: `https://oeis.org/${id}`, target: "_blank", rel: "noreferrer" }, id),
      title,
    ),
  );
  fill(
    body,
    html("p", { class: "hint" }, "These are the rules of:"),
    html("ul", { class: "sequences" }, ...items),
  );
}
