"""Reads mutated small files: python -m benchmarks.fuzz [COUNT [FIRST_SEED]]"""

import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from tests.dictionaries.mutations import outcome


def main(count=10_000, first=0):
    outcomes, slowest = Counter(), 0.0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            start = time.process_time()
            try:
                outcomes[outcome(Path(folder), seed)] += 1
            except Exception as error:
                outcomes["crashed"] += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                print(f"seed {seed}: {error!r:.150} at {Path(place.filename).name}:{place.lineno}")
            slowest = max(slowest, time.process_time() - start)
    print(
        f"{count:,} mutated files: {outcomes['read']:,} read, {outcomes['refused']:,} refused, "
        f"{outcomes['crashed']} crashed (target 0). The slowest took {slowest:.2f} CPU seconds."
    )
    return outcomes["crashed"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
