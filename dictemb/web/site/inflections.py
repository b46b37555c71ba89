"""The lemmatiser as a table, for the forms of a dictionary's own words."""

from collections import defaultdict
from collections.abc import Iterable

from dictemb.text.folding import fold
from dictemb.text.lemma_lists import LemmaLists
from dictemb.text.lemmas import has_lemmas, lemma
from dictemb.text.tokens import primary

MAX_FORMS = 200_000  # A Finnish or Swahili dictionary's words have millions.

Changes = tuple[tuple[str, str], ...]  # for each form: what the lemma's end loses, and what it gains


def inflections(texts: Iterable[str], language: str | None) -> list[tuple[Changes, list[str]]]:
    """Each way of inflecting, with the lemmas that follow it. Of too many forms, the shortest stay."""
    if not has_lemmas(language):
        return []
    wanted = {word for text in texts for word in text.split()}
    listed = LemmaLists().get_dictionary(primary(language))
    forms = {fold(form, language) for form, base in listed.items() if base.lower() in wanted}
    changes = defaultdict(list)
    for form in sorted({*wanted, *sorted(forms, key=lambda form: (len(form), form))[:MAX_FORMS]}):
        if (base := lemma(form, language)) != form:
            shared = next((at for at in range(len(base)) if base[at] != form[at : at + 1]), len(base))
            changes[base].append((base[shared:], form[shared:]))
    paradigms = defaultdict(list)
    for base, own in changes.items():
        paradigms[tuple(own)].append(base)
    return list(paradigms.items())
