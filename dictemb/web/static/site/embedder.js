// A text as a vector: the twin of lexicon/embedders/sentence.py, or with no `centre`, a bag of words alone.

import { Bag } from "./bag.js";
import { Composer } from "./compose.js";
import { added, unit } from "./vectors.js";

export function embedder({ bag: own, composes, centre, bagWeight }, parts, encode) {
  const [bag, composer] = [new Bag(own, parts), composes && new Composer(parts)];
  // By the sentence encoder alone.
  const read = centre && (async (text) => unit((await encode(text)).map((value, at) => value - centre[at])));
  async function embed(text) {
    const words = bag.embed(text, composer);
    return read ? added(await read(text), bagWeight, words) : words;
  }
  return { read, embed, bagWeight };
}
