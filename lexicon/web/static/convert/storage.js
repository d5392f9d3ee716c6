// The draft outlives the tab. It is kept in this browser, and never on the server.
import { EMPTY } from "./draft.js";

const KEY = "hanja-lexicon.draft.1";
const SHELF = "documents";

// Local storage is written at once, so that a reload loses nothing, but it is too small for a
// document's file. That goes to IndexedDB, once.
let shelved = null;
let newest = null;

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function shelf(mode) {
  const opening = indexedDB.open(KEY);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
  return (await settled(opening)).transaction(SHELF, mode).objectStore(SHELF);
}

/** Whether the browser kept the draft. */
export async function save(draft) {
  newest = draft;
  try {
    if (draft.document !== shelved) {
      await settled((await shelf("readwrite")).put(draft.document, KEY));
      shelved = draft.document;
    }
    // Only now, since it tells other tabs to load both.
    localStorage.setItem(
      KEY,
      JSON.stringify({ ...newest, document: newest.document?.name ?? null }),
    );
    return true;
  } catch {
    return false;
  }
}

export async function load() {
  try {
    const draft = { ...EMPTY, ...JSON.parse(localStorage.getItem(KEY)) };
    const stored = draft.document && (await settled((await shelf("readonly")).get(KEY)));
    shelved = stored?.name === draft.document ? stored : null;
    return { ...draft, document: shelved };
  } catch {
    return EMPTY;
  }
}

export function onSavedElsewhere(listener) {
  addEventListener("storage", (event) => event.key === KEY && listener());
}
