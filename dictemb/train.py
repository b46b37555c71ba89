"""python -m dictemb.train [-m] [KEY=VALUE ...]"""

import gc
import sys

from dictemb.errors import reported
from dictemb.training.ahead import reading_ahead
from dictemb.training.api import check_installed

if __name__ == "__main__":
    with reported():
        check_installed()
        with reading_ahead(sys.argv[1:]):
            # Importing torch and Lightning makes many objects that stay, and need no search for cycles.
            gc.disable()
            from dictemb.training.runs.command import main

            gc.freeze()
            gc.enable()
            main()
