import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dictemb.text.lemmas import lemma
from dictemb.text.tokens import Tokenizer, aliases, fold

LANGUAGES = st.sampled_from([None, "en", "tr", "el", "zh"])
TEXTS = st.text(
    st.characters(codec="utf-8") | st.sampled_from(" aIİıßΣςé\u0301\u00ad\u200d猫กิ-.,()"), max_size=30
)
WORDS = st.text("abcé猫", min_size=1, max_size=3)


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("en", "A well-known 2nd-rate (sic) plan.", ["a", "well", "known", "2nd", "rate", "sic", "plan"]),
        ("hi", "हिन्दी भाषा।", ["हिन्दी", "भाषा"]),
        ("yo", "Ọ̀rọ̀ Yorùbá", ["ọ̀rọ̀", "yorùbá"]),
        ("de", "STRASSE Straße", ["strasse", "strasse"]),
        ("tr", "ISPARTA İstanbul", ["ısparta", "istanbul"]),
        ("fa", "می\u200cروم", ["می\u200cروم"]),
        ("zh", "我爱cats", ["我", "爱", "cats"]),
    ],
)
def test_tokens_in_many_scripts(language, text, tokens):
    assert Tokenizer(language)(text) == tokens


@pytest.mark.parametrize(
    ("headwords", "text", "tokens"),
    [
        (["ice cream", "ice cream cone"], "an Ice-Cream cone", ["an", "ice cream cone"]),
        (["ice cream"], "ice, cream", ["ice", "cream"]),
        (
            ["Access Control List (ACL)"],
            "ACL or access control list",
            ["access control list (acl)", "or", "access control list (acl)"],
        ),
        (["Access Control List (ACL)", "ACL"], "an ACL", ["an", "acl"]),
        (["Sensor (home)"], "home sensor", ["home", "sensor (home)"]),
        (["啤酒", "大麦"], "大麦做的啤酒", ["大麦", "做", "的", "啤酒"]),
        (["แมว", "กิน"], "แมวกิน", ["แมว", "กิน"]),
    ],
)
def test_headwords_are_kept_whole(headwords, text, tokens):
    assert Tokenizer(None, headwords)(text) == tokens


def test_aliases_are_both_halves():
    assert aliases("Access Control List (ACL)") == ("Access Control List", "ACL")
    assert aliases("(to) go") == aliases("cat") == ()


@pytest.mark.parametrize(
    ("token", "language", "expected"),
    [("geese", "en-GB", "goose"), ("gatos", "pt", "gato"), ("geese", None, "geese"), ("cats", "seh", "cats")],
)
def test_lemmas_follow_the_stated_language_only(token, language, expected):
    assert lemma(token, language) == expected


@settings(max_examples=500)
@given(TEXTS, LANGUAGES)
def test_tokens_are_folded_stable_and_independent_of_the_normal_form(text, language):
    tokenize = Tokenizer(language)
    tokens = tokenize(text)
    assert all(token and token == fold(token, language) and len(token.split()) == 1 for token in tokens)
    assert tokenize(" ".join(tokens)) == tokens
    assert tokenize(unicodedata.normalize("NFD", text)) == tokens


@settings(max_examples=200)
@given(
    st.lists(WORDS, max_size=8), st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), max_size=5)
)
def test_phrases_only_regroup_the_tokens(words, headwords):
    plain, text = Tokenizer(), " ".join(words)
    assert plain(" ".join(Tokenizer(None, headwords)(text))) == plain(text)
    assert all(len(Tokenizer(None, headwords)(word)) == 1 for word in headwords)


@given(TEXTS)
def test_any_token_has_a_folded_lemma(text):
    assert all((found := lemma(token, "en")) and found == fold(found) for token in Tokenizer("en")(text))
