// A few vectors as points on a plane: the twin of web/layout.py, but for the map's turn.

import { layout as schema } from "./schema.js";
import { dot } from "./vectors.js";

const { STEPS } = schema;

// The two principal components of unit rows, from their cosines, by power iteration.
function start(cosines) {
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  const means = cosines.map(mean);
  const overall = mean(means);
  let matrix = cosines.map((row, i) => row.map((value, j) => value - means[i] - means[j] + overall));
  const axes = [1, 2].map((seed) => {
    const nudge = matrix.map((_, i) => Math.sin(seed * 12.9898 * (i + 1)));
    let [axis, size] = [nudge, 0];
    for (let step = 0; step < STEPS; step++) {
      const next = matrix.map((row) => dot(row, axis));
      size = Math.hypot(...next);
      axis = next.map((value) => value / (size || 1));
    }
    matrix = matrix.map((row, i) => row.map((value, j) => value - size * axis[i] * axis[j]));
    return axis.map((value, i) => value * Math.sqrt(size) + 1e-3 * nudge[i]);
  });
  return cosines.map((_, i) => [axes[0][i], axes[1][i]]);
}

export function layout(rows) {
  const cosines = rows.map((row) => rows.map((other) => dot(row, other)));
  let points = start(cosines);
  for (let step = 0; step < STEPS; step++) {
    points = points.map(([x, y], i) => {
      let [across, down] = [0, 0];
      points.forEach((other, j) => {
        const [dx, dy] = [x - other[0], y - other[1]];
        const pull = Math.max(1 - cosines[i][j], 0.02) / Math.max(Math.sqrt(dx * dx + dy * dy), 1e-9);
        across += pull * dx;
        down += pull * dy;
      });
      return [across / rows.length, down / rows.length];
    });
  }
  const middle = [0, 1]
    .map((axis) => points.map((point) => point[axis]))
    .map((values) => (Math.min(...values) + Math.max(...values)) / 2);
  points = points.map((point) => point.map((value, axis) => value - middle[axis]));
  const reach = 2 * Math.max(...points.flat().map(Math.abs)) || 1;
  return points.map((point) => point.map((value) => 0.5 + value / reach));
}
