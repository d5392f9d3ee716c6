// The screen for an address that names no other.
import { el } from "./dom.js";

export const name = "No such page";

export const view = () =>
  el(
    "section",
    { class: "narrow" },
    el("h1", {}, "There is no such page"),
    el(
      "p",
      {},
      "You can ",
      el("a", { href: "/" }, "look a word up"),
      " or ",
      el("a", { href: "/convert" }, "convert a text"),
      ".",
    ),
  );
