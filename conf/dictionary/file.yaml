# @package _global_
dictionary:
  name: file
  path: null
  language: null
  definition_language: null
  phrases: true

evaluation:
  standard: false
