"""The `dictemb` command."""
