name: wandb
project: dictemb
entity: null
# Null: online if there is an API key, else offline.
offline: null
