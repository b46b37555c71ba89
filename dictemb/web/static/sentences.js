// A pasted text, with the sense that each of its words has there.

import { address, element, heading, note } from "./elements.js";
import { meaningOf, resultItem } from "./entries.js";
import settings from "./settings.js";
import { say } from "./wording.js";

// A word as it was `written` above its meaning, with the punctuation that follows it.
function column(written, stop, { word, sense, fits }) {
  const own = element(
    "b",
    {},
    element("bdi", { lang: settings.words.lang }, written),
    stop && element("span", { class: "stop" }, stop),
  );
  const below = (meaning) => element("span", { class: "detail", dir: "auto" }, meaning);
  if (!sense) return element("span", { class: "unlisted" }, own, below(say("not_listed")));
  const place = { href: address({ q: word, homograph: sense.homograph }), "data-place": word };
  if (fits === false) return element("a", { ...place, class: "unfit" }, own, below(say("no_sense_fits")));
  return element("a", place, own, below(meaningOf(sense)));
}

function interlinear(text, words) {
  const letters = [...text]; // as the reply counts them
  const part = (start, end) => letters.slice(start, end).join("");
  const apart = (pieces) =>
    pieces.filter(Boolean).map((piece) => element("span", { class: "between" }, element("b", {}, piece)));
  const columns = words.map((word, at) => {
    const [stop, ...others] = part(word.end, words[at + 1]?.start).split(/\s+/);
    return [column(part(word.start, word.end), stop, word), apart(others)];
  });
  const opening = apart(part(0, words[0]?.start).split(/\s+/));
  return element("div", { class: "interlinear", dir: settings.words.dir }, opening, columns);
}

export async function* sentence({ q }, ask) {
  const title = heading(say("word_by_word"));
  yield { parts: [title] };
  const { words } = await ask("gloss", { q });
  const senses = words.filter(({ sense, fits }) => sense && fits !== false);
  const distinct = new Map(senses.map(({ word, sense }) => [JSON.stringify([word, sense]), { word, sense }]));
  yield {
    parts: [
      title,
      interlinear(q, words),
      note(say("gloss_help")),
      element("ol", { id: "results", class: "results" }, [...distinct.values()].map(resultItem)),
    ],
  };
}
