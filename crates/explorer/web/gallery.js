// The opening page: rows of pictures, and a search of them and of the catalogue.

import { coalesced, get, request } from "./api.js";
import { byId, fill, html, notify } from "./dom.js";
import { writeLink } from "./link.js";

/** @import { About, Card, Sequence } from "./types.js" */

/** @param {Sequence} sequence */
function result({ id, title, command, drawable }) {
  const how = drawable ? command : `From many runs, so it has no board: gambado seq ${id}`;
  const parts = [html("b", {}, id), html("span", {}, title), html("code", {}, how)];
  return html("li", {}, html("a", { href: drawable ? writeLink({ id }) : null }, ...parts));
}

export class Gallery {
  #element = byId("gallery");
  #scrolled = 0;
  /** @type {Map<string, Promise<string>>} The address of each card's picture, by its name. */
  #pictures = new Map();
  /** @type {Set<HTMLImageElement>} Those that are in sight and still blank. */
  #wanted = new Set();
  #observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        this.#wanted[isIntersecting ? "add" : "delete"](/** @type {HTMLImageElement} */ (target));
      }
      this.#loaders.forEach((load) => load());
    },
    { rootMargin: "200px" },
  );
  /** Few pictures are drawn at a time, so that a card that is clicked need not wait for the rest. */
  #loaders = [0, 1].map(() => coalesced(() => this.#loadPictures(), notify));

  /** @param {About} about */
  constructor(about) {
    const sections = about.gallery.map(({ title, cards }) =>
      html("section", {}, html("h2", {}, title), this.#cards(cards)),
    );
    fill(byId("sections"), ...sections);
    byId("new-link").setAttribute("href", writeLink({ rules: "place knight knight" }));
    byId("saved-link").setAttribute("href", writeLink({ saved: true }));
    byId("saved-link").hidden = !about.saved;

    const input = /** @type {HTMLInputElement} */ (byId("search"));
    input.placeholder = `Search ${about.sequences} sequences: hex, queen, A316667`;
    const cards = about.gallery.flatMap(({ cards }) => cards);
    input.addEventListener(
      "input",
      coalesced(() => this.#search(input.value.trim(), cards), notify),
    );
    history.scrollRestoration = "manual";
  }

  /** @param {boolean} shown It comes back where it was left. */
  show(shown) {
    if (shown !== this.#element.hidden) return;
    if (!shown) this.#scrolled = scrollY;
    this.#element.hidden = !shown;
    if (shown) scrollTo(0, this.#scrolled);
  }

  /** @param {Card[]} cards */
  #cards(cards) {
    const links = cards.map(({ name, title, note, sequence, rules, count }) => {
      const link = {
        id: sequence ?? undefined,
        rules,
        count: count ?? undefined,
        grow: count !== null,
      };
      const image = html("img", { alt: "", "data-name": name });
      this.#observer.observe(image);
      const parts = [
        html("h3", {}, title),
        html("p", {}, note),
        sequence && html("code", {}, sequence),
      ];
      return html("a", { class: "card", href: writeLink(link) }, html("div", {}, image), ...parts);
    });
    return html("div", { class: "cards" }, ...links);
  }

  async #loadPictures() {
    for (const image of this.#wanted) {
      if (this.#element.hidden) return;
      this.#wanted.delete(image);
      this.#observer.unobserve(image);
      const name = image.dataset.name ?? "";
      const address =
        this.#pictures.get(name) ??
        request(`gallery/${name}`).then(({ body }) => URL.createObjectURL(body));
      this.#pictures.set(name, address);
      image.src = await address;
    }
  }

  /**
   * @param {string} words
   * @param {Card[]} cards
   */
  async #search(words, cards) {
    /** @type {Sequence[]} */
    const found = words ? await get("catalogue", { words }) : [];
    const wanted = words
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    const pictures = cards.filter(
      ({ title, note, sequence }) =>
        wanted.length &&
        wanted.every((word) => `${title} ${note} ${sequence ?? ""}`.toLowerCase().includes(word)),
    );
    /** @type {(count: number, noun: string) => HTMLElement} */
    const heading = (count, noun) =>
      html("h2", {}, `${count || "No"} ${noun}${count === 1 ? "" : "s"} for “${words}”`);
    fill(
      byId("results"),
      ...(pictures.length ? [heading(pictures.length, "picture"), this.#cards(pictures)] : []),
      (found.length > 0 || !pictures.length) && heading(found.length, "sequence"),
      html("ul", {}, ...found.map(result)),
    );
    byId("results").hidden = !words;
    byId("sections").hidden = Boolean(words);
  }
}
