"""Tables, plots and comparisons with the papers."""
