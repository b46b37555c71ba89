"""Turning a stream of entries into a cached Corpus."""

import gc
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from pathlib import Path

from dictemb.data import corpus as layout
from dictemb.data.corpus import FOREIGN, NO_VOTES, SEP, SPECIAL_TOKENS, Corpus
from dictemb.data.masks import Masker
from dictemb.data.merge import Spool
from dictemb.data.ragged import ArrayWriter, RaggedWriter
from dictemb.dictionaries.entry import Entry, Sense, to_record
from dictemb.dictionaries.languages import Languages
from dictemb.dictionaries.merging import by_votes, sense_ranks
from dictemb.errors import DictembError
from dictemb.progress import track
from dictemb.storage.cache import cached
from dictemb.storage.code import code_version
from dictemb.text.tokens import Tokenizer, fold

PREPARING = ("dictionaries", "text", "data")  # the packages whose code makes a corpus
MAX_VOTES = 10**15
REMEMBERED = 1 << 16  # definitions and examples, which synonyms and inflected forms repeat

# Yields the entries, and adds to the list a line on anything that it left out.
EntryStream = Callable[[list[str]], Iterable[Entry]]


def prepare(
    key: object, entries: EntryStream, *, phrases: bool, max_tokens: int, like: Corpus | None = None
) -> Corpus:
    """`key` names what `entries` yields. With `like`, tokens and languages are those of that corpus."""

    @_collecting_seldom()
    def build(folder: Path) -> None:
        notes: list[str] = []
        spool = Spool(track(entries(notes), "Reading entries"), folder)
        if not spool.words:
            raise DictembError(" ".join(["No headword is left to train on.", *notes]))
        known = like or spool
        joins = phrases and not Languages(known.language, known.definition_language).bilingual
        packer = _Packer(folder, known, spool.words if joins else (), like.tokens if like else SPECIAL_TOKENS)
        with (folder / "entries.jsonl").open("w", encoding="utf-8") as lines:
            for unsorted in track(spool, "Tokenising", len(spool.words)):
                entry = by_votes(unsorted)
                lines.write(json.dumps(to_record(entry)) + "\n")
                packer.add(entry, max_tokens)
        about = {
            "language": known.language,
            "definition_language": known.definition_language,
            "phrases": joins,
            "max_tokens": max_tokens,
            "notes": notes,
            "gloss_languages": packer.gloss_languages,
        }
        for name, value in {"about": about, "words": spool.words, **packer.finish()}.items():
            (folder / f"{name}.json").write_text(json.dumps(value), encoding="utf-8")

    return Corpus(
        cached("corpus", [code_version(*PREPARING), key, phrases, max_tokens, like and like.key], build)
    )


def join(definitions: Iterable[list[int]], max_tokens: int) -> list[int]:
    joined: list[int] = []
    for definition in definitions:
        joined += definition
        joined.append(SEP)
    return joined[:-1][:max_tokens] or [SEP]


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Python would search all the entries read so far for cycles again and again, and find none."""
    before = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _numbering(known: Sequence[str] = ()) -> defaultdict[str, int]:
    return defaultdict(count(len(known)).__next__, {name: number for number, name in enumerate(known)})


class _Packer:
    def __init__(
        self, folder: Path, known: Corpus | Spool, phrases: Sequence[str], tokens: Sequence[str]
    ) -> None:
        self.prefix = FOREIGN if Languages(known.language, known.definition_language).bilingual else ""
        self.tokenizer = Tokenizer(known.definition_language, phrases)
        # Examples are in the headwords' language.
        self.example_tokenizer = Tokenizer(known.language) if self.prefix else self.tokenizer
        self.masker = Masker(self.example_tokenizer, known.language)
        self.tokens = _numbering(tokens)
        self.definition = lru_cache(REMEMBERED)(self._definition)
        self.example = lru_cache(REMEMBERED)(self.example_tokenizer)
        self.senses, self.bases = 0, list[tuple[int, str]]()
        self.gloss_languages = Counter[str]()
        self.names = {name: _numbering() for name in ("tags", "authors", "pos", "sources")}
        self.lists = {name: RaggedWriter(folder, name) for name in ("joined", *layout.SENSE_LISTS)}
        self.values = {
            name: ArrayWriter(folder / name, "q") for name in (*layout.SENSE_VALUES, *layout.HEADWORD_VALUES)
        }

    def add(self, entry: Entry, max_tokens: int) -> None:
        senses, values, names = entry.senses, self.values, self.names
        votes = [sense.votes for sense in senses if sense.votes is not None]
        values["headword_tokens"].extend(
            [self.tokens[self.prefix + self.example_tokenizer.token(entry.word)]]
        )
        values["sense_counts"].extend([len(senses)])
        values["votes"].extend([max(-MAX_VOTES, min(sum(votes), MAX_VOTES)) if votes else NO_VOTES])
        values["sense_rank"].extend(ranks := sense_ranks(senses))
        values["sense_pos"].extend([names["pos"][sense.pos or ""] for sense in senses])
        values["sense_source"].extend([names["sources"][sense.source or ""] for sense in senses])
        mask = self.masker.of(entry) if any(sense.examples for sense in senses) else list
        definitions = [self._add_sense(sense, mask) for sense in senses]
        if not votes and len(senses) > 1:
            # Each part of speech's first sense, then each one's second: the cut keeps the commonest.
            definitions = [definitions[at] for at in sorted(range(len(ranks)), key=ranks.__getitem__)]
        self.lists["joined"].append(join(definitions, max_tokens))

    def finish(self) -> dict[str, object]:
        for writer in self.lists.values():
            writer.flush()
        for values in self.values.values():
            values.flush()
        names = {name: list(ids) for name, ids in self.names.items()}
        return {"tokens": list(self.tokens), "names": names, "bases": self.bases}

    def _add_sense(self, sense: Sense, mask: Callable[[list[str]], list[str]]) -> list[int]:
        lists, (definition, text_hash) = self.lists, self.definition(sense.definition)
        lists["definitions"].append(definition)
        self.values["sense_hash"].extend((text_hash,))
        if examples := list(map(self.example, sense.examples)):
            lists["examples"].append(self._example_ids([[*example, "SEP"] for example in examples]))
            lists["masked_examples"].append(self._example_ids(list(map(mask, examples))))
        else:
            lists["examples"].append([])
            lists["masked_examples"].append([])
        lists["tag_text"].append([token for tag in sense.tags for token in self.definition(tag)[0]])
        lists["tags"].append([self.names["tags"][fold(tag)] for tag in sense.tags])
        lists["authors"].append([self.names["authors"][sense.author]] if sense.author else [])
        if sense.glosses:
            self.gloss_languages.update(dict.fromkeys((language for language, _ in sense.glosses), 1))
        if sense.base:
            self.bases.append((self.senses, sense.base))
        self.senses += 1
        return definition

    def _definition(self, text: str) -> tuple[list[int], int]:
        """Its tokens, and its hash."""
        text_hash = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
        return self._ids(self.tokenizer(text)), int.from_bytes(text_hash, signed=True)

    def _ids(self, tokens: Iterable[str]) -> list[int]:
        return list(map(self.tokens.__getitem__, tokens))

    def _example_ids(self, examples: list[list[str]]) -> list[int]:
        tokens = [token for example in examples for token in example]
        if self.prefix:
            tokens = [token if token in SPECIAL_TOKENS else self.prefix + token for token in tokens]
        return self._ids(tokens)
