"""Time and memory of the glossary, termbase and offline readers at ten times the size of the real samples.

python -m benchmarks.formats [NAME...]
"""

import io
import sys
import tempfile
import time
import tracemalloc
import zipfile
from pathlib import Path

from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source
from tests.dictionaries.writers import WRITERS, pages, saved, word

SAMPLE = 2_500  # entries; the real CLDF and SKOS samples have 2,167 and 2,372
PAGE = 500  # entries; the largest real glossary in a document has 501
DOCUMENTS = ("markdown", "rst", "html", "latex", "text", "docx", "folder")
MOST = 15  # times the cost at ten times the size; quadratic would be 100


def cost(write, count):
    """CPU seconds, and the peak of Python's memory in MB."""
    rows = [(f"kelmo{n}", f"the meaning of word {n}, in a dozen words or so") for n in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        path = saved(Path(folder), write(rows))
        source = Source(path.parent if write is pages else path)
        start = time.process_time()
        assert sum(1 for _ in read(source, Report())) == count
        seconds = time.process_time() - start
        tracemalloc.start()
        for _ in read(source, Report()):
            pass
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return seconds, peak / 2**20


def docx(rows):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in word(rows).items():
            archive.writestr(name, content)
    return stream.getvalue()


def main(names):
    worst, writers = 0.0, WRITERS | {"docx": docx, "folder": pages}
    for name in names or writers:
        size = PAGE if name.startswith(DOCUMENTS) else SAMPLE
        cost(writers[name], 5)  # imports the parser
        (short, small), (seconds, peak) = (cost(writers[name], count) for count in (size, 10 * size))
        worst = max(worst, seconds / short, peak / small)
        print(
            f"{name}: {10 * size / seconds:,.0f} entries/s, {peak:.0f} MB; "
            f"10x the size takes {seconds / short:.1f}x the time and {peak / small:.1f}x the memory"
        )
    print(f"The steepest growth is {worst:.1f}x (target: at most {MOST}x).")
    return worst > MOST


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
