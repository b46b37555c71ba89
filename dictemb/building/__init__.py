"""The closed-form steps, which need no torch."""
