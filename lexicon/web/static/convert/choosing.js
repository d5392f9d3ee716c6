// Moving among the words of the result, and choosing a spelling for one.
import { ask, cancel } from "../server.js";
import { state, update } from "../state.js";
import { corrected, endOf, inForce, overlap, without } from "./draft.js";
import { change, finalResult, usableResult } from "./editing.js";
import {
  compoundAround,
  isDoubtful,
  isMarked,
  otherUses,
  previewed,
  runAround,
  unitOffsets,
  wordAt,
} from "./words.js";

const editor = state.convert;
export const OWN_SPELLING = Symbol("the row in which a spelling is typed");

export const focusResult = () => document.getElementById("result")?.focus({ preventScroll: true });

export function moveTo(word) {
  update(editor, { cursor: word.start, picker: null });
  focusResult();
  document.getElementById("cursor")?.scrollIntoView({ block: "nearest" });
}

/** The nearest word after the cursor (step 1) or before it (-1) that passes the test. */
export function neighbour(words, step, test) {
  const from = wordAt(words, editor.cursor ?? -1)?.start ?? editor.cursor ?? -1;
  return step > 0
    ? words.find((word) => word.start > from && test(word))
    : words.findLast((word) => word.start < from && test(word));
}

export async function openDoubtful(step) {
  const words = (usableResult() ?? (await finalResult()))?.words;
  if (!words) return;
  const word = neighbour(words, step, isDoubtful) ?? words.filter(isDoubtful).at(step > 0 ? 0 : -1);
  if (word) openPicker(word);
  else update(editor, { notice: { text: "No doubtful word is left." } });
}

/** Show the candidates of a word, or of another stretch of the written word that it is in. */
export async function openPicker(word, stretch = null) {
  const { words, draft } = usableResult();
  const run = runAround(words, word);
  const { start, form } = stretch ?? word;
  const same = words.find((one) => one.start === start && one.form === form);
  const isUntouched = !words.some((one) => isMarked(one) && overlap(one, { start, form }));
  const current =
    same?.spelling ?? (isUntouched ? form : compoundAround(words, { start, form })?.own);
  const offered = same?.candidates ?? [];
  const picker = {
    word,
    run,
    start,
    form,
    current,
    candidates: offered,
    stretches: stretch ? editor.picker.stretches : [],
    active: current ?? form,
    everywhere: false,
    typed: "",
    loading: true,
    error: null,
  };
  update(editor, { cursor: word.start, picker, notice: null });
  revealPicker();

  const spellings = [...new Set([...offered.map((c) => c.spelling), current ?? form])];
  const reply = await ask("candidates", { ...placeInRun(picker), preset: draft.preset, spellings });
  if (!reply || editor.picker !== picker) return;
  if (reply.error) return update(picker, { loading: false, error: reply.error });

  const stretches = reply.answer.stretches.map((one) => placeInText(run, one));
  const chances = new Map(offered.map((c) => [c.spelling, c.probability]));
  const candidates = reply.answer.candidates.map((c) => ({
    ...c,
    probability: chances.get(c.spelling),
  }));
  update(picker, { candidates, stretches, loading: false });
  // 책을 has no candidates, but 책 has.
  const known = stretches.find((one) => one.start >= word.start && one.start < endOf(word));
  if (!stretch && !isMarked(word) && !candidates.length && known) openPicker(word, known);
}

// The server is told only of the written word, and counts in its code points.
function placeInRun({ run, start, form }) {
  const { direction } = editor.draft;
  return {
    direction,
    word: run.form,
    start: unitOffsets(run.form).indexOf(start - run.start),
    form,
  };
}

const placeInText = (run, { start, form }) => ({
  start: run.start + unitOffsets(run.form)[start],
  form,
});

function revealPicker() {
  document.getElementById("cursor")?.scrollIntoView({ block: "nearest" });
  update(editor, {}); // the list is placed by the word, which may have moved
  document.getElementById("candidates").focus({ preventScroll: true });
}

export function closePicker() {
  cancel("candidates");
  update(editor, { picker: null });
}

export function leavePicker() {
  closePicker();
  focusResult();
}

function activate(row) {
  update(editor.picker, { active: row });
  const focused = row === OWN_SPELLING ? "own-spelling" : "candidates";
  document.getElementById(focused).focus({ preventScroll: true });
  document.getElementById("active-row")?.scrollIntoView({ block: "nearest" });
}

export function moveInPicker(step) {
  const { candidates, form, active } = editor.picker;
  const rows = [...candidates.map((c) => c.spelling), form, OWN_SPELLING];
  activate(rows.at((rows.indexOf(active) + step) % rows.length));
}

export function choose(spelling, everywhere) {
  const { start, form } = editor.picker;
  spell({ start, form }, spelling, everywhere);
}

export async function chooseTyped(everywhere) {
  const { picker } = editor;
  const spelling = picker.typed.trim().toWellFormed();
  const reply = spelling && (await ask("fit", { ...placeInRun(picker), spelling }));
  if (!reply || editor.picker !== picker) return;
  if (reply.error) update(picker, { error: reply.error });
  else spell(placeInText(picker.run, reply.answer), spelling, everywhere);
}

function spell(place, spelling, everywhere) {
  const compound = compoundAround(editor.result.words, place);
  if (compound)
    return spell(compound.word, compound.before + spelling + compound.after, everywhere);
  const { marked, possible } = otherUses(editor.result.words, place);
  const isOnlyUse = !marked.length && !possible.length;
  const starts = [place, ...(everywhere ? marked : [])].map((use) => use.start);
  const outcome =
    spelling === place.form ? `${place.form} stays as it is` : `${place.form} is ${spelling}`;
  const notice =
    everywhere || isOnlyUse
      ? { text: `${outcome}${isOnlyUse ? "" : " everywhere"}, and is in the glossary.` }
      : {
          text: `${outcome} in this place.`,
          action: ["Apply to all", () => spell(place, spelling, true)],
        };
  const draft = corrected(editor.draft, starts, place.form, spelling, everywhere || isOnlyUse);
  change(draft, notice, previewed(editor.result, starts, place.form, spelling));
  focusResult();
}

/** The corrections that made the picker's word what it is. */
export function correctionsInPicker() {
  const all = inForce(editor.draft);
  const own = all.find((correction) => overlap(correction, editor.picker));
  if (!own) return [];
  return own.everywhere ? all.filter((c) => c.everywhere && c.form === own.form) : [own];
}

export function takeBack() {
  change(without(editor.draft, correctionsInPicker()));
  focusResult();
}
