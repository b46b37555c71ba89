"""How fast dictionaries are read, and how fast oversized files are refused: python -m benchmarks.readers"""

import contextlib
import os
import tempfile
import time
import tracemalloc
from pathlib import Path

from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source
from dictemb.errors import DictembError
from tests.dictionaries.oversized import OVERSIZED
from tests.dictionaries.support import WRITERS, save


def seconds_to_read(source):
    start, report = time.process_time(), Report()
    with contextlib.suppress(DictembError):
        for _ in read(source, report):
            pass
    return time.process_time() - start, report.senses


def main():
    os.environ["DICTEMB_OFFLINE"] = "1"  # a benchmark must not start a download of 3 GB
    for name in ("wordnet", "wiktionary", "urban"):
        try:
            seconds, senses = seconds_to_read(Source(locate(name, None), name, language="en"))
            print(f"{name}: {senses:,} senses in {seconds:.1f} CPU seconds")
        except DictembError:
            print(f"{name}: not in the data folder")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind, write in WRITERS.items():
            times = []
            for count in (2_000, 20_000):
                rows = [
                    (f"word{n}", f"the meaning of word {n}, in a dozen words or so") for n in range(count)
                ]
                times.append(seconds_to_read(Source(save(folder, write(rows))))[0])
            print(f"{kind}: {count / times[1]:,.0f} senses/s; 10x the size takes {times[1] / times[0]:.0f}x")
        times, peaks = [], []
        for make, _ in OVERSIZED.values():
            source = Source(save(folder, make()))
            times.append(seconds_to_read(source)[0])
            tracemalloc.start()
            seconds_to_read(source)
            peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
            tracemalloc.stop()
    print(f"{len(times)} oversized files refused in {max(times):.1f} s and {max(peaks):.0f} MB (cap 200 MB)")


if __name__ == "__main__":
    main()
