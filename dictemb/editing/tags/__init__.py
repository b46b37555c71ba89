"""`tag` and `topics`: domains for the senses that have none."""
