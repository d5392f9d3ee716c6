// All that the page knows. It changes only through `update`, which draws the page again.

export const state = {
  path: location.pathname,
  lookup: {
    typed: "",
    completions: [],
    query: "", // what the address asks
    era: "modern",
    answer: null,
    busy: false,
    error: null,
  },
  build: { stats: null, error: null },
  convert: {
    draft: null, // the editor's work: see convert/draft.js
    past: [],
    future: [],
    result: null, // the server's answer, with the draft that it answers
    busy: false,
    error: null,
    saved: true,
    notice: null,
    cursor: null, // where the current word starts
    picker: null,
    table: null, // a CSV or TSV file that waits for its columns to be chosen
    fileError: null,
    glossaryError: null,
  },
};

let render = () => {};

export function renderWith(drawPage) {
  render = drawPage;
}

export function update(part, changes) {
  Object.assign(part, changes);
  render();
}
