// A draft is all of an editor's work. Drafts are never changed, so undo only keeps the old ones.
//
// A correction is `{ direction, start, form, spelling, everywhere, before, after }`. It holds for
// one place in the text. With `everywhere` it is also a row of the glossary, for as long as that
// place lasts. `before` and `after` are its neighbours, which find the place again after an edit.

const NEIGHBOURS = 30; // characters kept on each side of a correction
const TELLING = 8; // so many of them show that a word is the same use, and no other

export const EMPTY = {
  text: "",
  document: null, // `{ name, content }` of the file whose prose the text is
  corrections: [],
  terms: { convert: [], read: [] }, // the rows that were loaded or typed: [form, spelling]
  direction: "convert",
  preset: "modern",
  scope: "words",
  format: "plain",
  first: false,
  northern: false,
};

export const endOf = (place) => place.start + place.form.length;
export const overlap = (one, other) => one.start < endOf(other) && other.start < endOf(one);
export const isAnnotated = (draft) => draft.format === "gloss" || draft.format === "ruby";

const ownCorrections = (draft) => draft.corrections.filter((c) => c.direction === draft.direction);
export const inForce = (draft) => ownCorrections(draft).filter((c) => c.start !== null);
export const adrift = (draft) => ownCorrections(draft).filter((c) => c.start === null);

/** Each form's spelling. A choice made in the text wins over a row that was loaded. */
export function glossaryOf(draft) {
  const chosen = inForce(draft)
    .filter((c) => c.everywhere)
    .map((c) => [c.form, c.spelling]);
  return new Map([...draft.terms[draft.direction], ...chosen]);
}

function placed(correction, start, text) {
  const end = start + correction.form.length;
  const before = text.slice(Math.max(start - NEIGHBOURS, 0), start);
  return { ...correction, start, before, after: text.slice(end, end + NEIGHBOURS) };
}

/** The draft with `form` spelt so at each of these starts. */
export function corrected(draft, starts, form, spelling, everywhere) {
  const choice = { direction: draft.direction, form, spelling, everywhere };
  const added = starts.map((start) => placed(choice, start, draft.text));
  const isReplaced = (old) =>
    old.direction === draft.direction &&
    ((everywhere && old.form === form) ||
      (old.start !== null && added.some((c) => overlap(c, old))));
  return { ...draft, corrections: [...draft.corrections.filter((c) => !isReplaced(c)), ...added] };
}

export function without(draft, corrections) {
  return { ...draft, corrections: draft.corrections.filter((c) => !corrections.includes(c)) };
}

/** The draft with these rows in its glossary. A row with no spelling is taken out. */
export function withTerms(draft, rows) {
  const changed = new Map(rows);
  const terms = [...new Map([...draft.terms[draft.direction], ...changed])];
  const overruled = ownCorrections(draft).filter((c) => c.everywhere && changed.has(c.form));
  return {
    ...without(draft, overruled),
    terms: { ...draft.terms, [draft.direction]: terms.filter(([, spelling]) => spelling) },
  };
}

/** The draft with another text, in which the corrections follow their words. */
export function withText(draft, text, caret = 0) {
  // An edit ends at the caret, which tells where it was made if the text repeats itself.
  const tail = sharedTail(draft.text, text.slice(caret));
  const head = Math.min(sharedHead(draft.text, text), draft.text.length - tail, text.length - tail);
  const shifted = (correction) => {
    if (correction.start === null) return null;
    if (endOf(correction) <= head) return correction.start;
    const isInTail = correction.start >= draft.text.length - tail;
    return isInTail ? correction.start + text.length - draft.text.length : null;
  };
  const corrections = draft.corrections.map((correction) => {
    const start = shifted(correction);
    return start === null ? { ...correction, start } : placed(correction, start, text);
  });
  // A word that was cut and pasted, or retyped, is found again by its neighbours.
  corrections.forEach((correction, at) => {
    const start =
      correction.start === null ? sought(correction, text, head, text.length - tail) : null;
    if (start === null) return;
    const found = placed(correction, start, text);
    const isTaken = (c) => c.direction === found.direction && c.start !== null && overlap(c, found);
    if (!corrections.some(isTaken)) corrections[at] = found;
  });
  return { ...draft, text, corrections };
}

/** The start of the one use in the changed stretch that has the most of the old neighbours. */
function sought({ before, form, after }, text, from, to) {
  if (text === before + form + after) return before.length;
  const least = Math.max(Math.min(TELLING, before.length + after.length), 1);
  const first = Math.max(from - form.length + 1, 0);
  const stretch = text.slice(first, to + form.length - 1);
  const uses = [];
  for (let at = stretch.indexOf(form); at >= 0; at = stretch.indexOf(form, at + 1)) {
    const [start, end] = [first + at, first + at + form.length];
    const shared = sharedTail(before, text.slice(0, start)) + sharedHead(after, text.slice(end));
    if (shared >= least) uses.push({ start, shared });
  }
  const [best, next] = uses.sort((one, other) => other.shared - one.shared);
  return best && best.shared !== next?.shared ? best.start : null;
}

function sharedHead(one, other) {
  let size = 0;
  while (size < one.length && one[size] === other[size]) size += 1;
  return size;
}

function sharedTail(one, other) {
  let size = 0;
  while (size < one.length && one.at(-1 - size) === other.at(-1 - size)) size += 1;
  return size;
}
