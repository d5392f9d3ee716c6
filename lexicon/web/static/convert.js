import { api, bar, el, percent } from "./dom.js";

const SURE = 0.8;
const chosen = new Map(); // a glossary has one spelling for a form, so the last choice stands

function word(span) {
  const shown = el("button", { type: "button", className: "shown" }, span.hanja);
  const node = el("span", { className: span.probability < SURE ? "word unsure" : "word" }, shown);
  const option = (c) => el("button", {
    type: "button",
    onclick() {
      shown.textContent = span.hanja = c.hanja;
      node.className = "word chosen";
      chosen.set(span.form, c.hanja);
      document.getElementById("glossary").disabled = false;
      shown.focus();
    },
  }, el("span", {}, c.hanja), bar(c.probability), el("span", { className: "share" }, percent(c.probability)));
  const prior = span.sino_prior === null ? "no prior" : `prior ${span.sino_prior.toFixed(2)}`;
  const options = el("span", { className: "options" },
    el("span", { className: "dim" }, `${span.form} · ${prior}`), span.candidates.map(option));
  node.append(options);
  node.onmouseenter = shown.onfocus = () => { // keep the list on a narrow screen
    const over = node.getBoundingClientRect().left + 240 - document.documentElement.clientWidth;
    options.style.left = `${-Math.max(over, 0)}px`;
  };
  return node;
}

// Offsets count code points, which are not a JavaScript string's units.
function interleaved({ text, spans }, show) {
  const chars = Array.from(text);
  const parts = spans.flatMap((span, at) => [chars.slice(spans[at - 1]?.end, span.start).join(""), show(span)]);
  return [...parts, chars.slice(spans.at(-1)?.end).join("")];
}

function download() {
  const rows = [["hangul", "hanja"], ...chosen].map((row) => `${row.join("\t")}\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...rows], { type: "text/tab-separated-values" }));
  el("a", { href, download: "glossary.tsv" }).click();
}

export function showConverter() {
  const form = document.getElementById("converter");
  const copy = document.getElementById("copy");
  document.getElementById("glossary").onclick = download;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const result = await api("convert", Object.fromEntries(new FormData(form)));
    if (!result) return;
    document.getElementById("output").replaceChildren(...interleaved(result, word));
    copy.disabled = false;
    copy.onclick = () => navigator.clipboard.writeText(interleaved(result, (span) => span.hanja).join(""));
  };
}
