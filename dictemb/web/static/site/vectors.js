// Vectors, and tables of them.

export function dot(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export function unit(vector) {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

// The direction of the sum of [weight, vector] pairs.
export function blend(pairs, width) {
  const total = new Float32Array(width);
  for (const [weight, vector] of pairs) for (let at = 0; at < width; at++) total[at] += weight * vector[at];
  return unit(total);
}

export const added = (vector, weight, other) => unit(vector.map((value, at) => value + weight * other[at]));

// The places of the `k` highest scores above minus infinity: highest first, and ties in order.
export function best(scores, k) {
  const floor = scores.toSorted().at(-Math.min(k, scores.length));
  const places = [];
  scores.forEach((score, place) => score >= floor && score > -Infinity && places.push(place));
  return places.sort((a, b) => scores[b] - scores[a]).slice(0, k);
}

// Rows of one byte a number, of which only the directions count.
export class Table {
  constructor(bytes, width) {
    this.values = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.width = width;
    this.scales = new Float32Array(bytes.length / width).map((_, row) => {
      const values = this.values.subarray(row * width, (row + 1) * width);
      return 1 / (Math.sqrt(values.reduce((sum, value) => sum + value * value, 0)) || 1);
    });
  }

  row(row) {
    const { values, width } = this;
    const vector = new Float32Array(width);
    for (let at = 0; at < width; at++) vector[at] = values[row * width + at] * this.scales[row];
    return vector;
  }

  // With a unit vector.
  cosine(row, vector) {
    const { values, width } = this;
    let sum = 0;
    for (let at = 0, from = row * width; at < width; at++) sum += values[from + at] * vector[at];
    return sum * this.scales[row];
  }

  cosines(vector, count) {
    return new Float32Array(count).map((_, row) => this.cosine(row, vector));
  }
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

// The first item with the highest score.
export function highest(items, score) {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
