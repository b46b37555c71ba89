// A pasted sentence, with the sense that each of its words has there.

import { element, heading, note } from "./elements.js";
import { headword, meaningOf, resultItem } from "./entries.js";
import { offer } from "./meaning.js";
import settings from "./settings.js";
import { say } from "./wording.js";

export async function* sentence({ q }, ask) {
  const title = heading(say("word_by_word"));
  yield { parts: [title] };
}
