"""`tag`: domains for the senses that have none."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from dictemb.editing.compared import ComparedTexts, encoder_for
from dictemb.editing.fitter import fit
from dictemb.editing.records import Proposal, TaggedSense
from dictemb.editing.senses import Senses
from dictemb.editing.shared_words import incidence
from dictemb.editing.tags.domains import Domain, from_tag, read_domains
from dictemb.editing.tags.voters import Listed, Tagged
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.errors import DictembError
from dictemb.options import FilePath
from dictemb.progress import track
from dictemb.project.project import AnySource, Project
from dictemb.vectors import Places, blocks, top

log = logging.getLogger(__name__)

TABLE = "tag"
FITTED = (
    "description",
    "list centre",
    "near examples",
    "nearest example",
    "family's examples",
    "is an example",
    "example's rank",
    "holds an example",
    "shared words",
    "depth",
    "size",
    "near senses",
    "family's senses",
    "blended centre",
    "same stem",
    "same other glosses",
)
# What a dictionary's habits are worth is learnt only from that dictionary.
HABITS = ("senses' centre", "part of speech", "in use", "much used")
KINDS = FITTED + HABITS
FOLDS, QUESTIONS, OPTIONS = 5, 3000, 80  # of the trial on the dictionary's own tags
FIRMNESS = 5.0


def tag(source: AnySource, domains: FilePath | None = None, k: int = 5, **options: Any) -> list[TaggedSense]:
    """The `k` likeliest domains for each sense that has none: of the list `domains`, or of those in use."""
    if k < 1:
        raise DictembError(f"k is {k}, but it is the number of proposals for a sense. Give 1 or more.")
    project = Project.of(source, domains=domains, **options)
    tagger = Tagger(Senses.of(project), project.reviewing.domains)
    return list(tagger.proposals(k)) if len(tagger.untagged) else []


class Tagger:
    def __init__(self, senses: Senses, path: Path | None) -> None:
        self.senses = senses
        listed, language = read_domains(path, senses.language) if path else ([], None)
        self.domains, columns = _with_own_tags(listed, senses)
        if not self.domains:
            raise DictembError(
                "No sense has a tag, so there is none to propose. Give a list with --domains FILE, "
                "or group the entries with `dictemb topics`."
            )
        codes = [[columns[name] for name in sense.tags if name in columns] for sense in senses.senses]
        self.tags = incidence(codes, {domain.code: at for at, domain in enumerate(self.domains)})
        self.tagged, self.untagged = np.flatnonzero(self.tags.sum(1)), np.flatnonzero(self.tags.sum(1) == 0)
        self._has_list, self._language = bool(listed), language or senses.language

    def proposals(self, k: int) -> Iterator[TaggedSense]:
        listed, weights = self.prepared()
        # A few tagged senses may all be birds, and then say little about how the rest will be tagged.
        trust = min(1.0, 1.5 * len(self.tagged) / len(self.senses)) if self._has_list else 1.0
        if len(self.tagged):
            weights += trust * (fit(*self.trial(listed, weights), weights, FIRMNESS) - weights)
        examples, members = _members(listed.ranks), _members(self.tags)
        for asked, votes, words, senses in self._votes(listed, self.tagged, self.untagged):
            columns, chances = top(softmax(np.tensordot(weights, votes, 1), 1), k)
            for at, row in enumerate(asked):
                near_words, near_senses, proposals = words[at].tolist(), senses[at].tolist(), []
                for column, chance in zip(columns[at].tolist(), chances[at].tolist(), strict=True):
                    domain = self.domains[column]
                    evidence = self._evidence(
                        [listed.examples[each] for each in near_words if each in examples[column]],
                        [each for each in near_senses if each in members[column]],
                        len(members[column]),
                    )
                    proposals.append(
                        Proposal(domain.code, domain.name, round(chance, 6), evidence, domain.tag)
                    )
                yield TaggedSense.of(self.senses.refs[row], proposals=tuple(proposals))

    def prepared(self, model: FittedEncoder | None = None) -> tuple[Listed, NDArray]:
        """The list's voters, and the usual weights."""
        texts = ComparedTexts(self.senses, self._language)
        model = model or encoder_for([texts])
        weights = np.pad(model.weights.of(TABLE, FITTED), (0, len(HABITS)))
        return Listed(self.domains, texts, model), weights

    def trial(self, listed: Listed, weights: NDArray, voting: bool = True) -> tuple[NDArray, NDArray]:
        """Tagged senses, with their headwords hidden a fifth at a time: the arguments of `fit`."""
        order = np.random.default_rng(0).permutation(len(self.senses.entries))
        folds = order[self.senses.owners[self.tagged]] % FOLDS
        evidence, right = [], []
        for fold in range(FOLDS):
            hidden, voters = self.tagged[folds == fold], self.tagged[(folds != fold) & voting]
            hidden = hidden[:: len(hidden) * FOLDS // QUESTIONS + 1]
            for asked, votes, _, _ in self._votes(listed, voters, hidden):
                own = self.tags[asked].toarray() > 0
                options = top(np.tensordot(weights, votes, 1), OPTIONS)[0]
                evidence.append(np.take_along_axis(votes, options[None], 2).transpose(1, 2, 0))
                right.append(np.take_along_axis(own, options, 1))
        return np.concatenate(evidence), np.concatenate(right)

    def _votes(
        self, listed: Listed, voters: Places, rows: Places
    ) -> Iterator[tuple[Places, NDArray, Places, Places]]:
        """Blocks of `rows`, their votes [kinds, rows, domains], and their nearest examples and senses."""
        tagged = Tagged(listed, voters, self.tags) if len(voters) else None
        parts = list(
            blocks(len(rows), max(len(KINDS) * len(self.domains), len(listed.examples), len(voters)))
        )
        for part in track(parts, "Weighing domains", len(parts)):
            asked = rows[part]
            votes, words = listed.votes(asked)
            more, senses = tagged.votes(asked) if tagged else ({}, words[:, :0])
            stacked = np.zeros((len(KINDS), len(asked), len(self.domains)), np.float32)
            for name, array in (votes | more).items():
                stacked[KINDS.index(name)] = array
            yield asked, stacked, words, senses

    def _evidence(self, words: list[str], senses: list[int], count: int) -> str:
        refs = [self.senses.refs[row] for row in senses[:2]]
        parts = [f"Near its words {', '.join(map(repr, words[:3]))}."] * bool(words and self._has_list)
        parts += [f"Like {ref.word} {_short(ref.definition)!r}, which has it." for ref in refs]
        if parts:
            return " ".join(parts)
        return "Only a general likeness to its name" + f" and its senses ({count:,})" * bool(count) + "."


def _with_own_tags(listed: list[Domain], senses: Senses) -> tuple[list[Domain], dict[Hashable, str]]:
    """The domains to choose from, and the code that each of the dictionary's tags stands for.

    Beside a list, a tag of the dictionary's own is a domain only if it is numbered below one of the list's.
    """
    domains = {domain.code: domain for domain in listed}
    names = Counter(domain.name.casefold() for domain in listed)
    known = {each.name.casefold(): each.code for each in listed if names[each.name.casefold()] == 1}
    known |= {name.casefold(): each.code for each in listed for name in (each.tag, each.code)}
    used = Counter(name for sense in senses.senses for name in sense.tags)
    codes: dict[Hashable, str] = {}
    spelled = set()
    for name, _ in used.most_common():
        own = from_tag(name)
        code = known.get(name.casefold(), own.code)
        if code in domains or not listed or own.parent in domains:
            codes[name] = code
            if code not in spelled:  # the commonest spelling is the one to write
                domains[code] = replace(domains.get(code, own), tag=name)
                spelled.add(code)
    if others := [name for name, _ in used.most_common() if name not in codes]:
        log.info("Tags that are not in the list, and do not count: %d, such as %r.", len(others), others[0])
    return list(domains.values()), codes


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:59]}…"


def _members(matrix: Any) -> list[set[int]]:
    by_column = matrix.tocsc()
    return [set(rows.tolist()) for rows in np.split(by_column.indices, by_column.indptr[1:-1])]
