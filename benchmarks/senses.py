"""Fits the weights that choose a word's sense in a sentence, on dev sets, and times `gloss`.

    python -m benchmarks.senses ENGLISH_MODEL --fit     # writes lexicon/glossing/weights.json
    python -m benchmarks.senses ENGLISH_MODEL --test    # Raganato's ALL, with and without the order of senses
    python -m benchmarks.senses ENGLISH_MODEL           # words a second

The English weights are chosen on SemEval-2007 and sense-usages.txt, and the others on AXOLOTL's two dev sets.
"""

import argparse
import json
import time
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.special import logit

import dictemb
from dictemb.editing.fitter import fit, fit_pairs
from dictemb.evaluation.usage_files import Usage, read_usages
from dictemb.evaluation.usages import allowed_senses, is_right, lexicon_for
from dictemb.lexicon.glossing.evidence import KINDS, PRIORS, STORED
from dictemb.lexicon.glossing.glosser import WEIGHTS
from dictemb.lexicon.glossing.substitutes import SUBSTITUTES
from dictemb.lexicon.results import FITS
from dictemb.storage.cache import data_folder

FOLDER = data_folder() / "senses"
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
FOLDS, FIRMNESS, FALSE_ALARMS = 5, 20.0, 0.05
EVERY = (*KINDS, *SUBSTITUTES)
QUICK, MEANING = (*STORED, *PRIORS), tuple(kind for kind in KINDS if kind not in PRIORS)
# A small dictionary has vectors for few of a text's words, which must not rule a sense out.
FITTING = (*(kind for kind in MEANING if not kind.startswith(("near", "far"))), "examples")
# AXOLOTL's senses have no order and no parts of speech, so these are taken from English.
ORDER = ("rank", "senses")


def own_usages(english):
    """SemEval-2007 is small, two thirds verbs, and has no adjectives. These sentences add the rest."""
    for line in Path(__file__).with_name("sense-usages.txt").read_text("utf-8").splitlines()[1:]:
        tokens = [token.partition("/") for token in line.split()]
        text, start = " ".join(word for word, _, _ in tokens), 0
        for word, _, label in tokens:
            if label:
                lemma, letter, numbers = label.split(".")
                entry, pos = english.senses.entry(english.vocabulary.row(lemma)), PARTS[letter]
                own = [
                    each.definition for each in entry.senses if (each.pos, each.source) == (pos, "wordnet")
                ]
                right = frozenset(own[int(number) - 1] for number in numbers.split("+"))
                yield Usage(text, lemma, (start, start + len(word)), pos, right, frozenset(own))
            start += len(word) + 1


def questions(lexicon, usages, as_in_a_text=False):
    """For each usage, the evidence [senses, EVERY] and which senses are right."""
    glosser, found = lexicon.glosser, []
    for usage in usages:
        if not (senses := allowed_senses(lexicon, usage)):
            continue
        rows = (lexicon.vocabulary.row(usage.word),)
        if as_in_a_text:
            rows = glosser.finder.rows(usage.text[slice(*usage.span)])
        question = glosser.question(usage.text, usage.word, rows, usage.span, None)
        kept = [
            each
            for each in question.candidates
            if (each.sense.source == senses[0].source if as_in_a_text else each.sense in senses)
        ]
        if kept:
            right = np.array([is_right(each.sense, usage) for each in kept])
            more = np.zeros((len(kept), len(SUBSTITUTES)))
            if glosser.substitutes and question.place:
                more = glosser.substitutes(*question.place, kept)
            found.append((np.hstack([glosser.evidence.whole(question.view, kept), more]), right))
    return found


def columns(kinds):
    return [EVERY.index(kind) for kind in kinds]


def fitted(found, kinds):
    """A weight for each of EVERY, which is zero outside `kinds`. Evidence never counts against a sense."""
    found = [
        (evidence - evidence.mean(0), right) for evidence, right in found if right.any() and len(right) > 1
    ]
    size = max(len(right) for _, right in found)
    # The fitter wants as many options in each question, so the rest are filled with ones that cannot win.
    evidence, right = np.zeros((len(found), size, len(kinds) + 1)), np.zeros((len(found), size), bool)
    for at, (own, answers) in enumerate(found):
        evidence[at, : len(own), :-1], right[at, : len(own)] = own[:, columns(kinds)], answers
        evidence[at, len(own) :, -1] = 1
    start, signs = np.array([0.0] * len(kinds) + [-50.0]), np.array([1] * len(kinds) + [0])
    weights = fit(evidence, right, start, FIRMNESS, signs=signs)[:-1]
    whole = np.zeros(len(EVERY))
    whole[columns(kinds)] = weights
    return whole


def accuracy(found, weights):
    return 100 * np.mean([right[(evidence @ weights).argmax()] for evidence, right in found])


def cross_validated(found, others, kinds):
    """The folds are runs of usages, so that a text or a headword is seldom on both sides."""
    found = [each for each in found if each[1].any()]
    folds, hits = np.arange(len(found)) * FOLDS // len(found), 0.0
    for fold in range(FOLDS):
        kept = [each for each, own in zip(found, folds, strict=True) if own != fold]
        asked = [each for each, own in zip(found, folds, strict=True) if own == fold]
        hits += accuracy(asked, fitted(kept + others, kinds)) * len(asked)
    return hits / len(found)


