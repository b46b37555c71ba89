# @package _global_
model:
  finish:
    relations:
      _target_: dictemb.models.relations.Relations
      enabled: ${relations}
      synonyms: 0.5
      antonyms: 0.5
      spread: 6.0
