// One candidate, with each of its figures under a name.
import { el } from "../dom.js";
import { bar, counted, folded, hint, korean, lookupAddress, percent, wordLink } from "../parts.js";

const MOST_DEFINITIONS = 3;
const VERDICTS = {
  northern: "North Korean reading",
  period: "an older reading",
  user: "your own word",
};

const spellingLink = (hanja, era) =>
  el("a", { class: "spelling", lang: "ko", href: lookupAddress(hanja, era) }, hanja);

/** Under a form: how likely this spelling is. */
export function candidateView(candidate, era) {
  const { hanja, share } = candidate;
  return el(
    "li",
    {},
    spellingLink(hanja, era),
    details(candidate),
    el("div", { class: "figure" }, el("b", {}, percent(share)), " likelihood", bar(share)),
  );
}

/** Under a spelling: one of its readings. A likelihood would compare it with other spellings. */
export function readingView(match, usage, era) {
  return el(
    "li",
    {},
    el("span", { class: "spelling" }, wordLink(match.form, era)),
    details(match),
    usage && el("div", { class: "figure" }, usage),
  );
}

/** In a list of matches. The meaning that is shown is one that has the text sought. */
export function matchView(match, era, sought = "") {
  const texts = match.meanings.map((meaning) => meaning.text).filter(Boolean);
  const meaning = texts.find((text) => text.toLowerCase().includes(sought.toLowerCase()));
  return el(
    "li",
    { class: "match" },
    el("span", { class: "pair" }, spellingLink(match.hanja, era), wordLink(match.form, era)),
    el("div", { class: "details" }, korean(meaning ?? hunOf(match)), hint(uses(match).join(" · "))),
  );
}

const hunOf = ({ hun }) => hun.join(" · ");

export function definitions(senses) {
  const label = ({ pos, field, level }) => [pos, field, level].filter(Boolean).join(", ");
  const defined = senses.filter((sense) => sense.definition);
  if (!defined.length) {
    const labels = new Set(["pos", "field"].flatMap((kind) => senses.map((sense) => sense[kind])));
    return el(
      "p",
      { class: "tags" },
      [...labels].filter(Boolean).map((text) => korean(text, "tag")),
    );
  }
  const shown = [...new Map(defined.map((sense) => [sense.definition, sense])).values()];
  const item = (sense) =>
    el(
      "li",
      { lang: sense.language ?? "ko" },
      label(sense) && korean(label(sense), "tag"),
      sense.definition,
      sense.examples.length > 0 && el("q", { lang: "ko" }, sense.examples[0]),
    );
  const more = shown.slice(MOST_DEFINITIONS);
  return el(
    "div",
    { class: "senses" },
    el("ul", {}, shown.slice(0, MOST_DEFINITIONS).map(item)),
    more.length > 0 && folded(counted(more.length, "more meaning"), el("ul", {}, more.map(item))),
  );
}

function details(candidate) {
  const { collocations, variants, verdict, sources, spelling_of: usual } = candidate;
  const hun = hunOf(candidate);
  const notes = [
    ...uses(candidate),
    variants.length > 0 && `also written ${variants.join(" ")}`,
    usual && `usually spelt ${usual}`,
    VERDICTS[verdict],
  ];
  return el(
    "div",
    { class: "details" },
    hun && el("p", { class: "hun", lang: "ko" }, hun),
    definitions(candidate.senses),
    collocations.length > 0 &&
      el("p", {}, el("span", { class: "hint" }, "Used in "), korean(collocations.join(", "))),
    hint(notes.filter(Boolean).join(" · ")),
    hint(`From ${Object.keys(sources).join(", ")}`),
  );
}

function uses({ modern_count: modern, historical_count: historical, surveyed }) {
  return [
    modern > 0 && `${counted(modern, "use")} today`,
    surveyed > 0 && `${counted(surveyed, "use")} in a frequency survey`,
    historical > 0 && `${counted(historical, "use")} in old text`,
  ].filter(Boolean);
}
