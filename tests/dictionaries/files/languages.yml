# A block for each language
- slug: clay_pot
  ref: [small_cup]
  en:
    term: kelmo
    acronym: KLM
    def: >
      A clay pot, larger than a
      [dulap](#small_cup).
  pt:
    term: quelmo
    def: Um pote de barro.
- slug: small_cup
  en: &cup
    term: dulap
    def: A small cup.
  pt:
    <<: *cup
    def: Um copo.
