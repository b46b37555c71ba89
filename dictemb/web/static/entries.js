// Entries as elements. Text only ever enters the page as text nodes, never as markup.

export const languages = { word: "", definition: "" };

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value != null) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function address(parameters) {
  return `?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
}

export function wordAddress(word, homograph) {
  return address({ view: "similar", q: word, homograph });
}

export function headword(word, homograph) {
  return element("bdi", { lang: languages.word }, word, homograph && element("sup", {}, String(homograph)));
}

export function wordLink(word, homograph) {
  return element("a", { href: wordAddress(word, homograph) }, headword(word, homograph));
}

export function wordLinks(words) {
  return words.flatMap((word, place) => [place ? ", " : "", wordLink(word)]);
}

function sense(record, tag, full) {
  const labels = [record.pos, ...(record.tags ?? [])].filter(Boolean);
  const lang = record.language ?? languages.definition;
  const related = (name, words) =>
    full && words && element("span", { class: "detail" }, `${name} `, wordLinks(words));
  // The text alone sets the direction, as labels are often in another script.
  return element(
    tag,
    { class: "sense", dir: "auto" },
    labels.flatMap((label, place) => [element("bdi", { class: place || !record.pos ? "tag" : "pos" }, label), " "]),
    element("span", { lang }, record.definition),
    full && record.examples && element("q", { class: "detail", dir: "auto" }, record.examples[0]),
    related("See", record.base && [record.base]),
    related("Synonyms:", record.synonyms),
    related("Antonyms:", record.antonyms),
    related("Broader:", record.hypernyms),
  );
}

// The first `open` senses are shown, and the others fold away.
function senseList(senses, open, full) {
  const list = (start, stop) =>
    element("ol", { start: start + 1 }, senses.slice(start, stop).map((record) => sense(record, "li", full)));
  const rest = senses.length - open;
  const summary = element("summary", {}, `${rest} more ${rest === 1 ? "sense" : "senses"}`);
  return [open > 0 && list(0, open), rest > 0 && element("details", {}, summary, list(open))];
}

export function entryCard(entry, chosen) {
  const groups = new Map();
  for (const record of entry.senses) {
    groups.set(record.homograph, [...(groups.get(record.homograph) ?? []), record]);
  }
  const parts = [...groups].flatMap(([number, senses]) => {
    const link = wordLink(entry.word, number);
    if (String(number) === chosen) link.setAttribute("aria-current", "true");
    return [groups.size > 1 && element("h3", {}, link), ...senseList(senses, senses.length > 4 ? 3 : 4, true)];
  });
  return element("div", { class: "card" }, parts);
}

export function resultItem(result, place) {
  const shown = JSON.stringify(result.sense);
  const { homograph, entry_id: id } = result.sense ?? {};
  const others = result.entry.senses.filter(
    (record) => record.homograph === homograph && JSON.stringify(record) !== shown,
  );
  const link = wordLink(result.word, homograph);
  if (id) link.title = `Entry ${id}`;
  return element(
    "li",
    { class: "result", "data-place": place },
    element("div", { class: "line" }, link, element("span", { class: "score" }, result.score.toFixed(2))),
    result.sense && sense(result.sense, "p", false),
    senseList(others, 0, false),
  );
}
