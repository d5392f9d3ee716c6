// The editor's keys.
import { state } from "../state.js";
import {
  choose,
  chooseTyped,
  focusResult,
  leavePicker,
  moveInPicker,
  moveTo,
  neighbour,
  openDoubtful,
  openPicker,
  OWN_SPELLING,
} from "./choosing.js";
import { convert, redo, undo, usableResult } from "./editing.js";
import { wordAt } from "./words.js";

const editor = state.convert;

export const KEYS = [
  ["N", "next doubtful word"],
  ["← → ↑ ↓", "move"],
  ["Enter", "open, choose"],
  ["Shift+Enter", "choose for all"],
  ["Esc", "close"],
  ["Ctrl+Z", "undo"],
];

/** While Hangul input is on, the N key reports ㅜ, so a letter goes by its place on the keyboard. */
function keyOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return code.startsWith("Key") ? code.slice("Key".length) : key;
}

export function onKey(event) {
  if (event.isComposing || event.altKey) return;
  const action = event.ctrlKey || event.metaKey ? withControl(event) : withoutControl(event);
  if (!action) return;
  event.preventDefault();
  action();
}

function withControl(event) {
  if (event.target.matches("input[type=text]")) return null; // a small field has its own undo
  return {
    Z: event.shiftKey ? redo : undo,
    Y: redo,
    Enter: convertAndReview,
    A: event.target.id === "result" && (() => getSelection().selectAllChildren(event.target)),
  }[keyOf(event)];
}

function withoutControl(event) {
  const key = keyOf(event);
  const isTyping = event.target.matches("textarea, select, input[type=text]");
  if (key === "F8" || (key === "N" && !isTyping))
    return () => openDoubtful(event.shiftKey ? -1 : 1);
  if (editor.picker) return inPicker(event, key);
  return event.target.id === "result" && !event.shiftKey && usableResult() ? inResult(key) : null;
}

function inPicker({ target, shiftKey }, key) {
  const { active, candidates, form } = editor.picker;
  const everywhere = shiftKey || editor.picker.everywhere;
  const pick = (spelling) => spelling && (() => choose(spelling, everywhere));
  if (key === "Escape") return leavePicker;
  if (!target.closest(".picker") || target.matches("button, a")) return null;
  if (key === "Enter")
    return active === OWN_SPELLING ? () => chooseTyped(everywhere) : pick(active);
  if (key === "ArrowDown" || key === "ArrowUp")
    return () => moveInPicker(key === "ArrowUp" ? -1 : 1);
  if (target.id !== "candidates") return null;
  if (/^\d$/.test(key)) return pick(key === "0" ? form : candidates[key - 1]?.spelling);
  return key === "ArrowLeft" || key === "ArrowRight" ? inResult(key) : null;
}

function inResult(key) {
  const { words } = editor.result;
  const current = wordAt(words, editor.cursor ?? -1);
  const go = (word) => () => word && moveTo(word);
  const isStop = (word) => !word.isEnding;
  switch (key) {
    case "ArrowRight":
      return go(neighbour(words, 1, isStop));
    case "ArrowLeft":
      return go(neighbour(words, -1, isStop));
    case "ArrowDown":
      return go(current ? wordAt(words, startOnNextLine(1)) : words[0]);
    case "ArrowUp":
      return go(current ? wordAt(words, startOnNextLine(-1)) : words[0]);
    case "Home":
      return go(words[0]);
    case "End":
      return go(words.findLast(isStop));
    case "Enter":
    case " ":
      return () => (current ?? words[0]) && openPicker(current ?? words[0]);
    default:
      return null;
  }
}

/** The start of the word that is drawn below the cursor (step 1) or above it (-1). */
function startOnNextLine(step) {
  const sibling = step > 0 ? "nextElementSibling" : "previousElementSibling";
  const cursor = document.getElementById("cursor");
  const from = cursor.getClientRects()[0];
  const isOtherLine = (one, other) => Math.abs(one.top - other.top) > from.height / 2;
  let best = null;
  for (let node = cursor[sibling]; node; node = node[sibling]) {
    const box = node.getClientRects()[0];
    if (!isOtherLine(box, from)) continue;
    if (best && isOtherLine(box, best.box)) break;
    const distance = Math.abs(box.left - from.left);
    if (!best || distance < best.distance) best = { node, box, distance };
  }
  return best ? Number(best.node.dataset.start) : -1;
}

export async function convertAndReview() {
  await convert();
  if (!usableResult() || editor.busy) return;
  focusResult();
  document.querySelector(".result-pane .pane-head").scrollIntoView({ block: "nearest" });
}
