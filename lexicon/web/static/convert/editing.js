// Changing the draft: every change is kept for undo, saved, and sent to be converted.
import { ask, cancel } from "../server.js";
import { state, update } from "../state.js";
import { isAnnotated, withText } from "./draft.js";
import { load, onSavedElsewhere, save } from "./storage.js";
import { requestFor, wordsOf } from "./words.js";

const editor = state.convert;
const UNDO_STEPS = 200;
const TYPING_PAUSE = 500; // milliseconds, after which the text is converted and undo takes a step
let typingTimer = null;

export async function restore() {
  editor.draft = await load();
  // Two tabs show one draft, so that neither saves its old one over the other's work.
  onSavedElsewhere(async () => {
    const past = [...editor.past, editor.draft].slice(-UNDO_STEPS);
    update(editor, { draft: await load(), past, future: [], picker: null, notice: null });
    if (state.path === "/convert") convertSoon();
  });
}

/** The result, unless it is of another text or an error has come since. */
export function usableResult() {
  const { result, draft, error } = editor;
  const isOfThisText =
    result?.draft.text === draft.text && result.draft.direction === draft.direction;
  return isOfThisText && !error ? result : null;
}

let converting = Promise.resolve();

export function convert() {
  clearTimeout(typingTimer);
  typingTimer = null;
  converting = request(editor.draft);
  return converting;
}

async function request(draft) {
  if (!draft.text.trim()) {
    cancel("edit");
    update(editor, { result: null, busy: false, error: null, cursor: null });
    return;
  }
  update(editor, { busy: true });
  const reply = await ask("edit", requestFor(draft));
  if (!reply) return;
  const { answer, error = null } = reply;
  const result = answer ? { ...answer, draft, words: wordsOf(draft, answer.words) } : editor.result;
  update(editor, { result, error, busy: false });
}

/** The result once it has caught up with the draft, so that a copy has the last correction. */
export async function finalResult() {
  if (typingTimer) convert();
  while (editor.busy) await converting;
  return usableResult();
}

function convertSoon() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(convert, TYPING_PAUSE);
}

async function adopt(draft, changes) {
  const closed = { picker: null, notice: null, table: null, fileError: null, glossaryError: null };
  update(editor, { draft, ...closed, ...changes });
  const saved = await save(draft);
  if (saved !== editor.saved) update(editor, { saved });
}

const withStep = () => ({ past: [...editor.past, editor.draft].slice(-UNDO_STEPS), future: [] });

export function change(draft, notice = null, result = editor.result) {
  adopt(draft, { ...withStep(), notice, result });
  return convert();
}

export function typeText({ target }) {
  const draft = withText(editor.draft, target.value, target.selectionEnd);
  adopt(draft, { ...(typingTimer ? {} : withStep()), cursor: null });
  convertSoon();
}

/** The scopes that mean something in this direction and format, the command's default first. */
export function scopesFor(draft) {
  const isConverting = draft.direction === "convert";
  if (!isAnnotated(draft)) return isConverting ? ["words", "all"] : ["all"];
  return isConverting ? ["words", "all", "homophones"] : ["all", "words", "homophones"];
}

export function setOption(name, value) {
  const draft = { ...editor.draft, [name]: value };
  const scopes = scopesFor(draft);
  const keepsScope = name !== "direction" && scopes.includes(draft.scope);
  change(keepsScope ? draft : { ...draft, scope: scopes[0] });
}

export function startAgain() {
  const draft = { ...editor.draft, text: "", document: null, corrections: [] };
  change(draft, { text: "The text and its corrections are cleared.", action: ["Undo", undo] });
  document.getElementById("source").focus();
}

export function undo() {
  const { past, draft, future } = editor;
  if (!past.length) return;
  adopt(past.at(-1), { past: past.slice(0, -1), future: [...future, draft] });
  convert();
}

export function redo() {
  const { past, draft, future } = editor;
  if (!future.length) return;
  adopt(future.at(-1), { past: [...past, draft], future: future.slice(0, -1) });
  convert();
}
