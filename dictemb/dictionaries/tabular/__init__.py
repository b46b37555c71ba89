"""From rows and columns to entries."""
