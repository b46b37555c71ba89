import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictemb.baselines.skipgram import documents
from dictemb.data.held_out import hold_out
from dictemb.data.masks import Masker
from dictemb.data.unseen import split_by_definitions
from dictemb.text.tokens import Tokenizer
from tests.toy import Sense, corpus_of, entry, spelled

WORDS = st.text("abcé", min_size=1, max_size=4)


def test_senses_are_mixed_before_the_cut():
    senses = [
        Sense("n1", pos="noun"),
        Sense("n2", pos="noun"),
        Sense("v1", pos="verb"),
        Sense("v2", pos="verb"),
    ]
    corpus = corpus_of(entry("run", *senses), max_tokens=5)
    assert spelled(corpus, corpus.joined[0]) == "n1 SEP v1 SEP n2"


def test_votes_set_the_order_and_unknown_votes_come_last():
    corpus = corpus_of(entry("w", Sense("unknown"), Sense("none", votes=0), Sense("best", votes=9)))
    assert spelled(corpus, corpus.joined[0]) == "best SEP none SEP unknown"
    assert corpus.votes.tolist() == [9]


@pytest.mark.parametrize("held", [0, 1, 3])
def test_a_headword_that_comes_again_is_merged_from_memory_or_disk(held, monkeypatch):
    monkeypatch.setattr("dictemb.data.merge.HELD", held)
    corpus = corpus_of(entry("a", "one", forms=("as",)), other := entry("b", f"{held}"), entry("a", "three"))
    assert list(corpus.entries()) == [entry("a", "one", "three", forms=("as",)), other]


def test_a_definition_of_punctuation_still_gives_the_encoder_a_token():
    corpus = corpus_of(entry("a", "?!"))
    assert spelled(corpus, corpus.joined[0]) == "SEP"


def test_multiword_headwords_are_recognised_in_definitions():
    corpus = corpus_of(entry("Access Control List (ACL)", "rules"), entry("x", "an ACL"), phrases=True)
    assert corpus.joined[1][-1] == corpus.headword_tokens[0]


def test_a_gloss_spelled_like_a_headword_is_another_token():
    corpus = corpus_of(
        entry("pain", Sense("bread", language="en"), Sense("pain", language="en"), language="fr")
    )
    assert corpus.bilingual
    assert corpus.headword_tokens[0] not in corpus.definitions.values


def test_skip_gram_documents_start_with_the_headword():
    corpus = corpus_of(entry("Cat", Sense("a pet", ("cats nap", "my cat"), ("small animal",))))
    texts = [spelled(corpus, document) for document in documents(corpus)]
    assert texts == ["cat a pet", "cat cats nap", "cat my cat", "cat small animal"]
    assert len(list(documents(corpus, definitions_only=True))) == 1


@pytest.mark.parametrize(
    ("word", "language", "example", "expected"),
    [
        ("run", "en", "She ran, he runs, Running runway", "she MASK he MASK MASK runway"),
        ("blorp", "en", "blorped and blorping blorps", "MASK and MASK MASK"),
        ("look up", "en", "looked up, and look on up", "MASK MASK and look on up"),
        ("gato", "pt", "os gatos", "os MASK"),
        ("blorp", "seh", "blorp blorped", "MASK blorped"),
    ],
)
def test_masking(word, language, example, expected):
    tokenizer = Tokenizer(language)
    assert Masker(tokenizer, language).of(entry(word))(tokenizer(example)) == expected.split()


@pytest.mark.parametrize("name", ["Qakbot", "QBOT"])
def test_masking_hides_any_one_name_of_a_term(name):
    tokenizer = Tokenizer("en", [term := "Qakbot (QBOT)"])
    masked = Masker(tokenizer, "en").of(entry(term))(tokenizer(f"then {name} spread"))
    assert masked == ["then", "MASK", "spread"]


@given(WORDS, WORDS, st.lists(WORDS, max_size=10))
def test_masking_hides_the_listed_forms_and_nothing_else(word, form, tokens):
    masked = Masker(Tokenizer(), None).of(entry(word, forms=(form,)))(tokens)
    assert masked == ["MASK" if token in (word, form) else token for token in tokens]


@pytest.mark.parametrize(
    ("held_entry", "piece", "left"),
    [
        (entry("w", "shared", "second sense"), "second sense", entry("w", "shared")),
        (entry("w", Sense("only", ("my w ran",))), "my ran", entry("w", "only")),
        (entry("w", "one two three four"), "three four", entry("w", "one two")),
        (entry("w", "One, two: Three-four."), ": Three-four.", entry("w", "One, two")),
    ],
)
def test_held_out_text_leaves_the_training_corpus(held_entry, piece, left):
    corpus = corpus_of(held_entry, entry("synonym", "shared"), entry("other", "shared"))
    held = hold_out(corpus)
    training = held.removed_from(corpus, corpus)
    assert (held.rows, held.texts) == ([0], [piece])
    assert next(training.entries()) == left
    assert (training.words, training.tokens) == (corpus.words, corpus.tokens)
    assert training.counts[corpus.token_ids[corpus.tokenizer(piece)[-1]]] == 0


def test_a_held_out_example_does_not_name_its_term_by_either_half():
    term = entry("Access Control List (ACL)", Sense("only", ("An ACL is an access control list, too",)))
    assert hold_out(corpus_of(term, phrases=True)).texts == ["An is an, too"]


TERMS = ["Qakbot (Qbot, Pinkslipbot)", "Access Control List (ACL)", "access control", "東京", "x-ray"]
BITS = st.sampled_from(
    [*TERMS, "qakbot", "ACL", "access", "control", "list", "x", "ray", "東", "京", "Straße", "b2b", "кот"]
)


@given(st.lists(st.tuples(BITS, st.sampled_from([" ", ", ", ". ", "-", " ("])), min_size=12, max_size=16))
def test_a_halved_definition_keeps_its_token_ids(parts):
    text = "".join(bit + gap for bit, gap in parts)
    corpus = corpus_of(entry("w", text), *(entry(term, "shared") for term in TERMS), phrases=True)
    held = hold_out(corpus)
    training, whole = held.removed_from(corpus, corpus), corpus.definitions[0].tolist()
    half = (len(whole) + 1) // 2
    assert training.tokens == corpus.tokens
    assert training.definitions[0].tolist() == whole[:half]
    assert [corpus.token_ids[token] for token in corpus.tokenizer(held.texts[0])] == whole[half:]


def test_unseen_headwords_share_no_definition_with_training():
    texts = {"a": ["x"], "b": ["x", "y"], "c": ["y"], "d": ["z"], "e": ["z"], "f": ["q"]}
    corpus = corpus_of(*(entry(word, *senses) for word, senses in texts.items()))
    split = split_by_definitions(corpus)
    assert split.train.tolist() == [0, 1, 2]
    assert sorted([split.validation.tolist(), split.test.tolist()]) == [[3, 4], [5]]
    assert not np.diff(split.removed_from(corpus).sense_offsets)[split.test].any()
