# The vectors that a larger dictionary gives to the glosses and, through them, to the headwords.
name: teacher
# A model's folder. Null is the English table that comes with dictemb.
path: null
