name: wiktionary
path: null
language: en
