// A text as the encoder's token ids: the twin of the `tokenizers` library, for WordPiece and Unigram.

const HAN =
  /[\u{3400}-\u{4DBF}\u{4E00}-\u{9FFF}\u{F900}-\u{FAFF}\u{20000}-\u{2A6DF}\u{2A700}-\u{2B81F}\u{2B920}-\u{2CEAF}\u{2F800}-\u{2FA1F}]/gu;
const PUNCTUATION = /[\p{P}!-/:-@[-`{-~]/gu;
const CONTROLS = /(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\uFFFD]/gu;
const LONGEST_WORD = 100;
const LONGEST_PIECE = 16;
const UNKNOWN_PENALTY = 10;

function wordPiece(text, { ids, unknown, lowercase, stripAccents }) {
  text = text.replace(CONTROLS, "").replace(HAN, " $& ");
  if (stripAccents) text = text.normalize("NFD").replace(/\p{Mn}/gu, "");
  // Letter by letter, so that a final sigma stays as the library leaves it.
  if (lowercase) text = [...text].map((letter) => letter.toLowerCase()).join("");
  return (text.replace(PUNCTUATION, " $& ").match(/\P{White_Space}+/gu) ?? []).flatMap((word) => {
    const letters = [...word];
    if (letters.length > LONGEST_WORD) return [unknown];
    const found = [];
    for (let start = 0, stop; start < letters.length; start = stop) {
      const piece = () => (start ? "##" : "") + letters.slice(start, stop).join("");
      for (stop = letters.length; stop > start && !ids.has(piece());) stop--;
      if (stop === start) return [unknown];
      found.push(ids.get(piece()));
    }
    return found;
  });
}

// Each word is split into the pieces whose scores have the highest sum.
function unigram(text, { ids, scores, unknown, floor }) {
  text = text
    .normalize("NFKC")
    .replace(/[\u200B-\u200F\uFEFF\uFFFD▁]/g, " ")
    .replace(/(?![\t\n\f\r])\p{Cc}/gu, "");
  return (text.match(/\S+/g) ?? []).flatMap((word) => {
    const letters = ["▁", ...word];
    const best = [{ score: 0 }];
    for (let start = 0; start < letters.length; start++) {
      for (let stop = start + 1, piece = ""; stop <= Math.min(letters.length, start + LONGEST_PIECE); stop++) {
        piece += letters[stop - 1];
        if (!ids.has(piece) && stop > start + 1) continue;
        const score = best[start].score + (ids.has(piece) ? scores[ids.get(piece)] : floor);
        if (!best[stop] || score > best[stop].score)
          best[stop] = { score, id: ids.get(piece) ?? unknown, before: best[start] };
      }
    }
    const found = [];
    for (let step = best.at(-1); step.before; step = step.before) {
      if (step.id !== unknown || found[0] !== unknown) found.unshift(step.id);
    }
    return found;
  });
}

// A long text is read in several windows, each with its own marks.
export function pieceTokenizer(settings) {
  const { kind, pieces, scores = [], before, after, limit, prompt, lowerFirst } = settings;
  const ids = new Map(pieces.map((piece, id) => [piece, id]));
  const floor = scores.reduce((a, b) => Math.min(a, b), 0) - UNKNOWN_PENALTY;
  const split = { WordPiece: wordPiece, Unigram: unigram }[kind];
  const room = limit - before.length - after.length;
  return (text) => {
    const whole = lowerFirst ? (prompt + text).toLowerCase() : prompt + text;
    const found = split(whole, { ...settings, ids, floor });
    const window = (_, at) => [...before, ...found.slice(at * room, (at + 1) * room), ...after];
    return Array.from({ length: Math.ceil(found.length / room) || 1 }, window);
  };
}
