"""The weights of links, which a full build and an update share."""

RANK_POWER = 0.75  # a sense weighs 1 / (1 + its rank) to this power
REPEAT_POWER = 0.75  # a word that an entry repeats counts for less each time
COMMON = 300  # a word that so many entries use counts as fully common
MAX_BACK_LINKS = 50
SENSE_HEADWORD = 0.3  # how much of its headword a sense's vector holds
