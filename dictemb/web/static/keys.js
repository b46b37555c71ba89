// Keys for the letters that a reader's keyboard may lack.

import { byId, element } from "./elements.js";
import settings from "./settings.js";

export function offerKeys() {
  let box = byId("q");
  box.form.addEventListener("focusin", ({ target }) => target.matches("input[dir]") && (box = target));
  const type = (letter) => {
    box.setRangeText(letter, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    box.dispatchEvent(new InputEvent("input", { inputType: "insertText", data: letter, bubbles: true }));
  };
  // An accent is shown on a dotted circle.
  const key = (letter) =>
    element("button", { type: "button", onclick: () => type(letter) }, letter.replace(/^\p{M}/u, "◌$&"));
  const row = Object.assign(byId("keys"), { hidden: !settings.keys.length, dir: settings.words.dir });
  row.append(...settings.keys.map(key));
  // If a key took the focus, a phone would put its keyboard away.
  row.addEventListener("mousedown", (event) => event.preventDefault());
}
