"""python -m dictemb.train [-m] [KEY=VALUE ...]"""

from dictemb.training.launching import main

if __name__ == "__main__":
    main()
