// A small button in place of the browser's own player, which is wider than an entry's line.

import { element } from "./elements.js";
import { text } from "./wording.js";

let playing;

export function addPlayers(root) {
  for (const sound of root.querySelectorAll("audio[controls]")) {
    const fault = element("span", { class: "detail", role: "status" });
    const name = { "aria-label": text("listen"), "data-say-aria-label": "listen", title: sound.title };
    const button = element("button", { type: "button", class: "sound", "aria-pressed": false, ...name });
    const show = () => button.setAttribute("aria-pressed", !sound.paused && !sound.error);
    button.onclick = () => {
      if (!sound.paused && !sound.error) return sound.pause();
      playing?.pause();
      playing = sound;
      fault.textContent = "";
      // After a lost connection it must be fetched afresh.
      if (sound.error) sound.load();
      else sound.currentTime = 0;
      sound.play().catch(({ name }) => name === "AbortError" || (fault.textContent = text("unplayable")));
    };
    for (const event of ["play", "pause", "ended", "error"]) sound.addEventListener(event, show);
    sound.controls = false;
    sound.after(button, fault);
  }
}
