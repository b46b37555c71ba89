# Skip-gram on Wiktionary's text, as another corpus for a different dictionary.
defaults: [skipgram, _self_]
name: wiktionary
path: null
