# @package _global_
# This model links a form to its base, and so needs no copy of the base's senses.
dictionary:
  base_senses: false
