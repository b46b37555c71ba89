"""python -m dictemb.train [-m] [KEY=VALUE ...]"""

from dictemb.training.runs.command import main

if __name__ == "__main__":
    main()
