// Look up: one box for a word, a pattern, Hanja, a sentence or a meaning.
import { el } from "../dom.js";
import { alert, hint, lookupAddress, wordLink } from "../parts.js";
import { ask, cancel } from "../server.js";
import { state, update } from "../state.js";
import { answerView } from "./answer.js";

const lookup = state.lookup;
const LONGEST_IN_ADDRESS = 200; // a longer text is kept in the browser's history instead
const LONGEST_PREFIX = 20;

const EXAMPLES = [
  ["A word", "공사", "its spellings in Hanja, the likeliest first"],
  ["Hanja", "國際聯合", "its reading, and each character's"],
  ["A pattern", "발전*", "* is any characters, and ? is one"],
  ["A sentence", "政府는 發電所 建設을 始作했다", "read in Hangul, or converted from it"],
  ["A meaning", "번개", "the words whose meaning has it"],
];

export const name = "Look up";
export const title = () => [...lookup.query].slice(0, 30).join("");

/** The address says what is asked, so Back and a reload show the same box and the same answer. */
export async function enter() {
  const address = new URLSearchParams(location.search);
  const query = history.state?.query ?? address.get("form") ?? "";
  const era = address.get("era") === "historical" ? "historical" : "modern";
  const isAsked = Boolean(query.trim());
  cancel("complete");
  update(lookup, { typed: query, query, era, busy: isAsked, error: null, completions: [] });
  if (!isAsked || matchMedia("(pointer: fine)").matches) document.getElementById("query").select();
  if (!isAsked) {
    cancel("search");
    return update(lookup, { answer: null });
  }
  const reply = await ask("search", { query: query.toWellFormed(), era });
  if (reply) update(lookup, { answer: reply.answer ?? null, error: reply.error, busy: false });
}

function go(query, era) {
  const isShort = query.length <= LONGEST_IN_ADDRESS;
  const isNew = query !== lookup.query || era !== lookup.era;
  const address = isShort && query ? lookupAddress(query, era) : "/";
  history[isNew ? "pushState" : "replaceState"](isShort ? null : { query }, "", address);
  enter();
}

async function type({ target }) {
  update(lookup, { typed: target.value });
  const query = target.value.slice(0, LONGEST_PREFIX).toWellFormed();
  const reply = await ask("complete", { query, era: lookup.era });
  if (reply) update(lookup, { completions: reply.answer?.forms ?? [] });
}

export function view() {
  const submit = (event) => {
    event.preventDefault();
    go(lookup.typed.trim(), lookup.era);
  };
  const { answer, busy, completions, era } = lookup;
  return el(
    "div",
    { class: "narrow" },
    el(
      "form",
      { class: "search", role: "search", onsubmit: submit },
      el("input", {
        id: "query",
        type: "search",
        lang: "ko",
        autocomplete: "off",
        value: lookup.typed,
        oninput: type,
        "aria-label": "A word, a pattern, Hanja, a sentence or a meaning",
        placeholder: "A word, Hanja, a sentence or a meaning",
      }),
      el("button", { class: "primary" }, "Look up"),
    ),
    el(
      "p",
      { class: "completions" },
      completions.map((form) => wordLink(form, era)),
    ),
    alert(lookup.error),
    answer &&
      el(
        "div",
        { id: "answer", key: answer, "aria-busy": busy },
        answerView(answer, (chosen) => go(lookup.query, chosen)),
      ),
    !answer && busy && hint("Looking up…"),
    !lookup.query.trim() && examples(),
  );
}

function examples() {
  const example = ([kind, query, gives]) =>
    el("li", {}, el("span", {}, kind), wordLink(query), el("span", { class: "hint" }, gives));
  return el("ul", { class: "pane examples" }, EXAMPLES.map(example));
}
