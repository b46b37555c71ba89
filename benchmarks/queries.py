"""Times queries on a trained model: python -m benchmarks.queries RUN"""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import httpx
from gensim.models import KeyedVectors

import dictemb
from tests.web.serving import DICTEMB, serving

# Model-labelled: a language model wrote these descriptions of words drawn at random from WordNet.
DESCRIPTIONS = Path(__file__).with_name("descriptions.tsv")
CLIENTS = 20


def seconds(call, arguments):
    """The median over the arguments, after one call that is not timed."""
    times = []
    for argument in [arguments[0], *arguments]:
        start = time.perf_counter()
        call(argument)
        times.append(time.perf_counter() - start)
    return median(times[1:])


def show(name, figure, target):
    print(f"{name:<34}{figure:>22}   target: {target}", flush=True)


def cold(run, word, text):
    start = partial(subprocess.run, check=True, capture_output=True)
    for arguments, target in (
        (["--help"], "about 1 s"),
        (["similar", run, word], "about 1 s"),
        (["search", run, text], "none"),
    ):
        show(f"cold dictemb {arguments[0]}", f"{seconds(start, [[*DICTEMB, *arguments]] * 3):.2f} s", target)


def warm(lexicon, words, texts):
    peer = KeyedVectors(lexicon.vectors.shape[1])
    peer.add_vectors(lexicon.words, lexicon.vectors)
    ours, theirs = seconds(lexicon.similar, words), seconds(peer.most_similar, words)
    show("warm similar", f"{1000 * ours:.1f} ms", f"no slower than gensim's {1000 * theirs:.1f} ms")
    show("warm thesaurus", f"{1000 * seconds(lexicon.thesaurus, words):.1f} ms", "about 50 ms")
    show("warm search", f"{1000 * seconds(lexicon.search, texts):.1f} ms", "about 50 ms")


def server(run, words, texts):
    requests = [("similar", word) for word in words] + [("search", text) for text in texts]
    with (
        serving(run) as address,
        httpx.Client(base_url=f"{address}api/", timeout=60, trust_env=False) as client,
    ):

        def status(request):
            return client.get(request[0], params={"q": request[1]}).status_code

        start = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as pool:
            errors = sum(code != 200 for code in pool.map(status, requests))
        rate = len(requests) / (time.perf_counter() - start)
        show(
            f"{CLIENTS} clients, {len(requests)} requests",
            f"{errors} errors, {rate:.0f} a second",
            "no error",
        )
        codes = [status(("search", text)) for text in ("", "a " * 20_000, "\0")]
        show("empty, huge and malformed query", " ".join(map(str, codes)), "4xx")


def main(run):
    lexicon = dictemb.load(run)
    words = lexicon.headwords[:: 1 + len(lexicon.headwords) // 100]
    texts = [line.split("\t")[1] for line in DESCRIPTIONS.read_text("utf-8").splitlines()[:100]]
    print(f"{lexicon} of {lexicon.vectors.shape[1]} dimensions")
    cold(run, words[len(words) // 2], texts[0])
    warm(lexicon, words, texts)
    server(run, words, texts)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
