// Starts the page, and shows the gallery or a board as the state says.

import { get } from "./api.js";
import { all, byId, icon, notify } from "./dom.js";
import { Gallery } from "./gallery.js";
import { writeLink } from "./link.js";
import { Stage } from "./stage.js";
import { Store } from "./state.js";

/** @param {() => void} changed */
function startThemes(changed) {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", changed);
  for (const button of all(".theme")) {
    button.addEventListener("click", () => {
      const dark = root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
      root.dataset.theme = dark ? "light" : "dark";
      changed();
      localStorage.setItem("theme", root.dataset.theme);
    });
  }
  try {
    root.dataset.theme = localStorage.getItem("theme") ?? "";
  } catch {
    // A browser that keeps no data for pages follows the system.
  }
}

async function start() {
  for (const element of all("[data-icon]")) {
    element.prepend(icon(element.dataset.icon ?? ""));
    element.title = element.getAttribute("aria-label") ?? "";
  }
  /** @type {import("./types.js").About} */
  const about = await get("about");
  const store = new Store();
  const [gallery, stage] = [new Gallery(about), new Stage(about, store)];
  startThemes(() => stage.recolor());

  // What the command line named opens first, and the gallery stays at `#`.
  if (about.start && !location.href.includes("#")) {
    history.replaceState(null, "", writeLink(about.start));
    if (about.start.note) notify(about.start.note);
  }
  store.start((cause) => {
    gallery.show(store.state === null);
    byId("stage").hidden = store.state === null;
    stage.follow(cause);
  });
  addEventListener("pagehide", () => stage.close());
  addEventListener("pageshow", (event) => event.persisted && stage.follow("navigate"));
}

start().catch(notify);
