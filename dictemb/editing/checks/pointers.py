"""The cross-references that a definition makes in its own text, as in `See also X and Y`."""

import re
from collections.abc import Callable

from dictemb.dictionaries.entry import OUTSIDE, Sense

SEE = re.compile(
    r"(?:(?:^|(?<=\. ))(?:See|Please (?:also )?see|Veja|Véase|Voir|Siehe|См\.)"
    r"|(?<=\()see(?= )|(?i:\b(?:see also|cf\.)))"
    r"(?: also| também| también| aussi| auch| также)?:? ((?:[^.;()–—]|\.(?=\w)){1,200})(\.?)"
)
# A homograph's number and a sense's: `melik2`, `kiru_2`, `tolu (1)`, `tolu–2`, `melik2 1`.
_NUMBER = re.compile(r"(?<=\S)[ _.–-]{0,2}\(?(?:sense )?(?<!\d)([1-9]\d?|[¹²³⁴⁵⁶⁷⁸⁹₁-₉])[a-z]?\)?$")
# `see kettle`, `terms/k/kettle.md` and `kelmo 'pot'`
_AROUND = re.compile(r"^(?i:see) |^.*/(?=[^/]+\.(?:md|rst|html?)$)|\.(?:md|rst|html?)$| ['‘\"“].+['’\"”]$")
_TAIL = re.compile(
    r",? (?:above|below|for|para|pour|für|which|where|if|to (?:learn|find|see)|in the|on how)\b.*"
    r"| (?:[A-Z][a-z]+ )[\w()]+:.*"  # the label of what follows, such as `Related topics:`
)
_LIST = re.compile(r"(?:^| )[*•] |, (?:and |or )?| (?:and|or) ")
# Not `RFC 2904`, an address, a manual or a sentence.
_TARGET = re.compile(
    r"(?!(?i:the|an?|this|our|your|its|also|here|above|below|under|earlier|previous|next|www)\b)"
    r"(?!.*\b(?i:documentation|docs|manual|website|guide|article|section|chapter|wikipedia)\b)"
    r"[^\s\d:/\"]+(?: [^\s\d:/\"]+){0,3}"
)
_LANGUAGE = re.compile(r"[A-Za-z]{2,4}\. [\"“«‘]")  # as in `cf. fr. "fichtre"`


def pointed_at(sense: Sense, bilingual: bool, has_entry: Callable[[str], bool]) -> list[str]:
    if not (found := SEE.search(sense.definition)) or _LANGUAGE.match(sense.definition, found.start(1)):
        return []
    # `See clearly` defines a verb, and is a gloss in a bilingual dictionary.
    if found[0].startswith("See ") and not found.start() and (bilingual or sense.pos == "verb"):
        return []
    for named in (found[1], _TAIL.sub("", found[1])):
        for name in ((named := _unquoted(named)), named.removeprefix("the ")):
            if has_entry(name):
                return [name]
    outside = {word for note in sense.notes if note.kind == OUTSIDE for word in note.text.split()}
    parts = map(_unquoted, filter(None, _LIST.split(named)))
    return [
        part
        for part in parts
        if has_entry(part) or (_TARGET.fullmatch(part) and part.split()[-1] not in outside)
    ]


def readings(reference: str) -> list[str]:
    """As it is written, then its bare name, without a sense's number, and without a homograph's too."""
    found = [_AROUND.sub("", reference) or reference]
    while len(found) < 3 and (match := _NUMBER.search(found[-1])):
        found.append(found[-1][: match.start()])
    return list(dict.fromkeys([reference, *found]))


def _unquoted(text: str) -> str:
    return text.strip().strip('"“”‘’').removeprefix("'").removesuffix("'" * text.strip().startswith("'"))
