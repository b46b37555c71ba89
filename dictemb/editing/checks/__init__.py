"""The checks of `dictemb check`. Each is a function from a `Checked` dictionary to its findings."""
