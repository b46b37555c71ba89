name: ae
pretrained: false
encoder: ${encoder}
heads:
  definition: {_target_: dictemb.models.heads.DefinitionHead, weight: 1}
  consistency: {_target_: dictemb.models.heads.ConsistencyHead, weight: 0}
  examples: {_target_: dictemb.models.heads.ExamplesHead, weight: "${structure}"}
  tags: {_target_: dictemb.models.heads.TagsHead, weight: "${structure}"}
  authors: {_target_: dictemb.models.heads.AuthorsHead, weight: 0}
