// The end of a review: the copy, what is left to mend by hand, and the decisions that are out of date.

import { counted, element, note, notice } from "../../elements.js";
import { request } from "../api.js";
import { line } from "./cards.js";

const NOUNS = { tags: "tag", references: "cross-reference", examples: "example" };
const NEXT_STEPS = {
  lift:
    "In FieldWorks, back up the project, choose File > Import > LIFT Lexicon, and take the first merge setting, " +
    "which keeps your current data. A zip file must be unpacked first.",
};
const USUAL_STEP =
  "Look it over, and then put it in the place of the original. If you edit the original first, save the copy again.";

const subheading = (text, count) => element("h2", {}, count ? `${text} (${count.toLocaleString()})` : text);

function additions(written) {
  const parts = Object.entries(NOUNS).filter(([name]) => written[name]);
  return new Intl.ListFormat("en").format(parts.map(([name, noun]) => counted(written[name], `new ${noun}`)));
}

export function finishParts(reply, saver) {
  return [copyPart(reply, saver), leftPart(reply.left), outdatedPart(reply.outdated, saver)];
}

function copyPart({ written, objection, format }, saver) {
  const section = element("section", { id: "copy" }, subheading("The copy"));
  const told = element("div", { role: "status" });
  const save = async ({ target }) => {
    target.disabled = true;
    told.replaceChildren(note("Writing the copy…"));
    try {
      await saver.flush();
      const done = await request("review/copy", { method: "POST" });
      const saved = ["Saved as ", element("code", {}, done.path), `, with ${additions(done.written) || "nothing new"}. `];
      told.replaceChildren(notice(saved, NEXT_STEPS[format] ?? USUAL_STEP));
    } catch (error) {
      told.replaceChildren(element("p", { class: "notice fault" }, `No copy was saved. ${error.message}`));
    }
    target.disabled = false;
  };
  if (objection) section.append(element("p", {}, `No copy can be made. ${objection}`));
  else if (!additions(written)) section.append(element("p", {}, "There is nothing to write into a copy yet."));
  else {
    const about = `A copy of the dictionary will have ${additions(written)}. Your own file stays as it is.`;
    const action = element("p", { class: "actions" }, element("button", { type: "button", onclick: save }, "Save the copy"));
    section.append(element("p", {}, about), action, told);
  }
  return section;
}

function leftPart(rows) {
  const about = rows.length
    ? "You accepted these, and only you can mend them. Each leaves the list once it is mended in the dictionary."
    : "Nothing is left to mend by hand.";
  const print = element("button", { type: "button", class: "quiet", onclick: () => window.print() }, "Print the list");
  return element(
    "section",
    { id: "left" },
    subheading("Left to mend by hand", rows.length),
    element("p", {}, about),
    rows.length > 0 && [element("p", { class: "actions" }, print), element("ol", {}, rows.map((row) => line(row)))],
  );
}

function outdatedPart(rows, saver) {
  const section = element("section", { id: "outdated" });
  const told = element("div", { role: "status" });
  const clearing = (label, chosen) => {
    const onclick = async () => {
      saver.decide(chosen.map((row) => [row.key, ""]));
      try {
        await saver.flush();
        draw((rows = rows.filter((row) => !chosen.includes(row))));
        told.replaceChildren(note(`Cleared ${counted(chosen.length, "decision")}.`));
      } catch (error) {
        told.replaceChildren(element("p", { class: "notice fault" }, `Not cleared yet. ${error.message}`));
      }
    };
    return element("button", { type: "button", class: "quiet", onclick }, label);
  };
  const item = (row) => {
    const said = element("span", { class: "said" }, row.decision === "yes" ? "Was accepted" : "Was rejected");
    return line(row, element("div", { class: "actions" }, clearing("Clear", [row]), said));
  };
  const draw = (shown) => {
    const about = element("p", {}, "The dictionary has changed since these were decided. None of them goes into the copy.");
    const list = [about, element("p", { class: "actions" }, clearing("Clear them all", shown)), element("ol", {}, shown.map(item))];
    section.replaceChildren(subheading("Outdated decisions", shown.length), told, ...(shown.length ? list : []));
  };
  if (rows.length) draw(rows);
  return section;
}
