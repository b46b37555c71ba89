"""Uses of terms that the dictionary itself deprecates or forbids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from dictemb.dictionaries.entry import DISCOURAGED
from dictemb.dictionaries.languages import short_code
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.records import Finding
from dictemb.editing.shared_words import ContentWords, spellings
from dictemb.text.lemmas import is_word
from dictemb.text.tokens import split

# The words around an everyday word must suit its discouraged sense, more than they suit the bare word.
USUAL_SHARE, ON_TOPIC = 0.5, 0.05
USERS = 5  # entries that a finding names
_ENDINGS = ("s", "es", "d", "ed", "ing")  # of English words that the lemmatiser does not list
_MENTION = re.compile(
    r"\b(?:formerly|(?:formerly|previously|once|also|sometimes) (?:called|known as)|the (?:term|word))"
    r" (?:an? |the )?$"
)


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    status: str  # "deprecated" or "forbidden"
    preferred: str | None
    row: int  # the sense in which it is discouraged

    @property
    def advice(self) -> str:
        return f"{self.text!r} is {self.status}." + f" Use {self.preferred!r}." * bool(self.preferred)

    @property
    def score(self) -> float:
        """Of a finding that it is used."""
        return 0.95 if self.status == "forbidden" else 0.85


class DiscouragedTerms:
    def __init__(self, checked: CheckContext) -> None:
        self._checked, self.terms = checked, list(_terms(checked))
        self._language = checked.senses.languages.headwords or checked.senses.language
        self._starting: dict[str, list[tuple[list[str], Term]]] = {}
        for term in self.terms:
            for name in spellings(term.text):
                if words := split(name, self._language):
                    self._starting.setdefault(words[0], []).append((words, term))
                    self._starting.setdefault("".join(words), []).append((["".join(words)], term))
        self._lemmas = ContentWords(self._language)
        self._forms = cache(self._forms_of)

    def uses(self, text: str) -> list[Term]:
        """Those that a sentence uses, in any inflection, and in the sense that is discouraged."""
        if not self.terms:
            return []
        tokens, found = split(text, self._language), dict[str, Term]()
        for at, token in enumerate(tokens):
            for words, term in (each for form in self._forms(token) for each in self._starting.get(form, ())):
                run = tokens[at : at + len(words)]
                if term.text in found or len(run) < len(words):
                    continue
                if all(word in self._forms(each) for word, each in zip(words, run, strict=True)):
                    before, after = tokens[:at], tokens[at + len(words) :]
                    if self._is_used(term, text, run, before, after):
                        found[term.text] = term
        return list(found.values())

    def _is_used(self, term: Term, text: str, run: list[str], before: list[str], after: list[str]) -> bool:
        if _MENTION.search(" ".join([*before[-4:], ""])):
            return False
        # `e-mail` may be discouraged for `email`, and `Github` for `GitHub`.
        preferred = split(term.preferred or "", self._language)
        if term.text.isupper() or "".join(preferred) == "".join(split(term.text, self._language)):
            opening = term.text[0].upper() + term.text[1:]
            return term.text in text or (opening != term.preferred and opening in text)
        # `master` may be discouraged for `master key`.
        around = " ".join(["", *before[-len(preferred) :], *run, *after[: len(preferred)], ""])
        if preferred and f" {' '.join(preferred)} " in around and set(run) <= set(preferred):
            return False
        return self._has_the_sense(term, " ".join(before + after))

    def _has_the_sense(self, term: Term, context: str) -> bool:
        checked, senses = self._checked, self._checked.senses
        entry = checked.entry_of(term.text)
        own = () if entry is None or senses.entries[entry].word != term.text else senses.entries[entry].senses
        others = [sense.definition for sense in own if sense.status not in DISCOURAGED]
        if not (others or is_word(term.text, self._language)) or not (model := checked.encoder):
            return not others
        # A word that is not an everyday one seldom has a meaning but the dictionary's.
        least = ON_TOPIC if checked.is_everyday(term.text) else -ON_TOPIC
        meant = f"{term.preferred or term.text}: {checked.refs[term.row].definition}"
        cosine, usual, *rivals = model.encode([meant, term.text, *others]) @ model.encode([context])[0]
        return bool(cosine >= max(rivals, default=USUAL_SHARE * usual + least))

    def _forms_of(self, token: str) -> tuple[str, ...]:
        """The words that a token may be a form of."""
        forms = [token, *self._lemmas.words(token)]
        if short_code(self._language) == "en" and not is_word(token, "en"):
            forms += [token.removesuffix(ending) for ending in _ENDINGS]
        return tuple(dict.fromkeys(forms))


def discouraged(checked: CheckContext) -> Iterator[Finding]:
    known, senses = checked.once(DiscouragedTerms), checked.senses
    # Until an editor says what replaces a deprecated term, its uses cannot be mended, and make one finding.
    waiting = {
        term: list[str]() for term in known.terms if term.status == "deprecated" and not term.preferred
    }
    for rows in checked.meanings if known.terms else ():
        ref, sense = checked.refs[rows[0]], senses.senses[rows[0]]
        if sense.status in DISCOURAGED:
            continue
        texts = [("definition", ref.definition)] * (not senses.languages.bilingual)
        texts += [("example", text) for text in sense.examples]
        used = {term: part for part, text in reversed(texts) for term in known.uses(text)}
        for term, part in used.items():
            if term.text != ref.word and term in waiting:
                waiting[term].append(ref.word)
            elif term.text != ref.word:
                words, reason = (ref.word, term.text), f"{term.advice} It is used in this {part}."
                yield Finding("discouraged", words, term.score, reason, (ref,), term.preferred or term.text)
    for term in known.terms:
        sense, users = senses.senses[term.row], [*dict.fromkeys(waiting.get(term, ()))][:USERS]
        if users or not (term.preferred or sense.synonyms or checked.references(term.row)):
            reason = f"It is {term.status}, and names no term to use in its place."
            reason += f" It is still used under {', '.join(users)}." * bool(users)
            yield Finding("discouraged", (term.text, *users), 0.6, reason, (checked.refs[term.row],))


def _terms(checked: CheckContext) -> Iterator[Term]:
    for row, (ref, sense) in enumerate(zip(checked.refs, checked.senses.senses, strict=True)):
        is_discouraged = sense.status in DISCOURAGED
        if sense.status and is_discouraged:
            yield Term(ref.word, sense.status, sense.preferred, row)
        for variant in sense.heading.variants if sense.heading else ():
            if variant.status and variant.status in DISCOURAGED:
                yield Term(variant.text, variant.status, sense.preferred if is_discouraged else ref.word, row)
