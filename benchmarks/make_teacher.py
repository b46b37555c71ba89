"""Makes the English teacher's table from WordNet alone: python -m benchmarks.make_teacher [OUT]

It runs the steps of `dictemb build`, and keeps the words that a gloss is likeliest to use.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from dictemb.building import defaults
from dictemb.building.graph import Graph
from dictemb.building.relations import RelationShift
from dictemb.building.sentences import Sentences
from dictemb.building.spaces import SentenceSpace
from dictemb.building.teaching import ENGLISH_TABLE, tables
from dictemb.building.teaching.teacher import MAX_PHRASE, Teacher, spelling
from dictemb.data.sources.wordnet import WordNetDictionary
from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.source import Source
from dictemb.encoder import ENGLISH

NOTICE = ENGLISH_TABLE.with_name("NOTICE.txt")
ROWS = 72_000
# Chosen on the Welsh, French and Finnish ratings.
RELATIONS = defaults.RelationWeights(antonyms=0.7, spread=2.0)


def whole_teacher():
    """Of all WordNet, and how much each of its spellings is worth keeping."""
    source = Source(locate("wordnet", None), "wordnet", language="en")
    corpus = WordNetDictionary(source, multiword=True).corpus
    graph = Graph(corpus)
    space = SentenceSpace(
        graph, Sentences(corpus, ENGLISH, thorough=True), defaults.blend_for(len(corpus), graph.defined_share)
    )
    vectors = space.vectors()
    vectors = RelationShift(corpus, len(vectors), RELATIONS, graph=graph)(vectors)
    senses = tables.Senses(
        space.sense_vectors(vectors),
        corpus.sense_offsets,
        corpus.sense_rank,
        corpus.sense_pos,
        corpus.names["pos"],
    )
    weights = tables.idf(corpus.entry_counts[graph.nodes.tokens[graph.listed]], len(corpus))
    return tables.teacher_of(graph.words, vectors, weights, senses, "en"), worth(graph)


def worth(graph):
    """A word counts by its senses, and by the definitions and examples that use it."""
    corpus, found = graph.corpus, Counter()
    spellings = [spelling(word, "en") for word in graph.words]
    phrases = {tuple(corpus.token_ids.get(word) for word in each.split()): each for each in spellings}
    for text in (corpus.definitions.values.tolist(), corpus.examples.values.tolist()):
        for size in range(1, MAX_PHRASE + 1):
            runs = zip(*(text[start:] for start in range(size)), strict=False)
            found.update(filter(None, map(phrases.get, runs)))
    verbs = np.bincount(corpus.sense_owners, corpus.sense_pos == corpus.names["pos"].index("verb"))
    for each, senses, verb in zip(spellings, np.diff(corpus.sense_offsets), verbs > 0, strict=False):
        # Among the unused, a short word is likelier than a long one, and a verb than a name.
        found[each] += senses + verb + (" " not in each) + 1 / (1 + len(each))
    return found


def most_worth(teacher, found):
    order = sorted(range(len(teacher.keys)), key=lambda row: -found[teacher.keys[row][0]])
    rows = sorted(order[:ROWS], key=lambda row: (teacher.keys[row][0], teacher.keys[row][1] or ""))
    return Teacher([teacher.keys[row] for row in rows], teacher.vectors[rows], teacher.weights[rows], "en")


def main(out=ENGLISH_TABLE):
    tables.write_table(Path(out), most_worth(*whole_teacher()), NOTICE.read_text("utf-8"))
    print(f"{out}: {Path(out).stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
