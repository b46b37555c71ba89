"""The weights of `check`, `match` and `tag`, in a file for each encoder. `make weights` fits them."""
