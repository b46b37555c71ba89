// The sentence encoder, in a worker so that the page never waits for it. The first message sets it up.

import { pieceTokenizer } from "./pieces.js";
import * as ort from "./runtime.js";
import { blend } from "./vectors.js";

let session, tokenize, steps, codes;

async function load({ wasm, graph, table, pieces }) {
  // Threads need headers that a plain file host does not send.
  Object.assign(ort.env.wasm, { numThreads: 1, wasmBinary: wasm });
  const settings = JSON.parse(new TextDecoder().decode(pieces));
  tokenize = pieceTokenizer(settings);
  steps = new Float32Array(table.buffer, 0, settings.pieces.length);
  codes = new Int8Array(table.buffer, steps.byteLength);
  session = await ort.InferenceSession.create(graph);
  await encode("a");
}

function embeddings(rows) {
  const width = codes.length / steps.length;
  const row = (at) => Array.from(codes.subarray(at * width, (at + 1) * width), (code) => code * steps[at]);
  return new ort.Tensor(Float32Array.from(rows.flatMap(row)), [1, rows.length, width]);
}

async function encode(text) {
  const parts = [];
  for (const window of tokenize(text)) {
    const outputs = await session.run({ words: embeddings(window) });
    parts.push([window.length, outputs[session.outputNames[0]].data]);
  }
  return blend(parts, parts[0][1].length);
}

let turn = Promise.resolve();
onmessage = ({ data, ports: [reply] }) => {
  turn = turn
    .then(() => (session ? encode(data) : load(data)))
    .then(
      (vector) => reply.postMessage({ vector }),
      (error) => reply.postMessage({ error: String(error) }),
    );
};
