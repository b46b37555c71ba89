name: wordnet_wiktionary
language: en
sources:
  wordnet: {path: null}
  wiktionary: {path: null}
