// The 2-D map. Labels are whole and never overlap: where they do not fit, the map grows.

import { element } from "./elements.js";
import { meaningOf, wordLink } from "./entries.js";

const MARGIN = 30;
const DOT = 6;
const STEP = 6;
const FULLEST = 0.3; // the share of the map that labels may cover

function shape(parent, tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const overlap = (a, b) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

// The free place nearest to a dot, found on ever wider rings around it.
function freeBox(dot, { width, height }, taken, frame) {
  for (let gap = DOT + 1; gap < Math.max(frame.width, frame.height); gap += STEP) {
    for (const turn of [0, 8, 4, 12, 1, 7, 9, 15, 2, 6, 10, 14, 3, 5, 11, 13]) {
      const [across, down] = [Math.cos, Math.sin].map((part) => clamp(1.5 * part((turn * Math.PI) / 8), -1, 1));
      const x = clamp(dot.x + across * (gap + width / 2) - width / 2, 2, frame.width - width - 2);
      const y = clamp(dot.y + down * (gap + height / 2) - height / 2, 2, frame.height - height - 2);
      const box = { x, y, width, height };
      if (!taken.some((other) => overlap(box, other))) return box;
    }
  }
}

function arrange(points, sizes, frame) {
  const dots = points.map(([across, down]) => ({
    x: MARGIN + across * (frame.width - 2 * MARGIN),
    y: MARGIN + down * (frame.height - 2 * MARGIN),
  }));
  const taken = dots.map(({ x, y }) => ({ x: x - DOT, y: y - DOT, width: 2 * DOT, height: 2 * DOT }));
  for (const [place, dot] of dots.entries()) {
    const box = freeBox(dot, sizes[place], taken, frame);
    if (!box) return arrange(points, sizes, { ...frame, height: frame.height * 1.3 });
    taken.push(box);
  }
  return { dots, boxes: taken.slice(dots.length), height: frame.height };
}

// A wrapped label is as wide as it may be, so it is narrowed to its longest line.
function fit(labels) {
  const widths = labels.map((label) => label.firstChild.getBoundingClientRect().width);
  labels.forEach((label, place) => (label.style.width = `${Math.ceil(widths[place])}px`));
  return labels.map((label) => label.getBoundingClientRect());
}

export function drawMap(map, { point, results, name }) {
  const labels = results.map(({ word, sense }) => {
    const label = wordLink(word, sense?.homograph);
    label.dataset.place = word;
    label.title = sense ? meaningOf(sense) : "";
    return label;
  });
  labels.unshift(element("span", { class: "query" }, element("bdi", {}, name)));
  map.style.height = "";
  map.replaceChildren();
  const svg = shape(map, "svg", { "aria-hidden": "true" });
  map.append(...labels);

  // The query alone would leave most of the map empty if it lay far off, so both axes are filled.
  const all = [point, ...results.map((result) => result.point)];
  const spans = [0, 1]
    .map((axis) => all.map((each) => each[axis]))
    .map((values) => [Math.min(...values), Math.max(...values)]);
  const points = all.map((each) =>
    spans.map(([low, high], axis) => 0.5 + (each[axis] - (low + high) / 2) / Math.max(high - low, 0.7)),
  );
  const sizes = fit(labels);
  const width = map.clientWidth;
  const area = sizes.reduce((sum, size) => sum + size.width * size.height, 0);
  const { dots, boxes, height } = arrange(points, sizes, {
    width,
    height: Math.max(map.clientHeight, area / FULLEST / width),
  });
  map.style.height = `${Math.ceil(height)}px`;
  labels.forEach((label, place) => {
    const [{ x, y }, box] = [dots[place], boxes[place]];
    Object.assign(label.style, { left: `${box.x}px`, top: `${box.y}px` });
    const group = shape(svg, "g", place ? { "data-place": label.dataset.place } : { class: "query" });
    shape(group, "line", {
      x1: x,
      y1: y,
      x2: clamp(x, box.x, box.x + box.width),
      y2: clamp(y, box.y, box.y + box.height),
    });
    shape(group, "circle", { cx: x, cy: y, r: place ? 5 - (2 * place) / labels.length : DOT }).onclick = () =>
      label.click();
  });
}
