"""python -m dictemb.train [-m] [KEY=VALUE ...]"""

from dictemb.errors import reported
from dictemb.training.api import check_installed

if __name__ == "__main__":
    with reported():
        check_installed()
        from dictemb.training.runs.command import main

        main()
