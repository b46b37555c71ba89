# Any list of dictionaries: dictionary.sources.NAME.path=FILE for each.
name: merged
language: en
sources: {}
