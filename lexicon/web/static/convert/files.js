// What goes in and out of the editor: documents, glossaries and the clipboard.
import { counted } from "../parts.js";
import { ask } from "../server.js";
import { state, update } from "../state.js";
import { withTerms } from "./draft.js";
import { change, finalResult, undo } from "./editing.js";
import { requestFor } from "./words.js";

const editor = state.convert;
const LARGEST_FILE = 20 * 1024 * 1024; // as on the server, but known before the file is read
const tell = (text, isWarning = false) => update(editor, { notice: { text, isWarning } });

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Gives `{ name, content }` or `{ error }`. */
async function contentOf(file) {
  if (file.size > LARGEST_FILE) return { error: `${file.name} is over the page's limit of 20 MB.` };
  const content = await base64Of(file).catch(() => null);
  if (content === null) return { error: `${file.name} cannot be read. Is it a folder?` };
  return { name: file.name, content };
}

function saveAs({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Of a table, only the named columns are prose. */
export async function openDocument(file, columns = []) {
  tell(`Opening ${file.name}…`);
  const upload = { ...(await contentOf(file)), columns };
  const reply = upload.error ? upload : await ask("open-document", upload);
  if (!reply) return;
  const { answer, error } = reply;
  if (error || answer.columns) {
    const table = answer && { file, columns: answer.columns };
    return update(editor, { notice: null, fileError: error, table });
  }
  const draft = { ...editor.draft, text: answer.text, document: upload, corrections: [] };
  change(draft, noticeOf(`Opened ${file.name}.`, answer.notes, ["Undo", undo]));
}

function noticeOf(outcome, notes, action) {
  return { text: [outcome, ...notes].join(" "), isWarning: notes.length > 0, action };
}

export async function downloadResult() {
  const draft = (await finalResult())?.draft;
  const reply =
    draft && (await ask("write-document", { draft: requestFor(draft), file: draft.document }));
  if (!reply) return;
  if (reply.error) return tell(reply.error, true);
  const { file, notes } = reply.answer;
  saveAs(file);
  update(editor, { notice: noticeOf(`Downloaded ${file.name}.`, notes) });
}

export async function copyText() {
  const result = await finalResult();
  if (!result) return;
  try {
    await navigator.clipboard.writeText(result.output);
    tell("Copied.");
  } catch {
    getSelection().selectAllChildren(document.getElementById("result"));
    tell("The browser did not allow the copy. The text is selected: press Ctrl+C.", true);
  }
}

export async function loadGlossary(file) {
  const upload = await contentOf(file);
  const { direction } = editor.draft;
  const reply = upload.error ? upload : await ask("read-glossary", { file: upload, direction });
  if (!reply) return;
  const { answer, error } = reply;
  if (error) return update(editor, { glossaryError: error });
  const text = `Loaded ${counted(answer.terms.length, "term")} from ${file.name}.`;
  change(withTerms(editor.draft, answer.terms), { text, action: ["Undo", undo] });
}

export async function downloadGlossary() {
  const draft = (await finalResult())?.draft ?? { ...editor.draft, text: "", corrections: [] };
  const reply = await ask("write-glossary", requestFor(draft));
  if (!reply) return;
  if (reply.error) return update(editor, { glossaryError: reply.error });
  const { file, differences } = reply.answer;
  saveAs(file);
  if (!differences.length)
    return tell(`Downloaded ${file.name}. With it, the command writes this text.`);
  const where = `${counted(differences.length, "place")} (${[...new Set(differences)].slice(0, 5).join(", ")})`;
  tell(
    `Downloaded ${file.name}, but a glossary cannot carry all of your choices: the command's ` +
      `text will differ in ${where}. Download the text to keep them.`,
    true,
  );
}
