// Views describe elements with `el`, and `patch` makes the document agree with the description.
// Strings only ever become text nodes, so no data is read as markup.

/** `onclick` and the like are handlers, `after` gets the node once the page is drawn. */
export function el(tag, attributes = {}, ...children) {
  // What is absent keeps its place as empty text, so that its neighbours keep their nodes.
  const described = (child) => (child?.tag ? child : child || child === 0 ? String(child) : "");
  return { tag, attributes, children: children.flat(Infinity).map(described) };
}

const PROPERTIES = new Set(["value", "checked"]);
const drawn = new WeakMap();

/** Nodes are kept where they can be, and with them the focus, the caret and the selection. */
export function patch(root, view) {
  const callbacks = [];
  patchChildren(root, drawn.get(root) ?? [], view.children, callbacks);
  drawn.set(root, view.children);
  for (const callback of callbacks) callback();
}

function patchChildren(parent, before, after, callbacks) {
  const nodes = [...parent.childNodes];
  after.forEach((child, at) => {
    if (child === before[at]) return;
    if (at < before.length && isSameElement(before[at], child)) {
      patchElement(nodes[at], before[at], child, callbacks);
    } else if (at < before.length) {
      nodes[at].replaceWith(created(child, callbacks));
    } else {
      parent.append(created(child, callbacks));
    }
  });
  for (const node of nodes.slice(after.length, before.length)) node.remove();
}

function isSameElement(one, other) {
  return one.tag && one.tag === other.tag && one.attributes.key === other.attributes.key;
}

function created(child, callbacks) {
  if (!child.tag) return document.createTextNode(child);
  const node = document.createElement(child.tag);
  patchElement(node, el(child.tag), child, callbacks);
  return node;
}

function patchElement(node, before, after, callbacks) {
  patchChildren(node, before.children, after.children, callbacks);
  for (const name in { ...before.attributes, ...after.attributes }) {
    const value = after.attributes[name];
    if (name === "after") {
      if (value) callbacks.push(() => value(node));
    } else if (PROPERTIES.has(name)) {
      // Setting an equal value would move the caret, and end a syllable that is being typed.
      if (node[name] !== value) node[name] = value ?? "";
    } else if (name !== "key" && value !== before.attributes[name]) {
      setAttribute(node, name, value);
    }
  }
}

function setAttribute(node, name, value) {
  if (name.startsWith("on")) node[name] = value;
  else if (name === "style")
    node.style.cssText = value ?? ""; // the page's policy bars the attribute
  else if (value === false || value === null || value === undefined) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}
