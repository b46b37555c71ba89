// A pasted text, with the sense that each of its words has there.

import { address, element, heading, note } from "./elements.js";
import { meaningOf, resultItem } from "./entries.js";
import settings from "./settings.js";
import { say } from "./wording.js";

// A word of the text above its meaning. `letters` are its characters, as the reply counts them.
function column(letters, { start, end, word, sense, fits }) {
  const own = element("b", { lang: settings.words.lang }, letters.slice(start, end).join(""));
  if (!word)
    return element("span", { class: "unlisted" }, own, element("span", { class: "detail" }, say("not_listed")));
  const meaning = sense && fits !== false ? meaningOf(sense) : say("no_sense_fits");
  const place = { href: address({ q: word, homograph: sense?.homograph }), "data-place": word };
  return element("a", place, own, element("span", { class: "detail", dir: "auto" }, meaning));
}

function interlinear(text, words) {
  const letters = [...text];
  const between = (start, end) =>
    (letters.slice(start, end).join("").match(/\S+/g) ?? []).map((part) =>
      element("span", { class: "between" }, element("b", {}, part)),
    );
  const columns = words.map((word, at) => [between(words[at - 1]?.end ?? 0, word.start), column(letters, word)]);
  return element("div", { class: "interlinear", dir: settings.words.dir }, columns, between(words.at(-1)?.end ?? 0));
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
