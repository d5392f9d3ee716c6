// Small views and wordings that the screens share.
import { el } from "./dom.js";

export const number = (value) => value.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

export const korean = (text, className) => el("span", { lang: "ko", class: className }, text);
export const hint = (...children) => el("p", { class: "hint" }, children);
export const alert = (message) => message && el("p", { class: "alert", role: "alert" }, message);

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

export function lookupAddress(form, era = "modern") {
  return `/?${new URLSearchParams(era === "modern" ? { form } : { form, era })}`;
}

export const wordLink = (form, era) =>
  el("a", { href: lookupAddress(form, era), lang: "ko" }, form);

export function bar(share) {
  const fill = el("span", { style: `width: ${share * 100}%` });
  return el("span", { class: "bar", "aria-hidden": true }, fill);
}

/** One of a few choices, each a pair of a value and its label. */
export function segments(name, choices, chosen, choose) {
  const segment = ([value, label]) =>
    el(
      "label",
      {},
      el("input", {
        type: "radio",
        name,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      el("span", {}, label),
    );
  return el(
    "div",
    { class: "segments", role: "radiogroup", "aria-label": name },
    choices.map(segment),
  );
}

/** On a narrow screen each row becomes a card, whose cells show their column's title. */
export function table(titles, rows) {
  const cell = (content, at) => el("td", { "data-title": titles[at] }, el("div", {}, content));
  return el(
    "table",
    { class: "cards" },
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        titles.map((title) => el("th", { scope: "col" }, title)),
      ),
    ),
    el(
      "tbody",
      {},
      rows.map((row) => el("tr", {}, row.map(cell))),
    ),
  );
}

export function fileButton(text, label, open) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // so that the same file can be chosen again
    if (file) open(file);
  };
  return el(
    "label",
    { class: "button" },
    text,
    el("input", { type: "file", "aria-label": label, onchange }),
  );
}

const REASONS = {
  mismatch: "the Hanja is not read so",
  length: "of unequal length",
  foreign: "a Chinese or Japanese reading",
  "unknown-character": "a character has no known reading",
  rare: "seen too seldom",
  classical: "in Classical Chinese",
  japanese: "in Japanese",
};

/** Why the build left something out. Most of its reasons are plain words already. */
export const reasonFor = (name) => REASONS[name] ?? name;

export const folded = (summary, content) => el("details", {}, el("summary", {}, summary), content);
