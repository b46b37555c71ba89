"""`check --texts`: a dictionary against the documents or stories that use it."""
