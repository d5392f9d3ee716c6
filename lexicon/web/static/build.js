// This build: the store's figures, its sources and their licences, and the hard words.
import { el } from "./dom.js";
import {
  alert,
  bar,
  counted,
  folded,
  hint,
  korean,
  lookupAddress,
  number,
  percent,
  reasonFor,
  table,
} from "./parts.js";
import { ask } from "./server.js";
import { state, update } from "./state.js";

const build = state.build;
const HARD_WORDS_UNFOLDED = 24;

export const name = "This build";

export async function enter() {
  const reply = await ask("overview");
  if (reply) update(build, { stats: reply.answer ?? null, error: reply.error });
}

export function view() {
  const { stats, error } = build;
  return el(
    "div",
    { class: "narrow" },
    el("h1", {}, "This build"),
    alert(error),
    stats && [
      totals(stats),
      sources(stats.sources),
      stats.tokens > 0 && [
        ambiguity(stats),
        hardWords(stats.hard_words),
        priors(stats.prior_histogram),
      ],
      hint(`Fingerprint of the inputs: ${stats.fingerprint}`),
    ],
  );
}

const card = (title, ...children) =>
  el("section", { class: "pane card" }, el("h2", {}, title), children);
const tile = (figure, meaning) =>
  el("li", {}, el("b", {}, figure), el("span", { class: "hint" }, meaning));

function totals(stats) {
  return el(
    "ul",
    { class: "pane card tiles" },
    tile(number(stats.forms), "words in Hangul"),
    tile(number(stats.candidates), "spellings in Hanja"),
    tile(number(stats.ambiguous_forms), "words with several spellings"),
    tile(number(stats.rejected_pairs), "pairs rejected"),
  );
}

function sources(infos) {
  const restricted = infos.filter((source) => !source.commercial).map((source) => source.name);
  const row = (source) => [
    [
      el("b", {}, source.name),
      hint([source.version, source.era && `${source.era} Korean`].filter(Boolean).join(", ")),
    ],
    [
      el("p", {}, source.licence),
      !source.commercial && el("span", { class: "tag warning" }, "no commercial use"),
    ],
    counted(source.read, ...source.read_unit),
    counted(source.kept, ...source.kept_unit),
    leftOut(source),
  ];
  return card(
    "Sources",
    restricted.length > 0
      ? el(
          "p",
          { class: "caution" },
          `This build is not cleared for commercial use: the licence of ${restricted.join(", ")} ` +
            "forbids it or is not stated.",
        )
      : hint("The licence of every source allows commercial use."),
    table(["Source", "Licence", "Read", "Kept", "Left out"], infos.map(row)),
    hint("A pair is a word in Hangul with one spelling in Hanja. One document gives many pairs."),
  );
}

function leftOut({ skipped, rejected, read_unit: readUnit, kept_unit: keptUnit }) {
  const unitOf = (reason) => (reason.endsWith(" line") ? ["line"] : readUnit);
  const items = [
    ...Object.entries(skipped).map(([reason, count]) => ({ reason, count, unit: unitOf(reason) })),
    ...Object.entries(rejected).map(([reason, count]) => ({ reason, count, unit: keptUnit })),
  ];
  const total = (alike) =>
    counted(
      alike.reduce((sum, { count }) => sum + count, 0),
      ...alike[0].unit,
    );
  const summary = [...Map.groupBy(items, ({ unit }) => unit[0]).values()].map(total).join(", ");
  const line = ({ reason, count, unit }) =>
    hint(`${counted(count, ...unit)}: ${reasonFor(reason)}`);
  return items.length ? folded(summary, items.map(line)) : "nothing";
}

function ambiguity(stats) {
  const share = (figure) => (stats[figure] === null ? "–" : percent(stats[figure]));
  return card(
    "Ambiguity",
    hint(`Counted on ${number(stats.tokens)} uses of Hanja words in mixed-script text.`),
    el(
      "ul",
      { class: "tiles" },
      tile(share("ambiguous_share"), "of the uses are of a word with several spellings"),
      tile(share("ambiguous_baseline"), "of those have the word's commonest spelling"),
      tile(share("hard_share"), "of the uses are of a hard word"),
      tile(share("hard_baseline"), "of those have the word's commonest spelling"),
    ),
  );
}

function hardWords(words) {
  const word = ({ form, hanja, share }) =>
    el(
      "li",
      {},
      el("a", { href: lookupAddress(form, "historical"), lang: "ko" }, form),
      korean(hanja),
      el("span", { class: "hint" }, percent(share)),
    );
  const grid = (some) => el("ul", { class: "hard" }, some.map(word));
  const rest = words.slice(HARD_WORDS_UNFOLDED);
  return (
    words.length > 0 &&
    card(
      counted(words.length, "hard word"),
      hint(
        "Frequent words that mixed-script text often spells in more than one way, the most used first. " +
          "Each has its likeliest spelling in old text, with the likelihood that its entry shows.",
      ),
      grid(words.slice(0, HARD_WORDS_UNFOLDED)),
      rest.length > 0 && folded(counted(rest.length, "more word"), grid(rest)),
    )
  );
}

function priors(histogram) {
  const most = Math.max(...histogram, 1);
  const row = (count, tenth) =>
    el(
      "li",
      {},
      el("span", {}, `${tenth * 10}–${tenth * 10 + 10}%`),
      bar(count / most),
      el("span", {}, counted(count, "word")),
    );
  return card(
    "How often a word is written in Hanja",
    hint(
      "Words by their sino prior: the share of their uses that mixed-script text writes in Hanja.",
    ),
    el("ol", { class: "histogram" }, histogram.map(row)),
  );
}
