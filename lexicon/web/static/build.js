import { api, bar, counts, dim, el, link, number, percent, table } from "./dom.js";

export async function showBuild() {
  const stats = await api("stats");
  if (!stats) return;
  const most = Math.max(...stats.prior_histogram, 1);
  const tenth = (n, at) => [`${(at / 10).toFixed(1)}–${((at + 1) / 10).toFixed(1)}`, bar(n / most), number(n)];
  document.getElementById("build").append(
    el("h2", {}, "Figures"),
    table(null, Object.entries(stats.titles).map(([name, title]) => [title, number(stats[name])])),
    el("h2", {}, "Sources"),
    table(["Source", "Licence", "Read", "Kept", "Filtered out", "Rejected"], stats.sources.map((s) =>
      [s.name, s.licence, number(s.read), number(s.kept), counts(s.skipped), counts(s.rejected)])),
    el("h2", {}, "Forms by sino prior"),
    table(null, stats.prior_histogram.map(tenth)),
    el("h2", {}, "Hard words"),
    dim("Frequent forms, each with the share of its commonest Hanja."),
    el("ul", { className: "hard" }, stats.hard_words.map((w) => el("li", {}, link(w.form), ` ${percent(w.baseline)}`))),
    dim(`Fingerprint ${stats.fingerprint}`));
}
