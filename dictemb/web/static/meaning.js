// On a site, search by meaning is a large download. It starts only when the reader has seen its size.

import { byId, element } from "./elements.js";
import { number, say } from "./wording.js";

let meaning, whenLoaded, whenFailed;

const megabytes = (bytes) =>
  number(Math.max(bytes / 1e6, 0.1), {
    style: "unit",
    unit: "megabyte",
    maximumFractionDigits: bytes < 1e7 ? 1 : 0,
  }).replace(" ", "\u00a0");

export function offerMeaning(given, loaded, failed) {
  [meaning, whenLoaded, whenFailed] = [given, loaded, failed];
}

// A server needs no download.
export const hasMeaning = () => !meaning || meaning.state === "ready";

async function load(offered) {
  const [bar, done] = [element("progress", { id: "progress" }), element("span", { "aria-hidden": true })];
  const line = element(
    "p",
    { id: "loading", class: "notice" },
    element("label", { for: "progress" }, say("loading")),
    bar,
    done,
  );
  offered.hidden = true;
  byId("news").append(line);
  line.scrollIntoView({ block: "nearest" });
  try {
    await meaning.load((value, max) => {
      Object.assign(bar, { value, max });
      done.replaceChildren(...say("loaded", { done: megabytes(value), size: megabytes(max) }));
    });
    whenLoaded();
  } catch (error) {
    whenFailed(error, () => load(offered));
  } finally {
    line.remove();
  }
}

export function offer() {
  if (meaning?.state !== "offered") return null;
  const button = element("button", { type: "button" }, say("load", { size: megabytes(meaning.size) }));
  const box = element("div", { id: "offer" }, element("p", {}, say("offer")), button);
  button.onclick = () => load(box);
  return box;
}
