// The frame of the page: which screen an address shows, and the one render.
import * as build from "./build.js";
import * as convert from "./convert/screen.js";
import { el, patch } from "./dom.js";
import * as lookup from "./lookup/screen.js";
import * as missing from "./missing.js";
import { renderWith, state, update } from "./state.js";

// A screen has a `name`, a `view`, and perhaps an `enter`, which reads the address and loads.
const SCREENS = { "/": lookup, "/convert": convert, "/build": build };
const currentScreen = () => SCREENS[state.path] ?? missing;

function header() {
  const link = ([path, screen]) =>
    el("a", { href: path, "aria-current": path === state.path && "page" }, screen.name);
  return el(
    "header",
    {},
    el(
      "a",
      { class: "brand", href: "/" },
      el("img", { src: "/static/icon.svg", alt: "" }),
      el("span", {}, "hanja-lexicon"),
    ),
    el("nav", {}, Object.entries(SCREENS).map(link)),
  );
}

function render() {
  const screen = currentScreen();
  document.title = `${screen.title?.() || screen.name} · hanja-lexicon`;
  const page = el("div", {}, header(), el("main", { key: state.path }, screen.view()));
  patch(document.getElementById("page"), page);
}

function enter() {
  update(state, { path: location.pathname });
  currentScreen().enter?.();
}

function followLink(event) {
  const link = event.target.closest("a[href^='/']");
  if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.href !== location.href) history.pushState(null, "", link.href);
  scrollTo(0, 0);
  enter();
}

await convert.restore();
renderWith(render);
addEventListener("popstate", enter);
addEventListener("click", followLink);
addEventListener("keydown", (event) => currentScreen().onKey?.(event));
enter();
