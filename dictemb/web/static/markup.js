// Draws the trees of web/markup.py.

import { address, element } from "./elements.js";
import { addPlayers } from "./sounds.js";
import { localise } from "./wording.js";

function build(tree) {
  if (typeof tree === "string") return tree;
  const [name, ...rest] = tree;
  const [tag, ...classes] = name.split(".");
  const attributes = rest[0]?.constructor === Object ? { ...rest.shift() } : {};
  if ("data-word" in attributes)
    attributes.href = address({ q: attributes["data-word"], homograph: attributes["data-homograph"] });
  if ("data-tag" in attributes) attributes.href = address({ tag: attributes["data-tag"] });
  // A picture would start to load as soon as it had its address, before it knew that it may wait.
  const { src, ...others } = attributes;
  return element(tag, { ...others, class: classes.join(" ") || null, src }, rest.map(build));
}

export function drawn(tree) {
  const node = localise(build(tree));
  addPlayers(node);
  const title = node.querySelector("h1");
  if (title) Object.assign(title, { id: "heading", tabIndex: -1 });
  return node;
}
