// The list of a word's candidates. It stands outside the result, so a selection never holds it.
import { el } from "../dom.js";
import { alert, bar, button, hint, korean, lookupAddress, percent, segments } from "../parts.js";
import { state, update } from "../state.js";
import {
  choose,
  chooseTyped,
  closePicker,
  correctionsInPicker,
  leavePicker,
  openPicker,
  OWN_SPELLING,
  takeBack,
} from "./choosing.js";
import { compoundAround, otherUses } from "./words.js";

const editor = state.convert;
const GAP = 8; // pixels between the list and its word, or the window's edge
const SCRIPTS = { convert: ["Hangul", "spelling"], read: ["Hanja", "reading"] };

export function pickerView() {
  const { picker, draft } = editor;
  if (!picker) return null;
  const [script, noun] = SCRIPTS[draft.direction];
  const isEmpty = !picker.loading && !picker.error && !picker.candidates.length;
  const attributes = {
    class: "picker",
    role: "dialog",
    "aria-label": `Choose a ${noun}`,
    after: place,
  };
  return el(
    "div",
    attributes,
    el(
      "div",
      { class: "picker-head" },
      stretches(picker),
      button("×", leavePicker, { class: "close", "aria-label": "Close" }),
    ),
    reach(picker),
    el(
      "div",
      {
        id: "candidates",
        role: "listbox",
        tabindex: 0,
        "aria-label": `Candidates of ${picker.form}`,
        "aria-activedescendant": picker.active !== OWN_SPELLING && "active-row",
        "aria-busy": picker.loading,
      },
      el(
        "div",
        { class: "rows" },
        picker.candidates.map(candidateRow),
        isEmpty && hint(`The lexicon has no ${noun} for it.`),
      ),
      row(
        picker.form,
        0,
        korean(picker.form, "spelling"),
        el("span", { class: "about" }, `Keep in ${script}`),
      ),
    ),
    alert(picker.error),
    ownSpelling(picker, noun),
    el(
      "div",
      { class: "picker-foot" },
      el("a", { href: lookupAddress(picker.form) }, "Look up ", korean(picker.form)),
      correctionsInPicker().length > 0 &&
        button("Take my choice back", takeBack, { class: "link" }),
      picker.candidates.some((c) => c.probability) && el("span", {}, "% is the chance here"),
    ),
  );
}

/** The word, and the other stretches of the written word that the lexicon knows: 법, 과, 법과. */
function stretches(picker) {
  const isShown = (one) => one.start === picker.start && one.form === picker.form;
  const all = picker.stretches.some(isShown) ? picker.stretches : [picker, ...picker.stretches];
  const chip = (one) =>
    button(one.form, () => openPicker(picker.word, one), {
      lang: "ko",
      "aria-pressed": isShown(one),
    });
  return el(
    "div",
    { class: "stretches", role: "group", "aria-label": "Part of the word" },
    all.map(chip),
  );
}

function reach(picker) {
  const { words } = editor.result;
  const { marked, possible } = otherUses(words, compoundAround(words, picker)?.word ?? picker);
  if (!marked.length && !possible.length) return null;
  const all = possible.length ? "All uses" : `All ${marked.length + 1} uses`;
  return segments(
    "Change",
    [
      [false, "This one"],
      [true, all],
    ],
    picker.everywhere,
    (everywhere) => update(picker, { everywhere }),
  );
}

function candidateRow({ spelling, probability, hun, meaning, collocations }, at) {
  return row(
    spelling,
    at < 9 ? at + 1 : null,
    korean(spelling, "spelling"),
    el(
      "span",
      { class: "about", lang: "ko" },
      hun?.length > 0 && el("span", { class: "hun" }, hun.join(" · ")),
      meaning && el("span", { class: "meaning" }, meaning),
      collocations?.length > 0 && el("span", { class: "meaning" }, collocations.join(", ")),
    ),
    probability > 0 && el("span", { class: "chance" }, percent(probability), bar(probability)),
  );
}

function row(spelling, digit, ...content) {
  const { active, current, everywhere } = editor.picker;
  return el(
    "div",
    {
      role: "option",
      id: spelling === active && "active-row",
      "aria-selected": spelling === active,
      "aria-current": spelling === current,
      onclick: (event) => choose(spelling, event.shiftKey || everywhere),
    },
    el("span", { class: "digit", "aria-hidden": true }, spelling === current ? "✓" : digit),
    content,
  );
}

function ownSpelling(picker, noun) {
  return el(
    "div",
    { class: "own" },
    el("input", {
      id: "own-spelling",
      type: "text",
      lang: "ko",
      autocomplete: "off",
      maxlength: 100,
      placeholder: `Type another ${noun}`,
      "aria-label": `Another ${noun}`,
      value: picker.typed,
      onfocus: () => picker.active !== OWN_SPELLING && update(picker, { active: OWN_SPELLING }),
      oninput: (event) => update(picker, { typed: event.target.value, error: null }),
    }),
    button("Use", () => chooseTyped(picker.everywhere), { disabled: !picker.typed.trim() }),
  );
}

/** Under the word, or over it where there is more room. On a phone the styles make it a sheet. */
function place(node) {
  const word = document.getElementById("cursor")?.getClientRects()[0];
  if (!word) return;
  const { clientWidth, clientHeight } = document.documentElement;
  const [below, above] = [clientHeight - word.bottom - 2 * GAP, word.top - 2 * GAP];
  const isBelow = below >= Math.min(above, clientHeight / 2);
  const left = Math.max(Math.min(word.left, clientWidth - node.offsetWidth - GAP), GAP);
  node.style.setProperty("--left", `${left}px`);
  node.style.setProperty("--top", isBelow ? `${word.bottom + GAP}px` : "auto");
  node.style.setProperty("--bottom", isBelow ? "auto" : `${clientHeight - word.top + GAP}px`);
  node.style.setProperty("--room", `${isBelow ? below : above}px`);
}

function follow() {
  const node = document.querySelector(".picker");
  if (node) place(node);
}

addEventListener("scroll", follow, { passive: true });
addEventListener("resize", follow);
addEventListener(
  "click",
  ({ target }) => {
    if (editor.picker && !target.closest(".picker, .word, .opens-picker")) closePicker();
  },
  { capture: true },
);
