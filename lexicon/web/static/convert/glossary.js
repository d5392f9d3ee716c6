// The glossary of this text: the choices that hold everywhere, and the rows loaded or typed.
import { el } from "../dom.js";
import { alert, button, counted, fileButton, hint, korean, number } from "../parts.js";
import { ask } from "../server.js";
import { state, update } from "../state.js";
import { glossaryOf, inForce, isAnnotated, withTerms } from "./draft.js";
import { change, scopesFor, undo, usableResult } from "./editing.js";
import { downloadGlossary, loadGlossary } from "./files.js";
import { isMarked } from "./words.js";

const editor = state.convert;
const MOST_ROWS = 200;
const COLUMNS = { convert: ["Hangul", "Hanja"], read: ["Hanja", "Hangul"] };
const removeTerm = (form) => change(withTerms(editor.draft, [[form, ""]]));

/** Whether the term was taken. The server checks it as the command line would. */
async function setTerm(form, spelling) {
  const { direction } = editor.draft;
  const reply = await ask("check-terms", { direction, terms: { [form]: spelling } });
  if (reply?.error) update(editor, { glossaryError: reply.error });
  if (reply?.answer) change(withTerms(editor.draft, reply.answer.terms));
  return Boolean(reply?.answer);
}

export function glossaryView() {
  const { draft } = editor;
  const terms = [...glossaryOf(draft)];
  const single = inForce(draft).filter((correction) => !correction.everywhere).length;
  const isEmpty = !terms.length && !single;
  return el(
    "section",
    { class: "pane glossary-pane", "aria-label": "Glossary" },
    el(
      "div",
      { class: "pane-head" },
      el("h2", {}, "Glossary"),
      el("span", { class: "progress" }, terms.length > 0 && counted(terms.length, "term")),
      el(
        "div",
        { class: "actions" },
        terms.length > 0 && button("Clear", () => clear(terms), { "aria-label": "Clear glossary" }),
        fileButton("Load", "Load glossary", loadGlossary),
        button("Download", downloadGlossary, {
          "aria-label": "Download glossary",
          disabled: isEmpty,
        }),
      ),
    ),
    el(
      "div",
      { class: "pane-body" },
      alert(editor.glossaryError),
      terms.length ? termTable(terms) : hint("A choice for every use of a word is kept here."),
      newTerm(COLUMNS[draft.direction]),
      single > 0 &&
        hint(
          `${counted(single, "choice holds", "choices hold")} for one place only. The download ` +
            "carries such a choice as a phrase, and tells you if it cannot.",
        ),
      !isEmpty && el("code", { class: "command" }, command(draft)),
    ),
  );
}

function clear(terms) {
  const draft = withTerms(
    editor.draft,
    terms.map(([form]) => [form, ""]),
  );
  change(draft, { text: "The glossary is cleared.", action: ["Undo", undo] });
}

function termTable(terms) {
  const uses = new Map();
  for (const { form } of editor.result?.words.filter(isMarked) ?? []) {
    const term = form.normalize().replaceAll(" ", "");
    uses.set(term, (uses.get(term) ?? 0) + 1);
  }
  const usesOf = (form) => uses.get(form.normalize().replaceAll(" ", "")) ?? 0;
  const usedFirst = [
    ...terms.filter(([form]) => usesOf(form)),
    ...terms.filter(([form]) => !usesOf(form)),
  ];
  const [from, to] = COLUMNS[editor.draft.direction];
  return el(
    "div",
    { class: "terms" },
    el(
      "table",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          [from, to, "Uses", ""].map((title) => el("th", {}, title)),
        ),
      ),
      el(
        "tbody",
        {},
        usedFirst.slice(0, MOST_ROWS).map((term) => termRow(term, usesOf(term[0]))),
      ),
    ),
    terms.length > MOST_ROWS && hint(`And ${counted(terms.length - MOST_ROWS, "more term")}.`),
  );
}

function termRow([form, spelling], uses) {
  return el(
    "tr",
    { key: `${form} ${spelling}` },
    el("td", {}, korean(form)),
    el(
      "td",
      {},
      el("input", {
        type: "text",
        lang: "ko",
        "aria-label": `Spelling of ${form}`,
        after: (node) => (node.defaultValue = spelling), // what is being typed outlasts a render
        onchange: ({ target }) =>
          target.value.trim() ? setTerm(form, target.value) : removeTerm(form),
      }),
    ),
    el("td", {}, usableResult() ? number(uses) : ""),
    el(
      "td",
      {},
      button("×", () => removeTerm(form), { class: "close", "aria-label": `Remove ${form}` }),
    ),
  );
}

function newTerm([from, to]) {
  const field = (name, title) =>
    el("input", {
      type: "text",
      name,
      lang: "ko",
      required: true,
      pattern: ".*\\S.*",
      autocomplete: "off",
      placeholder: title,
      "aria-label": `New term in ${title}`,
    });
  const add = async (event) => {
    event.preventDefault();
    const { term, spelling } = Object.fromEntries(new FormData(event.target));
    if (!(await setTerm(term, spelling))) return;
    event.target.reset();
    event.target.elements.term.focus();
  };
  return el(
    "form",
    { class: "new-term", onsubmit: add },
    field("term", from),
    field("spelling", to),
    el("button", {}, "Add"),
  );
}

/** A column's name comes from the file, and a shell must not run what it holds. */
const shellWord = (text) =>
  /^[\p{L}\p{N}_.]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** The command that writes the same text. */
function command(draft) {
  const isConverting = draft.direction === "convert";
  return [
    `lexicon ${draft.direction} --glossary glossary.tsv`,
    isConverting && draft.preset !== "modern" && `--preset ${draft.preset}`,
    !isConverting && draft.northern && "--northern",
    draft.scope !== scopesFor(draft)[0] && `--scope ${draft.scope}`,
    draft.format !== "plain" && `--format ${draft.format}`,
    draft.first && isAnnotated(draft) && "--first",
    ...(draft.document?.columns ?? []).map((column) => `--column ${shellWord(column)}`),
    draft.document ? "--file FILE -o OUTPUT" : "< text.txt",
  ]
    .filter(Boolean)
    .map((part) => [el("span", {}, part), " "]);
}
