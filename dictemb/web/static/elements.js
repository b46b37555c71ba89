// Text only ever enters the page as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function address(parameters) {
  return `?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
}

export const link = (parameters, ...children) => element("a", { href: address(parameters) }, children);
export const heading = (...children) => element("h1", { id: "heading", tabindex: -1 }, children);
export const note = (...children) => element("p", { class: "note" }, children);
export const notice = (...children) => element("p", { class: "notice" }, children);
export const counted = (number, noun, plural = `${noun}s`) =>
  `${number.toLocaleString()} ${number === 1 ? noun : plural}`;
export const listed = (items) => items.map((item, place) => [place && ", ", item]);

export function quoted(text) {
  const letters = [...text];
  return element("q", {}, element("bdi", {}, letters.length > 200 ? `${letters.slice(0, 200).join("")}…` : text));
}
