// The review: findings and proposals to accept or reject, and then the copy that holds the accepted ones.

import { counted, element, heading, link, note, notice } from "../elements.js";
import { finishParts } from "./review/finish.js";
import { BATCH, Queue } from "./review/queue.js";
import { saverFor } from "./review/saving.js";

const FINISH = { view: "review", step: "finish" };

const key = (name) => element("kbd", {}, name);

export async function* reviewView(state, ask, _, signal) {
  const title = heading("Review");
  yield { parts: [title, note("Checking the dictionary…")], enough: true };
  const page = await ask("review", { kind: state.kind, k: state.step ? 1 : BATCH });
  const saver = saverFor(page.file);
  const tabs = element("nav", { class: "kinds", "aria-label": "Kinds, with how many are undecided" });
  const showTabs = redrawing(tabs, (kinds) => tabsOf(kinds, state));
  showTabs(page.kinds);
  if (state.step === FINISH.step) {
    yield { parts: [title, tabs, note("Putting the decisions together…")], enough: true };
    await saver.flush();
    const reply = await ask("review/finish");
    showTabs(reply.kinds);
    yield { title: "Review", parts: [title, tabs, finishParts(reply, saver)] };
    return;
  }

  const more = (start, k) => ask("review", { kind: state.kind, start: String(start), k });
  const queue = new Queue(page, more, saver, signal);
  const together = element("p", { id: "together", class: "actions" });
  const showTogether = redrawing(together, (kind) => togetherParts(kind, queue, ask));
  const warnings = element("div", { id: "review-warnings", role: "alert" });
  const showWarnings = redrawing(warnings, (facts) => warningsOf(facts, state));
  let [last, gone] = [page, 0];
  const show = (reply) => {
    last = reply ?? last;
    gone += reply?.gone.length ?? 0;
    queue.show(reply);
    showTabs(last.kinds);
    showTogether(last.kinds.find((kind) => kind.name === (state.kind ?? "tag")) ?? null);
    const unsaved = saver.fault && { count: saver.outbox.size, cause: saver.fault.message };
    showWarnings({ unsaved, gone, hasChanged: last.queue !== page.queue });
  };
  saver.watch({ shown: () => queue.keys, show }, signal);
  show();
  const keys = [key("Y"), " accepts, ", key("N"), " rejects, ", key("U"), " undoes, ", key("J"), " and ", key("K"), " move."];
  const outdated =
    page.stale > 0 &&
    notice("The dictionary has changed, and has ", link(FINISH, counted(page.stale, "outdated decision")), ".");
  const saving = [" Each decision is saved at once in ", element("bdi", { title: page.file }, page.file.split(/[\\/]/).pop()), "."];
  const messages = element("div", { id: "review-messages" }, queue.news, warnings);
  yield { title: "Review", parts: [title, tabs, note(keys, saving), outdated, together, queue.parts, messages] };
}

// Draws only what has changed, so that a link or a button keeps the focus.
function redrawing(node, parts) {
  let drawn;
  return (facts) => {
    if (drawn !== (drawn = JSON.stringify(facts))) node.replaceChildren(...parts(facts).filter(Boolean));
  };
}

function tabsOf(kinds, state) {
  const all = { name: "", title: "All", open: kinds.reduce((sum, kind) => sum + kind.open, 0) };
  const nodes = [all, ...kinds].map(({ name, title, open }) => {
    const node = link({ view: "review", kind: name }, title, " ", element("span", { class: "count" }, open.toLocaleString()));
    if (!state.step && name === (state.kind ?? "")) node.setAttribute("aria-current", "page");
    return node;
  });
  const finish = Object.assign(link(FINISH, "Finish"), { className: "finish" });
  if (state.step) finish.setAttribute("aria-current", "page");
  return [...nodes, finish];
}

function togetherParts(kind, queue, ask) {
  const choices = kind?.sure.filter(({ count }, at) => count > (kind.sure[at - 1]?.count ?? 0)) ?? [];
  const buttons = choices.map(({ least, count }) => {
    const label = `${count.toLocaleString()} that score${count === 1 ? "s" : ""} ${least.toFixed(2)} or more`;
    const onclick = () => queue.acceptTogether(() => ask("review/sure", { kind: kind.name, least }));
    return element("button", { type: "button", class: "quiet", onclick }, label);
  });
  return buttons.length ? [element("span", {}, `${kind.title}: accept at once the`), ...buttons] : [];
}

function warningsOf({ unsaved, gone, hasChanged }, state) {
  const fault = (...parts) => element("p", { class: "notice fault" }, parts);
  const waiting = unsaved?.count ? ` Not saved yet: ${counted(unsaved.count, "decision")}. This page keeps trying.` : "";
  return [
    unsaved && fault(unsaved.cause, waiting),
    gone && fault(`Not saved, as their senses have changed: ${counted(gone, "decision")}.`),
    hasChanged && notice("The dictionary has changed. ", link(state, "Check it again")),
  ];
}
