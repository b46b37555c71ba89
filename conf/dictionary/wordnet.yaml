name: wordnet
path: null
language: en
multiword: false
base_senses: true
