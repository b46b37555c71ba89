"""python -m dictemb.train [-m] [KEY=VALUE ...]"""

import sys

from dictemb.errors import reported
from dictemb.training.ahead import reading_ahead
from dictemb.training.api import check_installed

if __name__ == "__main__":
    with reported():
        check_installed()
        with reading_ahead(sys.argv[1:]):
            from dictemb.training.runs.command import main

            main()
