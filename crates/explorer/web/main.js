// Starts the page, and shows the gallery or a board as the address says.

import { get } from "./api.js";
import { all, byId, icon, notify } from "./dom.js";
import { startGallery } from "./gallery.js";
import { readLink, writeLink } from "./link.js";
import { Stage } from "./stage.js";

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
  const stage = new Stage(about);
  startThemes(() => stage.refresh());
  startGallery(about);

  const route = () => {
    let link = null;
    try {
      link = readLink(location.hash);
    } catch (problem) {
      notify(problem);
    }
    byId("gallery").hidden = link !== null;
    byId("stage").hidden = link === null;
    if (link) stage.open(link);
    else stage.close();
  };
  // What the command line named opens first, and the gallery stays at `#`.
  if ((about.sequence || about.saved) && !location.href.includes("#")) {
    const link = writeLink({ id: about.sequence ?? undefined, saved: about.saved });
    history.replaceState(null, "", link);
  }
  addEventListener("hashchange", route);
  addEventListener("pagehide", () => stage.close());
  addEventListener("pageshow", (event) => event.persisted && route());
  route();
}

start().catch(notify);
