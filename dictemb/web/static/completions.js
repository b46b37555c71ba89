// Headwords offered while typing.

import { byId, element } from "./elements.js";
import { headword } from "./entries.js";
import { text } from "./wording.js";

const PAUSE = 80;
const LONGEST = 60;

export function offerCompletions(input, complete, choose) {
  const name = { "aria-label": text("completions"), "data-say-aria-label": "completions" };
  const list = element("ul", { id: "completions", role: "listbox", hidden: "", ...name });
  const box = { role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": false };
  for (const [attribute, value] of Object.entries(box)) input.setAttribute(attribute, value);
  // The keys must stay in reach while the list is open.
  (byId("keys").hidden ? input : byId("keys")).parentElement.append(list);
  let [words, active, turn, timer] = [[], -1, 0];

  function show(found) {
    // A reader may have moved to a word while this list was on its way.
    const marked = words[active];
    words = found;
    list.hidden = !words.length;
    input.setAttribute("aria-expanded", !list.hidden);
    list.replaceChildren(
      ...words.map((word, place) =>
        element("li", { id: `completion-${place}`, role: "option", onclick: () => pick(word) }, headword(word)),
      ),
    );
    mark(words.indexOf(marked));
  }

  function mark(place) {
    active = place;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === place));
    input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  }

  function close() {
    clearTimeout(timer);
    turn++;
    show([]);
  }

  function pick(word) {
    close();
    choose(word);
  }

  input.addEventListener("input", () => {
    if (!input.value.trim() || input.value.length > LONGEST) return close();
    clearTimeout(timer);
    const mine = ++turn;
    mark(-1);
    timer = setTimeout(async () => {
      // Looking the word up will say what is wrong.
      const found = await complete(input.value).catch(() => []);
      if (mine === turn) show(found);
    }, PAUSE);
  });

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!words.length || event.isComposing) return;
    if (step) mark(((active + 1 + step + words.length + 1) % (words.length + 1)) - 1);
    else if (event.key === "Escape") close();
    else if (event.key === "Enter" && active >= 0) pick(words[active]);
    else return;
    event.preventDefault();
  });

  // A press on the list must not take the focus, which would close it before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
}
