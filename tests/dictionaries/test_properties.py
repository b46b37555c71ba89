"""What is written in any format is read back."""

import bz2
import gzip
import lzma
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictemb.dictionaries.merging import merged
from dictemb.dictionaries.source import Source, fingerprint
from tests.dictionaries.support import WORDNET, WRITERS, load, pairs, save, wordnet_folder

# Markup of single formats is left out: MDF's | and {}, the HTML of Wiktionary, and Excel's _x000D_.
LETTERS = st.characters(categories=("L", "N", "Mn")) | st.sampled_from(" ,;\"'&>[]\\/=-.é😀")
TEXTS = st.text(LETTERS, min_size=1, max_size=12).map(
    lambda text: unicodedata.normalize("NFC", " ".join(text.split()))
)
HEADWORDS = TEXTS | st.sampled_from(["NaN", "null", "n/a", "true", "007", "1e3", "None"])
ROWS = st.lists(st.tuples(HEADWORDS.filter(bool), TEXTS.filter(bool)), min_size=1, max_size=5)
PACKERS = st.sampled_from([bytes, bytes, gzip.compress, bz2.compress, lzma.compress])


@pytest.mark.parametrize("name", WRITERS)
@given(rows=ROWS, pack=PACKERS)
def test_any_text_survives_any_format_and_compression(tmp_path_factory, name, rows, pack):
    content = WRITERS[name](rows)
    path = save(
        tmp_path_factory.getbasetemp(), pack(content.encode() if isinstance(content, str) else content)
    )
    assert pairs(path) == rows
    entries = merged(load(path)[0])
    assert [entry.word for entry in entries] == list(dict(rows))
    assert sum(len(entry.senses) for entry in entries) == len(rows)


WORDS = st.from_regex(r"[a-z0-9]{1,6}( [a-z']{1,6})?", fullmatch=True)


@given(
    st.dictionaries(WORDS, st.tuples(WORDS, st.lists(WORDS, unique=True, max_size=3)), min_size=1, max_size=5)
)
def test_any_synset_survives_wordnets_files(tmp_path_factory, synsets):
    files = dict.fromkeys(WORDNET, "")
    for offset, (word, (definition, examples)) in enumerate(synsets.items()):
        gloss = "; ".join([definition, *(f'"{example}"' for example in examples)])
        files["data.noun"] += f"{offset:08} 05 n 01 {word.replace(' ', '_')} 0 000 | {gloss}  \n"
        files["index.noun"] += f"{word.replace(' ', '_')} n 1 0 1 0 {offset:08}  \n"
    entries, _ = load(wordnet_folder(tmp_path_factory.mktemp("wordnet"), files))
    assert {e.word: (e.senses[0].definition, list(e.senses[0].examples)) for e in entries} == synsets


def test_the_fingerprint_follows_content_and_options_but_not_the_path(tmp_path):
    source = Source(save(tmp_path, "word,definition\na,b\n"))
    before = fingerprint(source)
    assert fingerprint(replace(source, path=save(tmp_path, source.path.read_bytes(), "copy"))) == before
    assert fingerprint(replace(source, language="pt")) != before
    save(tmp_path, "word,definition\na,c\n")
    assert fingerprint(source) != before
    before = fingerprint(Source(wordnet_folder(tmp_path)))
    assert fingerprint(Source(wordnet_folder(tmp_path, {"noun.exc": ""}))) != before
