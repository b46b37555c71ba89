// The search box, its options, and the filters that are in force.

import { offerCompletions } from "./completions.js";
import { address, byId, element } from "./elements.js";
import { offerKeys } from "./keys.js";
import { nameOf, say, text } from "./wording.js";

export const FILTERS = ["pos", "tag", "pattern"];

const form = byId("form");
const fields = form.elements;

export const currentState = () => Object.fromEntries(new URLSearchParams(location.search));

// Lists the values that the filters take.
export function describe({ pos, tags }, state) {
  const options = pos.map((value) => new Option(nameOf(value), value, false, value === state.pos));
  fields.pos.replaceChildren(new Option(text("any_pos"), ""), ...options);
  byId("tags").replaceChildren(...tags.map((tag) => new Option(nameOf(tag), tag)));
  fields.pos.hidden = !pos.length;
  fields.tag.hidden = !tags.length;
}

export function fill(state) {
  for (const name of ["q", ...FILTERS]) fields[name].value = state[name] ?? "";
  ([...fields.view].find((choice) => choice.value === state.view) ?? fields.view[0]).checked = true;
  const ignored = ["define", "gloss"].includes(state.view);
  for (const name of FILTERS) fields[name].disabled = ignored;
  const chip = (name) =>
    element(
      "a",
      { class: "chip", href: address({ ...state, [name]: "", start: "" }), title: text("remove_filter") },
      element("bdi", {}, nameOf(state[name])),
      element("span", { class: "unseen" }, ": ", say("remove_filter")),
    );
  const chosen = ignored ? [] : FILTERS.filter((name) => state[name]);
  byId("chosen").replaceChildren(element("span", {}, say("only")), ...chosen.map(chip));
  byId("chosen").hidden = !chosen.length;
  if (fields.view.value) unfold(true);
}

function unfold(open) {
  byId("unfold").setAttribute("aria-expanded", open);
  byId("options").classList.toggle("open", open);
}

// `go` is given the address that the reader asks for.
export function startForm(go, complete) {
  const values = () => Object.fromEntries(new FormData(form));
  // While the text is the same, the homograph or the list that is open stays.
  const submit = () => {
    const { q = "", homograph, by, letter, topic, index } = currentState();
    go(address({ ...values(), ...(fields.q.value === q && !index && { homograph, by, letter, topic }) }));
  };
  // Enter in a filter lists what passes it, with no text to look up.
  form.noValidate = true;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  form.addEventListener("change", ({ target }) => target.matches("select, [type=radio]") && submit());
  // Only a tag that is picked from the list counts at once. Typing it, by any method, waits for Enter.
  fields.tag.addEventListener("input", ({ inputType, isComposing }) => {
    const isListed = [...byId("tags").options].some(({ value }) => value === fields.tag.value);
    if (isListed && !isComposing && (!inputType || inputType === "insertReplacementText")) submit();
  });
  byId("unfold").addEventListener("click", () => unfold(!byId("options").classList.contains("open")));
  offerKeys();
  offerCompletions(fields.q, complete, (q) => go(address({ ...values(), q, view: "" })));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select, textarea")) return;
    event.preventDefault();
    fields.q.focus();
    fields.q.select();
  });
  // On a phone, the keyboard would cover the first screen.
  if (!location.search && !matchMedia("(pointer: coarse)").matches) fields.q.focus();
}
