# @package _global_
model:
  finish:
    relations:
      _target_: dictemb.models.relations.Relations
      enabled: ${relations}
      synonyms: 1.0
      antonyms: 0.5
      spread: 4.0
