// The sentence encoder, in a worker so that the page never waits for it. The first message sets it up.

import { pieceTokenizer } from "./pieces.js";
import * as ort from "./runtime.js";
import { blend } from "./vectors.js";

let session, tokenize;

async function load({ wasm, graph, pieces }) {
  // Threads need headers that a plain file host does not send.
  Object.assign(ort.env.wasm, { numThreads: 1, wasmBinary: wasm });
  tokenize = pieceTokenizer(JSON.parse(new TextDecoder().decode(pieces)));
  session = await ort.InferenceSession.create(graph);
  await encode("a");
}

async function encode(text) {
  const parts = [];
  for (const window of tokenize(text)) {
    const ids = new ort.Tensor(BigInt64Array.from(window, BigInt), [1, window.length]);
    const outputs = await session.run({ [session.inputNames[0]]: ids });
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
