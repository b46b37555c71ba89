import unicodedata

import pytest
import simplemma
from hypothesis import given, settings
from hypothesis import strategies as st
from simplemma.strategies import DefaultDictionaryFactory

from dictemb.text import lemmas
from dictemb.text.lemma_lists import LemmaLists, cached_list
from dictemb.text.lemmas import lemma
from dictemb.text.names import names
from dictemb.text.tokens import Tokenizer, fold, spans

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
        (
            ["C", "C++", "C#", ".NET"],
            "C, 'C++', C# or .NET. a+b.net",
            ["c", "c++", "c#", "or", ".net", "a", "b", "net"],
        ),
        (["US", "us"], "US states tell us", ["US", "states", "tell", "us"]),
        (["Polish", "polish"], "Polish it. A Polish one", ["polish", "it", "a", "Polish", "one"]),
        (["kʼawo", "ma'lo"], "k'awo k’awo maʼlo", ["kʼawo", "kʼawo", "ma'lo"]),
        (["ʻai", "ai", "ba'", "ba"], "'ai ai baʼ ba' 'ba", ["ʻai", "ai", "ba'", "ba'", "ba"]),
        (["соба́ка", "ёж", "кошка"], "собака еж ко́шка", ["соба́ка", "ёж", "кошка"]),
        (["عَلَم", "عِلْم"], "علم عِلْم", ["عَلَم", "عِلْم"]),
        (['צה"ל', "כֶּלֶב"], 'צה״ל צה"ל כלב', ['צה"ל', 'צה"ל', "כֶּלֶב"]),
        (["мой", "año", "काम"], "мои ano कम", ["мои", "ano", "कम"]),
        (["DNA", "人工知能（AI）"], "ＤＮＡと人工知能", ["dna", "と", "人工知能（ai）"]),
        (["กา", "ตัว"], "เกาะกา", ["เ", "ก", "า", "ะ", "กา"]),
        (["ตก", "ตา"], "ตกา", ["ต", "ก", "า"]),
        (["コピ", "コーヒ", "飲む"], "コーヒーを飲む", ["コ", "ー", "ヒ", "ー", "を", "飲む"]),
        (["Backdoor (2017)", "-ing"], "2017 ing", ["2017", "ing"]),
    ],
)
def test_headwords_are_kept_whole(headwords, text, tokens):
    assert Tokenizer(None, headwords)(text) == tokens


@pytest.mark.parametrize(
    ("headword", "others"),
    [
        ("Access Control List (ACL)", ["Access Control List", "ACL"]),
        ("AAA (Authentication, Authorization, Audit)", ["AAA", "Authentication, Authorization, Audit"]),
        ("Cross-Site Scripting (XSS)", ["Cross-Site Scripting", "XSS"]),
        ("Dynamic Link Library (DLL) Injection", ["Dynamic Link Library Injection", "DLL Injection"]),
        ("Kelmo (KF-2031, Old Vorni)", ["Kelmo", "KF-2031", "Old Vorni"]),
        ("Kelmo (formerly Vorni)", ["Kelmo", "Vorni"]),
        ("Kelmo / Vorni", ["Kelmo", "Vorni"]),
        ("Trace (Digital Forensics)", ["Trace"]),
        ("Sensor (IoT)", ["Sensor"]),
        ("(to) go", []),
        ("cat", []),
    ],
)
def test_a_bracket_holds_a_name_or_a_remark(headword, others):
    assert [*names(headword).sure, *names(headword).likely] == others


def test_the_cached_lemma_list_is_simplemmas():
    LemmaLists().get_dictionary("ms")
    cached, whole = LemmaLists().get_dictionary("ms"), DefaultDictionaryFactory().get_dictionary("ms")
    assert type(cached) is not type(whole)
    assert dict(cached) == dict(whole)


@pytest.mark.parametrize("language", ["ms", "en", "da"])
def test_a_word_of_the_cached_list_has_the_lemmatisers_lemma(language):
    words = list(LemmaLists().get_dictionary(language))[::50]
    for remembered in (cached_list, lemmas._listed):
        remembered.cache_clear()
    assert cached_list(language) is not None
    for word in map(fold, words):
        assert lemma(word, language) == fold(simplemma.lemmatize(word, language))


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


@pytest.mark.parametrize(
    ("text", "units"),
    [("Große, ÉTÉ!", ["Große", "ÉTÉ"]), ("E\u0301te\u0301 锄头", ["E\u0301te\u0301", "锄", "头"])],
)
def test_spans_are_places_in_the_text_as_written(text, units):
    assert [text[start:end] for start, end in spans(text)] == units
