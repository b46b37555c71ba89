name: ae
pretrained: false
encoder: ${encoder}
heads:
  definition:
    _target_: dictemb.models.heads.DefinitionHead
    weight: 1
    sample: ${recipe.softmax_sample}
  consistency:
    _target_: dictemb.models.heads.ConsistencyHead
    weight: 0
  examples:
    _target_: dictemb.models.heads.ExamplesHead
    weight: ${structure}
    sample: ${recipe.softmax_sample}
  tags:
    _target_: dictemb.models.heads.TagsHead
    weight: ${structure}
    sample: ${recipe.softmax_sample}
  authors:
    _target_: dictemb.models.heads.AuthorsHead
    weight: 0
    sample: ${recipe.softmax_sample}
