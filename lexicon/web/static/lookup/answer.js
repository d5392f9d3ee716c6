// What the box found: a form's entry, a spelling's readings, a sentence, or a list of matches.
import { el } from "../dom.js";
import {
  counted,
  folded,
  hint,
  korean,
  lookupAddress,
  reasonFor,
  segments,
  table,
  wordLink,
} from "../parts.js";
import { candidateView, definitions, matchView, readingView } from "./candidate.js";

const ERAS = [
  ["modern", "Today's text"],
  ["historical", "Old text"],
];
const MOST_UNFOLDED = 6;

export function answerView(answer, setEra) {
  const { entry, spelling, pattern, sentence, meanings, rejected } = answer;
  const found = [
    entry && entryView(entry, answer, setEra),
    spelling && spellingView(spelling, answer),
    pattern && patternView(pattern, answer.era),
    sentence && sentenceView(sentence, answer.era),
  ].filter(Boolean);
  return [
    found,
    meanings.length > 0 &&
      meaningsView(
        answer,
        entry?.candidates.some((c) => !c.rare),
      ),
    !found.length && !meanings.length && nothingView(answer),
    rejected.length > 0 && rejectedView(rejected),
  ];
}

const card = (...children) => el("article", { class: "pane card" }, children);
const list = (items) => el("ol", { class: "candidates" }, items);
const endingHint = (typed) => typed && hint(korean(typed), " is this word with an ending.");

/** A link to some Hanja, with how it is read. */
const chip = (hanja, reading, era) =>
  el(
    "li",
    {},
    el("a", { href: lookupAddress(hanja, era), lang: "ko" }, korean(hanja, "spelling"), reading),
  );

function entryView(entry, { stem_of: stemOf, era }, setEra) {
  const { form, candidates, native_senses: native } = entry;
  const shown = candidates.filter((c) => !c.rare).slice(0, MOST_UNFOLDED);
  const rest = candidates.filter((c) => !shown.includes(c));
  const views = (some) => list(some.map((c) => candidateView(c, era)));
  const rare = shown.length ? "rarer spelling" : "rare homophone";
  const tail = rest.length > 0 && folded(counted(rest.length, rare), views(rest));
  return card(
    el(
      "div",
      { class: "card-head" },
      el("h1", { lang: "ko" }, form),
      shown.length > 0 && segments("Rank by", ERAS, era, setEra),
    ),
    endingHint(stemOf),
    shown.length
      ? hint(
          `${counted(candidates.length, "spelling")} in Hanja. The likelihood is a spelling's ` +
            "chance among them, before any context is known.",
        )
      : el("p", {}, "This word has no Hanja."),
    views(shown),
    shown.length > 0 && tail,
    shown.length > 0 &&
      native.length > 0 &&
      el("h2", { class: "native" }, "Also a word with no Hanja"),
    native.length > 0 && definitions(native),
    !shown.length && tail,
    entry.modern_hangul > 0 &&
      hint(`Labelled text of today leaves it in Hangul ${counted(entry.modern_hangul, "time")}.`),
    entry.sino_prior !== null &&
      hint(
        `Mixed-script text writes it in Hanja ${counted(entry.n_hanja, "time")} and in Hangul ` +
          `${counted(entry.n_hangul, "time")}, so its sino prior is ${entry.sino_prior.toFixed(2)}.`,
      ),
  );
}

function spellingView({ hanja, readings, entries, characters }, { stem_of: stemOf, era }) {
  const character = ({ hanja: one, hun }) => chip(one, hun, era);
  const usage = ({ form }) =>
    readings.length > 1 && (form === readings[0] ? "usual reading" : "other reading");
  // The 훈음 of a word's characters stand above its readings, and are not given twice.
  const reading = (match) =>
    readingView(characters.length > 1 ? { ...match, hun: [] } : match, usage(match), era);
  const unlisted = readings.filter((one) => !entries.some(({ form }) => form === one));
  return card(
    el(
      "h1",
      { lang: "ko" },
      readings[0] ?? entries[0]?.form,
      " ",
      el("span", { class: "original" }, hanja),
    ),
    endingHint(stemOf),
    !entries.length &&
      hint("The lexicon has no entry for it. The reading comes from its characters."),
    characters.length > 1 && el("ul", { class: "characters" }, characters.map(character)),
    list(entries.map(reading)),
    entries.length > 0 &&
      unlisted.length > 0 &&
      hint("Also read ", korean(unlisted.join(", ")), "."),
  );
}

function patternView({ pattern, entries, more }, era) {
  return card(
    el("h1", { lang: "ko" }, pattern),
    hint(
      more
        ? `The ${entries.length} most used words that fit. Narrow the pattern to see others.`
        : `${counted(entries.length, "word fits", "words fit")}, the most used first.`,
    ),
    list(entries.map((match) => matchView(match, era))),
  );
}

function sentenceView({ output, words, unknown }, era) {
  const word = ({ hanja, form }) => chip(hanja, form, era);
  return card(
    el("p", { class: "sentence", lang: "ko" }, output),
    unknown.length > 0 && hint("No reading is known for ", korean(unknown.join(" ")), "."),
    words.length > 0 && el("ul", { class: "characters" }, words.map(word)),
    hint(
      "To correct a text word by word, paste it in ",
      el("a", { href: "/convert" }, "Convert"),
      ".",
    ),
  );
}

function meaningsView({ query, meanings, era }, isSecondary) {
  const title = [`${counted(meanings.length, "word")} with “`, korean(query), "” in a meaning"];
  const matches = list(meanings.map((match) => matchView(match, era, query)));
  return card(isSecondary ? folded(title, matches) : [el("h2", {}, title), matches]);
}

function nothingView({ query, era }) {
  const isWord = /^[\p{Script=Hangul}\p{Script=Han}]{1,10}$/u.test(query);
  return card(
    el("h2", {}, "Nothing found"),
    hint(
      "No word is written so, and no meaning in this build has it. The starter build holds no " +
        "definitions: a dictionary in its recipe adds them. ",
      isWord && ["Try the pattern ", wordLink(`*${query}*`, era), "."],
    ),
  );
}

function rejectedView(rejected) {
  const row = ({ hanja, form, source, reason, alignment }) => [
    korean(hanja),
    korean(form),
    source,
    `${reason}: ${reasonFor(reason)}`,
    korean(alignment),
  ];
  return card(
    folded(
      `${counted(rejected.length, "pair")} that the build rejected`,
      table(["Hanja", "Hangul", "Source", "Reason", "Alignment"], rejected.map(row)),
    ),
  );
}
