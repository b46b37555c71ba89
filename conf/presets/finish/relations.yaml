# @package _global_
model:
  finish:
    relations:
      _target_: dictemb.models.relations.Relations
      enabled: ${relations}
      synonyms: 0.5
      hypernyms: 1.5
      antonyms: 0.7
      spread: 12.0
