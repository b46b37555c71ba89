// The 2-D map. It is drawn at the size it is shown, so that its labels keep their size on any screen.

import { wordAddress } from "./entries.js";

const MARGIN = 26;
const LINE = 17;
const LABEL_LETTERS = 26;

function shape(parent, tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

function shared(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

// Of the places around a dot, the nearest that covers nothing; failing that, the one that covers least.
function labelBox(x, y, width, taken, frame) {
  let best;
  for (const lift of [0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2, -3, 3]) {
    for (const left of [x + 9, x - 9 - width, ...(Math.abs(lift) >= 1 ? [x - width / 2] : [])]) {
      const box = { x: left, y: y + (lift - 0.5) * LINE, width, height: LINE, far: Math.abs(lift) > 1 };
      const outside = width * LINE - shared(box, frame);
      box.cost = 3 * outside + taken.reduce((sum, other) => sum + shared(box, other), 0) + Math.abs(lift);
      if (!best || box.cost < best.cost) best = box;
    }
  }
  return best;
}

export function drawMap(svg, reply, name) {
  const { width, height } = svg.getBoundingClientRect();
  svg.replaceChildren();
  const marks = [{ word: name, point: reply.point }, ...reply.results].map((mark) => ({
    ...mark,
    x: 2 * MARGIN + mark.point[0] * (width - 4 * MARGIN),
    y: MARGIN + mark.point[1] * (height - 2 * MARGIN),
  }));
  const taken = marks.map(({ x, y }) => ({ x: x - 5, y: y - 5, width: 10, height: 10 }));
  marks.forEach(({ word, sense, x, y }, place) => {
    const group = place
      ? shape(svg, "a", { href: wordAddress(word, sense?.homograph), "data-place": place - 1 })
      : shape(svg, "g", { class: "query" });
    shape(group, "title", {}).textContent = sense ? `${word}: ${sense.definition}` : word;
    const text = shape(group, "text", {});
    const letters = [...word];
    text.textContent = letters.length > LABEL_LETTERS ? `${letters.slice(0, LABEL_LETTERS).join("")}…` : word;
    const box = labelBox(x, y, text.getComputedTextLength(), taken, { x: 3, y: 3, width: width - 6, height: height - 6 });
    taken.push(box);
    text.setAttribute("x", box.x + box.width / 2);
    text.setAttribute("y", box.y + LINE / 2);
    if (box.far) {
      const clamp = (value, low, size) => Math.min(Math.max(value, low), low + size);
      shape(group, "line", { x1: x, y1: y, x2: clamp(x, box.x, box.width), y2: clamp(y, box.y, LINE) });
    }
    shape(group, "circle", { cx: x, cy: y, r: place ? 5.5 - (2.5 * place) / marks.length : 6.5 });
  });
}
