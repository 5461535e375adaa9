// The opening page: shelves of pictures, and the catalogue's search.

import { address, coalesced, get } from "./api.js";
import { byId, fill, html, notify } from "./dom.js";
import { writeLink } from "./link.js";

/** @import { About, Card, Sequence } from "./types.js" */

/** @param {Card} card */
function card({ name, title, note, sequence, rules, count }) {
  return html(
    "a",
    {
      class: "card",
      href: writeLink({ id: sequence ?? undefined, rules, count: count ?? undefined }),
    },
    html("img", { loading: "lazy", src: address(`gallery/${name}`), alt: "" }),
    html("h3", {}, title),
    html("p", {}, note),
    sequence && html("code", {}, sequence),
  );
}

/** @param {Sequence} sequence */
function result({ id, title, command, drawable }) {
  const how = drawable ? command : `From many runs, so it has no board: gambado seq ${id}`;
  const parts = [html("b", {}, id), html("span", {}, title), html("code", {}, how)];
  return html("li", {}, html("a", { href: drawable ? writeLink({ id }) : null }, ...parts));
}

/** @param {About} about */
export function startGallery(about) {
  const shelves = about.gallery.map(({ title, cards }) =>
    html("section", {}, html("h2", {}, title), html("div", { class: "shelf" }, ...cards.map(card))),
  );
  fill(byId("shelves"), ...shelves);
  byId("new-link").setAttribute("href", writeLink({ rules: "place knight knight" }));
  byId("saved-link").setAttribute("href", writeLink({ saved: true }));
  byId("saved-link").hidden = !about.saved;

  const input = /** @type {HTMLInputElement} */ (byId("search"));
  input.placeholder = `Search ${about.sequences} sequences: hex, queen, A316667`;
  const search = async () => {
    const words = input.value.trim();
    /** @type {Sequence[]} */
    const found = words ? await get("catalogue", { words }) : [];
    const heading = `${found.length || "No"} ${found.length === 1 ? "sequence" : "sequences"} for “${words}”`;
    fill(byId("results"), html("h2", {}, heading), html("ul", {}, ...found.map(result)));
    byId("results").hidden = !words;
    byId("shelves").hidden = Boolean(words);
  };
  input.addEventListener("input", coalesced(search, notify));
}
