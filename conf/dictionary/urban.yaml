name: urban
path: null
language: en
min_uses: 5
word_list: null
pretrained_on: part
vote_weights: false
