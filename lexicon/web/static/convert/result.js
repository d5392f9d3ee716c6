// The converted text, with what the colours mean and what can be done with it.
import { el } from "../dom.js";
import { button, counted, hint } from "../parts.js";
import { state } from "../state.js";
import { openDoubtful, openPicker } from "./choosing.js";
import { endOf } from "./draft.js";
import { redo, undo, usableResult } from "./editing.js";
import { copyText, downloadResult } from "./files.js";
import { KEYS } from "./keys.js";
import { isDoubtful, wordAt } from "./words.js";

const editor = state.convert;

const LEGEND = {
  convert: [
    ["sure", "Converted"],
    ["doubtful", "Doubtful: under 80% sure"],
    ["chosen", "Your choice"],
    ["glossary", "From the glossary"],
  ],
  read: [
    ["sure", "Read"],
    ["doubtful", "Doubtful: often read otherwise, or unknown"],
    ["chosen", "Your choice"],
    ["glossary", "From the glossary"],
  ],
};
const NOTHING_TO_DO = { convert: "No Hangul to convert", read: "No Hanja to read" };

export function resultView() {
  const { result, busy, draft } = editor;
  const usable = usableResult();
  const doubtful = usable?.words.filter(isDoubtful).length ?? 0;
  const download = draft.document ? "Download file" : "Download text";
  return el(
    "section",
    { class: "pane result-pane", "aria-label": "Result" },
    el(
      "div",
      { class: `pane-head${busy ? " busy" : ""}` },
      el("h2", {}, "Result"),
      el("span", { class: "progress", role: "status" }, progress(usable, doubtful)),
      el(
        "div",
        { class: "actions" },
        button("Next doubtful", () => openDoubtful(1), {
          class: "opens-picker",
          disabled: !doubtful,
          title: "N",
        }),
        button("↶", undo, {
          "aria-label": "Undo",
          title: "Undo (Ctrl+Z)",
          disabled: !editor.past.length,
        }),
        button("↷", redo, {
          "aria-label": "Redo",
          title: "Redo (Ctrl+Y)",
          disabled: !editor.future.length,
        }),
        button("Copy", copyText, { disabled: !usable }),
        button(download, downloadResult, { disabled: !usable }),
      ),
    ),
    result
      ? text(result, usable)
      : el("div", { class: "empty" }, hint("The result appears here as you type.")),
    el(
      "div",
      { class: "pane-foot" },
      el(
        "ul",
        { class: "legend", "aria-label": "What the colours mean" },
        LEGEND[draft.direction].map(([name, meaning]) =>
          el("li", {}, el("i", { class: name }), meaning),
        ),
      ),
      hint("Click or tap any word to change it, also one that has no colour."),
      el(
        "ul",
        { class: "keys", "aria-label": "Keys" },
        KEYS.map(([key, meaning]) => el("li", {}, el("kbd", {}, key), " ", meaning)),
      ),
    ),
  );
}

function progress(usable, doubtful) {
  if (editor.busy) return "Converting…";
  if (!usable) return editor.result && "Out of date";
  if (!usable.words.length) return NOTHING_TO_DO[usable.draft.direction];
  return doubtful ? counted(doubtful, "doubtful word") : "No doubtful words";
}

function text(result, usable) {
  const current = usable && wordAt(result.words, editor.cursor ?? -1);
  const nodes = [...nodesOf(result)];
  if (current) nodes[2 * result.words.indexOf(current) + 1] = wordNode(current, "cursor");
  return {
    ...el("div", {
      id: "result",
      class: usable ? result.draft.format : `${result.draft.format} stale`,
      lang: "ko",
      translate: "no",
      tabindex: 0,
      role: "application",
      "aria-label": "Converted text",
      "aria-busy": editor.busy,
      "aria-activedescendant": current && "cursor",
      onclick: openClicked,
    }),
    children: nodes,
  };
}

// A long text has tens of thousands of words, which are described once and not at each key.
const described = new WeakMap();

/** The text before each word, the word, and last the text after them all. */
function nodesOf(result) {
  if (!described.has(result)) {
    const { words, draft } = result;
    const gapBefore = (at) => draft.text.slice(at ? endOf(words[at - 1]) : 0, words[at]?.start);
    const nodes = words.flatMap((word, at) => [gapBefore(at), wordNode(word)]);
    described.set(result, [...nodes, gapBefore(words.length)]);
  }
  return described.get(result);
}

function wordNode({ start, state: kind, shown, ruby }, id = null) {
  const content = ruby ? el("ruby", {}, shown, el("rt", {}, ruby)) : shown;
  return el(
    "span",
    { id, class: `word ${kind}`, role: id && "button", "data-start": start },
    content,
  );
}

function openClicked({ target }) {
  const start = target.closest(".word")?.dataset.start;
  if (start === undefined || !usableResult() || !getSelection().isCollapsed) return;
  openPicker(wordAt(editor.result.words, Number(start)));
}
