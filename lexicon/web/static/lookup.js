import { api, bar, counts, dim, el, link, number, percent, table } from "./dom.js";

function candidate(c) {
  const meanings = c.meanings.filter((m) => m.text).map((m) => m.text).join("; ");
  return el("li", {},
    el("span", { className: "hanja", lang: "ko" }, c.form ? link(c.form) : link(c.hanja)),
    el("div", {},
      el("div", { className: "row" }, bar(c.share), el("span", { className: "share" }, percent(c.share))),
      meanings && el("p", {}, meanings),
      dim(counts(c.sources), c.variants.length > 0 && ` · also written ${c.variants.join(" ")}`,
        ["northern", "period"].includes(c.verdict) && ` · ${c.verdict} spelling`)));
}

function summary(entry) {
  if (entry.readings) return dim(entry.readings.length ? `Read ${entry.readings.join(", ")}` : "No known reading.");
  if (!entry.candidates.length) {
    return dim("Not in the lexicon.", entry.suggestion && [" Did you mean ", link(entry.suggestion), "?"]);
  }
  if (entry.sino_prior === null) return dim("No sino prior: the mixed-script text never has it.");
  return dim(`Sino prior ${entry.sino_prior.toFixed(2)}: ${number(entry.n_hanja)} times in Hanja, ` +
    `${number(entry.n_hangul)} in Hangul.`);
}

export async function showLookup() {
  const form = new URLSearchParams(location.search).get("form");
  const input = document.querySelector("input[name=form]");
  input.value = form ?? "";
  input.focus();
  const entry = form && (await api("lookup", { form }));
  if (!entry) return;
  document.title = `${form} · hanja-lexicon`;
  const rejected = entry.rejected.map((r) => [r.hanja, r.form, r.source, r.reason, r.alignment]);
  document.getElementById("entry").append(el("article", {},
    el("h1", { lang: "ko" }, entry.form ?? entry.hanja),
    summary(entry),
    el("ol", { className: "candidates" }, (entry.candidates ?? entry.entries).map(candidate)),
    rejected.length > 0 && [
      el("h2", {}, "Rejected pairs"),
      table(["Hanja", "Hangul", "Source", "Reason", "Alignment"], rejected),
    ]));
}
