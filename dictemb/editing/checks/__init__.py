"""The checks of `dictemb check`. Each is a function from a `CheckContext` dictionary to its findings."""
