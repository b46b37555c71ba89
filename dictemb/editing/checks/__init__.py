"""The checks of `dictemb check`. Each is a function of a `CheckContext`, and a line in `kinds.CHECKS`."""
