// Convert: the settings and the source, beside the result and the glossary.
import { el } from "../dom.js";
import { alert, button, counted, fileButton, hint, segments } from "../parts.js";
import { state, update } from "../state.js";
import { adrift, isAnnotated, without, withText } from "./draft.js";
import {
  change,
  convert,
  redo,
  scopesFor,
  setOption,
  startAgain,
  typeText,
  undo,
} from "./editing.js";
import { loadGlossary, openDocument } from "./files.js";
import { glossaryView } from "./glossary.js";
import { convertAndReview } from "./keys.js";
import { pickerView } from "./picker.js";
import { resultView } from "./result.js";

export { restore } from "./editing.js";
export { onKey } from "./keys.js";
export const name = "Convert";

const editor = state.convert;

const DIRECTIONS = [
  ["convert", "한글 → 漢字"],
  ["read", "漢字 → 한글"],
];
const PRESETS = [
  ["modern", "Modern"],
  ["historical", "Historical"],
];
const SCOPES = { words: "Words", all: "All", homophones: "Homophones" };
const FORMATS = [
  ["plain", "Plain"],
  ["gloss", "Glosses"],
  ["ruby", "Ruby"],
  ["json", "JSON"],
];
const EXPLANATIONS = {
  format: "Plain replaces each word. Glosses give 정부(政府). Ruby puts the Hangul over the Hanja.",
  scope:
    "Words have two or more syllables. All takes single ones too: 第1條. Homophones are the " +
    "words that a reader could mistake.",
  preset: "Modern is for today's Korean, and historical for that of the early twentieth century.",
};
const EXAMPLES = {
  convert:
    "정부는 발전소 건설과 경제 발전을 위해 공사를 시작했다. 택시 기사는 그 기사를 신문에서 읽었다.",
  read: "政府는 發電所 建設과 經濟 發展을 爲해 工事를 始作했다.",
};

export function enter() {
  update(editor, { picker: null, notice: null });
  convert();
  if (!editor.draft.text) document.getElementById("source").focus();
}

export function view() {
  const attributes = {
    class: editor.picker ? "editor choosing" : "editor",
    ondragover: allowFile,
    ondrop: dropFile,
  };
  return el(
    "div",
    attributes,
    settings(editor.draft),
    el("div", { class: "side" }, source(editor.draft), glossaryView()),
    resultView(),
    pickerView(),
    el("div", { class: "notices", "aria-live": "polite" }, notice(editor.notice)),
  );
}

function settings(draft) {
  const menu = (label, option, choices) =>
    el(
      "label",
      { class: "setting", title: EXPLANATIONS[option] },
      el("span", {}, label),
      el(
        "select",
        {
          "aria-label": label,
          value: draft[option],
          onchange: (event) => setOption(option, event.target.value),
        },
        choices.map(([value, text]) => el("option", { value }, text)),
      ),
    );
  const tick = (label, option) =>
    el(
      "label",
      { class: "tick" },
      el("input", {
        type: "checkbox",
        checked: draft[option],
        onchange: (event) => setOption(option, event.target.checked),
      }),
      label,
    );
  const isConverting = draft.direction === "convert";
  const scopes = scopesFor(draft).map((scope) => [scope, SCOPES[scope]]);
  return el(
    "div",
    { class: "settings" },
    segments("Direction", DIRECTIONS, draft.direction, (value) => setOption("direction", value)),
    menu("Format", "format", FORMATS),
    scopes.length > 1 && menu("Scope", "scope", scopes),
    isConverting && menu("Preset", "preset", PRESETS),
    isAnnotated(draft) && tick("First use only", "first"),
    !isConverting && tick("North Korean spelling", "northern"),
  );
}

function source(draft) {
  const lost = adrift(draft);
  const script = draft.direction === "convert" ? "Hangul" : "mixed script";
  const example = () => change(withText(draft, EXAMPLES[draft.direction]));
  return el(
    "section",
    { class: "pane source-pane", "aria-label": "Source" },
    el(
      "div",
      { class: "pane-head" },
      el("h2", {}, "Source"),
      el("span", { class: "progress" }, draft.document?.name),
      el(
        "div",
        { class: "actions" },
        draft.text ? button("New text", startAgain) : button("Example", example),
        fileButton("Open file", "Open file", openDocument),
      ),
    ),
    el("textarea", {
      id: "source",
      lang: "ko",
      spellcheck: "false",
      "aria-label": "Source text",
      placeholder: `Type or paste text in ${script}, or drop a document here.`,
      value: draft.text,
      readonly: Boolean(draft.document),
      oninput: typeText,
      onbeforeinput: undoFromMenu,
    }),
    el(
      "div",
      { class: "pane-foot" },
      el(
        "div",
        { class: "submit" },
        button("Convert", convertAndReview, {
          class: "primary",
          title: "Ctrl+Enter",
          disabled: !draft.text.trim(),
        }),
        hint(draft.text && counted([...draft.text].length, "character")),
      ),
      alert(editor.error),
      alert(editor.fileError),
      editor.table && columnChoice(editor.table),
      alert(
        !editor.saved &&
          "This browser does not let the page keep your work. Download it before you leave.",
      ),
      draft.document &&
        hint(
          "This is the file's prose. The download keeps its layout. ",
          button("Edit as plain text", () => change({ ...draft, document: null }), {
            class: "link",
          }),
        ),
      lost.length > 0 &&
        hint(
          `${counted(lost.length, "choice is", "choices are")} set aside, as the text no longer has ` +
            `the word in that place: ${[...new Set(lost.map((c) => c.spelling))].slice(0, 5).join(", ")}. `,
          button("Forget", () => change(without(draft, lost)), { class: "link" }),
        ),
    ),
  );
}

function columnChoice({ file, columns }) {
  const open = (event) => {
    event.preventDefault();
    const chosen = new FormData(event.target).getAll("column");
    if (chosen.length) openDocument(file, chosen);
  };
  const column = (title, at) =>
    el(
      "label",
      { class: "tick" },
      el("input", { type: "checkbox", name: "column", value: title || String(at + 1) }),
      title || `Column ${at + 1}`,
    );
  return el(
    "form",
    { class: "columns", key: file, onsubmit: open },
    el("p", {}, `Which columns of ${file.name} hold the text?`),
    columns.map(column),
    el("button", {}, "Open these columns"),
  );
}

function undoFromMenu(event) {
  const action = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (!action) return;
  event.preventDefault();
  action();
}

function allowFile(event) {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
}

function dropFile(event) {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  if (event.target.closest(".glossary-pane")) loadGlossary(file);
  else openDocument(file);
}

function notice(shown) {
  if (!shown) return null;
  const { text, action, isWarning } = shown;
  const close = () => editor.notice === shown && update(editor, { notice: null });
  // The style sheet times it, so that a notice stays while it is pointed at.
  return el(
    "div",
    { key: shown, class: isWarning ? "notice warning" : "notice", onanimationend: close },
    el("span", {}, text),
    action && button(action[0], action[1], { class: "link" }),
    button("×", close, { class: "close", "aria-label": "Dismiss" }),
  );
}