def confidence(sets, choice):
    """Tells a usage's best sense from two wrong ones: the best, and any one, as a glossary may have."""
    rng, present, nearest, others = np.random.default_rng(0), [], [], []
    for evidence, right in chain(*sets):
        if right.any():
            present.append(evidence[(evidence @ choice).argmax()])
        if not right.all():
            nearest.append(evidence[~right][(evidence[~right] @ choice).argmax()])
            others.append(rng.choice(evidence[~right]))
    rows, weights = np.array(present + nearest + others), np.zeros(len(EVERY))
    # A weight may be negative here: what any two uses of a word share is the level to measure from.
    kept, true = np.c_[rows[:, columns(FITTING)], np.ones(len(rows))], np.arange(len(rows)) < len(present)
    weights[columns(FITTING)] = fit_pairs(kept, true, FIRMNESS / 4)[:-1]
    ends = np.cumsum([sum(right.any() for _, right in found) for found in sets])[:-1]
    floor = min(np.quantile(own, FALSE_ALARMS) for own in np.split(present @ weights, ends))
    noticed = (np.mean(each @ weights < floor) for each in (nearest, others))
    print(
        "  No sense fits {:.0%} of usages without their right sense, and {:.0%} with one wrong one.".format(
            *noticed
        )
    )
    return named(weights, KINDS) | {"any": round(float(logit(FITS) - floor), 3)}


def named(weights, kinds):
    return {kind: round(float(weights[EVERY.index(kind)]), 3) for kind in kinds}


def fit_all(english):
    usages, own = read_usages(FOLDER / "semeval2007.data.xml.gz"), list(own_usages(english))
    semeval, ours = questions(english, usages), questions(english, own)
    asked, in_text = semeval + ours, questions(english, usages + own, as_in_a_text=True)
    for name, kinds in (("With substitutes", EVERY), ("Without", KINDS)):
        print(f"{name}, cross-validated. SemEval-2007: {cross_validated(semeval, ours, kinds):.1f}")
        print(f"  Our own usages: {cross_validated(ours, semeval, kinds):.1f}")
        print(
            f"  Both, with neither lemma nor part of speech given: {cross_validated(in_text, [], kinds):.1f}"
        )
    choice, quick = fitted(asked + in_text, KINDS), fitted(asked + in_text, QUICK)
    tables = {
        "english": {
            "choice": named(choice, KINDS),
            "choice with substitutes": named(fitted(asked + in_text, EVERY), EVERY),
            "shortlist": named(quick, QUICK),
            "fit": confidence([asked], choice),
        }
    }
    sets = {}
    for language in ("ru", "fi"):
        file = FOLDER / f"axolotl.dev.{language}.tsv.gz"
        sets[language] = questions(lexicon_for(file, file, {"language": language}), read_usages(file))
    kinds = [kind for kind in KINDS if kind not in ORDER]
    for language, other in (("ru", "fi"), ("fi", "ru")):
        found = [(evidence, right) for evidence, right in sets[language] if right.any() and len(right) > 1]
        chance = 100 * np.mean([right.mean() for _, right in found])
        print(f"AXOLOTL {language}, {len(found):,} usages with several senses: chance {chance:.1f}")
        print(f"  Cross-validated: {cross_validated(found, sets[other], kinds):.1f}")
        print(f"  With the weights of {other} alone: {accuracy(found, fitted(sets[other], kinds)):.1f}")
        print(f"  Without counting examples: {cross_validated(found, sets[other], MEANING):.1f}")
    both, order = sets["ru"] + sets["fi"], np.isin(EVERY, ORDER)
    own = fitted(both, kinds)
    tables["other"] = {
        "choice": named(own + order * choice, KINDS),
        "shortlist": named(fitted(both, [kind for kind in QUICK if kind in kinds]) + order * quick, QUICK),
        "fit": confidence(list(sets.values()), own),
    }
    WEIGHTS.write_text(json.dumps(tables, indent=1) + "\n", encoding="utf-8")


def test(english):
    tables = json.loads(WEIGHTS.read_bytes())["english"]
    weights, plain = (
        np.array([tables[name].get(kind, 0) for kind in EVERY])
        for name in ("choice with substitutes", "choice")
    )
    dev = {(each.text, each.span) for each in read_usages(FOLDER / "semeval2007.data.xml.gz")}
    usages = read_usages(FOLDER / "ALL.data.xml.gz")
    rest = [each for each in usages if (each.text, each.span) not in dev]
    parts = (
        questions(english, rest),
        questions(english, [each for each in usages if (each.text, each.span) in dev]),
    )
    for name, found, total in (
        ("ALL", parts[0] + parts[1], len(usages)),
        ("ALL without dev", parts[0], len(rest)),
    ):
        share = 2 * len(found) / (len(found) + total)  # F1, where some usages have no answer
        scores = {
            "first sense": np.isin(EVERY, ["rank"]),
            "ours": weights,
            "without substitutes": plain,
            "without the order": weights * ~np.isin(EVERY, ["rank"]),
        }
        print(name, total, *(f"{key}: {share * accuracy(found, each):.1f}" for key, each in scores.items()))


def speed(english):
    sentences = dict.fromkeys(each.text for each in read_usages(FOLDER / "semeval2007.data.xml.gz"))
    text = " ".join(sentences)
    english.gloss("The model is loaded before the clock starts.")
    for label in ("New words", "The same words again"):
        began, used = time.perf_counter(), time.process_time()
        words = len(english.gloss(text))
        seconds, used = time.perf_counter() - began, time.process_time() - used
        print(
            f"{label}: {words:,} at {words / seconds:,.0f} a second, {words / used:,.0f} a processor second"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("model")
    parser.add_argument("--fit", action="store_const", const=fit_all, dest="job", default=speed)
    parser.add_argument("--test", action="store_const", const=test, dest="job")
    arguments = parser.parse_args()
    arguments.job(dictemb.load(arguments.model))
