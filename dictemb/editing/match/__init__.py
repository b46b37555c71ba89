"""`match`: the senses of two dictionaries, linked."""
