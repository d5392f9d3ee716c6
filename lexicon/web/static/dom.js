// Everything on the page is made here, from text nodes, so no data is ever read as markup.
export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const dim = (...children) => el("p", { className: "dim" }, ...children);
export const number = (value) => (value === null ? "–" : value.toLocaleString("en"));
export const percent = (share) => `${Math.round(share * 100)}%`;
export const link = (form) => el("a", { href: `/?${new URLSearchParams({ form })}`, lang: "ko" }, form);
export const counts = (byName) =>
  Object.entries(byName).map(([name, n]) => (n ? `${name} ${number(n)}` : name)).join(" · ");

export function bar(share) {
  const fill = el("span");
  fill.style.width = `${share * 100}%`;
  return el("span", { className: "bar" }, fill);
}

export function table(header, rows) {
  const line = (tag, cells) => el("tr", {}, cells.map((cell) => el(tag, {}, cell)));
  const body = rows.map((cells) => line("td", cells));
  return el("div", { className: "scroll" }, el("table", {}, header && line("th", header), body));
}

export async function api(name, fields = {}) {
  const error = document.getElementById("error");
  error.textContent = "";
  try {
    const response = await fetch(`/api/${name}`, { method: "POST", body: JSON.stringify(fields) });
    const answer = await response.json();
    if (response.ok) return answer;
    error.textContent = answer.error;
  } catch {
    error.textContent = "The server does not answer. Is `lexicon serve` still running?";
  }
  return null;
}
