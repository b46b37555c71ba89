"""The words by which a glossary names the parts of an entry, and the parts of itself."""

import re

from dictemb.dictionaries.documents.tree import Line

# A label in another language is told from a term by being repeated. This list only says what one holds.
_LABELS = {
    "definition": "definition|definitions|description|meaning|explanation|definición|definição|définition"
    "|beschreibung|определение|定义|定義|解释|説明|意味|정의",
    "examples": "example|examples|usage example|example sentence|ejemplo|exemplo|exemple|beispiel|пример"
    "|示例|例子|例|例文|예시",
    "references": "see|see also|related|related term|related terms|related concepts|related topic"
    "|compare|cf.|related topics|siehe|siehe auch|consulte|voir|voir aussi"
    "|ver también|véase también|veja também|ver também"
    "|см. также|参见|相关术语|参照|関連|関連用語|참고|관련 용어",
    "synonyms": "synonym|synonyms|synonyme|synonymes|sinónimo|sinónimos|sinônimos|синонимы|同义词|同義語",
    "antonyms": "antonym|antonyms|opposite",
    "hypernyms": "broader term|broader terms",
    "forms": "also known as|also called|aka|a.k.a.|alias|aliases|abbreviation|acronym|short form|full name"
    "|alternate term|alternate terms|alternate names|alternative terms|alternative names|other names|plural"
    "|symbol|别名|別名",
    "discouraged": "avoid|do not use|aliases to avoid",
    "tags": "tag|tags|category|categories|domain",
    "status": "status",
    "notes": "source|sources|source url|reference|references|further reading|learn more|read more|quelle"
    "|fuente|fonte|источник|来源|出典|参考",
    "remark": "note|notes|warning|tip|important|nb|nota|hinweis|примечание|注|注意",
}
LABELS = {name: role for role, names in _LABELS.items() for name in names.split("|")}

GLOSSARY_TITLE = re.compile(
    r"(?i)gloss?[aá]|s[lł]ownik|begrippenlijst|ordlista|sanasto|глосс?ар|словар|用語|术语|術語|词汇|词表|名词解释|용어"
    r"|thuật ngữ|terminolog|vocabular|dictionary|^(?:key |common |list of )?(?:terms|definitions)\b"
)
FURNITURE = re.compile(
    r"(?i)\W*(?:(?:table of )?contents|toc|index|see also|references|sources|bibliography|further reading"
    r"|introduction|overview|about(?: this .*)?|purpose|contribut(?:e|ing|ors|ions)|licen[cs]e|footnotes"
    r"|how to (?:use|contribute|read|add).*|related (?:documents|documentation|resources|pages|links)"
    r"|next steps|acknowledge?ments|(?:additional|other|further) resources|external links|change ?log"
    r"|(?:revision|version) history|(?:quick )?navigation|on this page|inhalt(?:sverzeichnis)?|einleitung"
    r"|quellen|sommaire|table des matières|références|índice|sumário|introducción|introdução|refer[eê]ncias"
    r"|содержание|оглавление|введение|目录|目次|索引|前言|后记|はじめに|参考(?:文献|资料|資料)?|목차)\W*"
)
# A CJK character may be a whole term.
LETTER = re.compile(
    r"(?i)\W*(?:([^\W\u3400-\u9fff])(?: ?\1| ?[-–—~/,] ?\w| to \w)?|[あ-んア-ン]行|numbers|symbols)?\W*"
)
_LABELLED = re.compile(r"\W{0,3}([^:：]{1,30}?)(?:\(s\))? ?[:：]\s*")


def role_of(label: str) -> str | None:
    return LABELS.get(re.sub(r"^\W+|\(s\)|[\s:：]+$", "", label[:60].lower()).replace("_", " "))


def labelled(line: Line) -> tuple[str, str, Line] | None:
    """The role, the label and the rest of a line such as `See also: kiln`."""
    if (found := _LABELLED.match(line.text)) and (role := role_of(found[1])):
        return role, found[1], line.part(found.end())
    first = line.marks[0] if line.marks else None
    if first and first.kind == "bold" and not first.start and (role := role_of(line.text[: first.end])):
        rest = line.text[first.end :].lstrip()
        if not rest or rest[0] in "-–—":
            return role, line.text[: first.end], line.part(len(line.text) - len(rest.lstrip("-–—")))
    return None
