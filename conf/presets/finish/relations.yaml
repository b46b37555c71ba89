# @package _global_
model:
  finish:
    relations:
      _target_: dictemb.models.relations.Relations
      enabled: ${relations}
      synonyms: ${build:synonyms}
      hypernyms: ${build:hypernyms}
      antonyms: ${build:antonyms}
      spread: ${build:spread}
