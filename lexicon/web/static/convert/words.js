// The result as words that can be pointed at. The server counts in code points; JavaScript's
// strings, and so all offsets in the page, count a rare Hanja such as 𠀀 twice.
import { endOf, glossaryOf, inForce, isAnnotated } from "./draft.js";

const RUNS = {
  convert: /\p{Script=Hangul}+/gu,
  read: /(?:\p{Script=Han}\p{Variation_Selector}?)+/gu,
};

/** Where each code point of the text starts, and where the last one ends. */
export function unitOffsets(text) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return offsets;
}

/** The draft as the server takes it. */
export function requestFor(draft) {
  const codePoints = new Map(unitOffsets(draft.text).map((unit, point) => [unit, point]));
  const { direction, preset, format, northern } = draft;
  return {
    text: draft.text.toWellFormed(),
    direction,
    preset,
    format,
    northern,
    scope: draft.scope,
    first: draft.first && isAnnotated(draft),
    glossary: Object.fromEntries(glossaryOf(draft)),
    corrections: inForce(draft).map(({ start, form, spelling }) => ({
      start: codePoints.get(start),
      form,
      spelling,
    })),
  };
}

/** The words that the server marked, and between them those that it left as they are. */
export function wordsOf(draft, marked) {
  const { text, direction } = draft;
  const offsets = unitOffsets(text);
  const words = [];
  let done = 0;
  const addLeft = (end) => {
    for (const { 0: form, index } of text.slice(done, end).matchAll(RUNS[direction])) {
      const isEnding = index === 0 && done > 0; // 는 in 政府는
      const state = direction === "read" ? "unread" : "left";
      words.push({ start: done + index, form, spelling: form, shown: form, state, isEnding });
    }
  };
  for (const word of marked) {
    addLeft(offsets[word.start]);
    words.push({ ...word, start: offsets[word.start] });
    done = endOf(words.at(-1));
  }
  addLeft(text.length);
  return words;
}

/** The result with a choice marked at once, since a long text takes seconds to convert again. */
export function previewed(result, starts, form, spelling) {
  const chosen = new Set(starts);
  const written = isAnnotated(result.draft) ? {} : { shown: spelling };
  const preview = (word) =>
    chosen.has(word.start) && word.form === form
      ? { ...word, ...written, spelling, state: "chosen" }
      : word;
  return { ...result, words: result.words.map(preview) };
}

export const isDoubtful = (word) => word.state === "doubtful";
export const isMarked = (word) => word.state !== "left" && word.state !== "unread";
export const wordAt = (words, at) => words.find((word) => word.start <= at && at < endOf(word));

/** The whole written word that a word is part of: 발전소를 for 발전소. */
export function runAround(words, word) {
  let first = words.findIndex((one) => endOf(one) > word.start);
  let last = first;
  while (first > 0 && endOf(words[first - 1]) === words[first].start) first -= 1;
  while (words[last + 1]?.start === endOf(words[last])) last += 1;
  const form = words
    .slice(first, last + 1)
    .map((one) => one.form)
    .join("");
  return { start: words[first].start, form };
}

/**
 * The converted word that a place is part of, cut into the spellings before, at and after it.
 * A word of two syllables is not cut: if 법 in 法科 is wrong, 科 was never meant.
 */
export function compoundAround(words, place) {
  const word = wordAt(words, place.start);
  if (!word || !isMarked(word) || word.form === place.form || endOf(place) > endOf(word))
    return null;
  const [form, spelling] = [[...word.form], [...word.spelling]];
  if (form.length < 3 || form.length !== spelling.length) return null;
  const from = [...word.form.slice(0, place.start - word.start)].length;
  const to = from + [...place.form].length;
  const part = (...range) => spelling.slice(...range).join("");
  return { word, before: part(0, from), own: part(from, to), after: part(to) };
}

/** The other uses of a form: those that are marked, and the unmarked words that begin with it. */
export function otherUses(words, { start, form }) {
  const others = words.filter((word) => word.start !== start && word.form.startsWith(form));
  return {
    marked: others.filter((word) => word.form === form),
    possible: others.filter((word) => word.form !== form && !isMarked(word) && !word.isEnding),
  };
}
