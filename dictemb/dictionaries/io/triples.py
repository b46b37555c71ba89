"""RDF statements from RDF/XML or Turtle. Addresses are only names here, and none is ever fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urljoin

from dictemb.dictionaries import limits
from dictemb.dictionaries.io.xml_records import XML_LANG, text_of, xml_records
from dictemb.dictionaries.reading import Reading

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
MAX_BASE = 2000  # characters; every short name is expanded to at least as many
_LONG_BASE = f"{MAX_BASE:,} characters in a prefix or a base address"
_HERE = "file:///"
_SCHEME = re.compile(r"[\w+.-]+:")


class Literal(NamedTuple):
    text: str
    language: str | None


class Triple(NamedTuple):
    line: int
    subject: str
    property: str  # without its namespace
    value: str | Literal


def local_name(address: str) -> str:
    return address[max(map(address.rfind, "#/}")) + 1 :]


class _Nodes:
    def __contains__(self, tag: object) -> bool:
        return tag != "RDF"


def xml_triples(reading: Reading) -> Iterator[Triple]:
    """Read through `xml_records`, so that the limits and the rules on entities are those of all XML."""
    blanks = (f"_:{number}" for number in count())

    def address(name: str, base: str) -> str:
        if len(base) > MAX_BASE:
            raise limits.too_large(reading.path, 1, _LONG_BASE)
        with suppress(ValueError):
            return name if _SCHEME.match(name) else urljoin(base, name)
        return name

    def subject_of(element: Any, base: str, key: str) -> str:
        if (name := element.get(RDF + key, element.get(key))) is not None:
            return address(name, base)
        if key == "about" and (name := element.get(RDF + "ID")):
            return address(f"#{name}", base)
        return f"_:n{name}" if (name := element.get(RDF + "nodeID")) else next(blanks)

    def node(line: int, element: Any, subject: str, base: str, language: str | None) -> Iterator[Triple]:
        for name, text in element.items():
            if name == RDF + "type":
                yield Triple(line, subject, "type", text)
            elif not name.startswith((RDF, "{http://www.w3.org/XML/")):
                yield Triple(line, subject, local_name(name), Literal(text, language))
        for edge in element.iterchildren("*"):
            own, kind = edge.get(XML_LANG, language), edge.get(RDF + "parseType")
            if kind == "Resource" or not (len(edge) or (edge.text or "").strip()):
                yield Triple(line, subject, edge.tag, value := subject_of(edge, base, "resource"))
                yield from node(line, edge, value, base, own)
            elif kind == "Literal" or not len(edge) or (edge.text or "").strip():
                yield Triple(line, subject, edge.tag, Literal(text_of(edge), own))
            else:
                for inner in edge.iterchildren("*"):
                    yield from described(line, inner, base, own, (subject, edge.tag))

    def described(
        line: int, element: Any, base: str, language: str | None, edge: tuple[str, str] | None = None
    ) -> Iterator[Triple]:
        base = element.get(XML_BASE, base)
        subject = subject_of(element, base, "about")
        if edge:
            yield Triple(line, *edge, subject)
        if element.tag != "Description":
            yield Triple(line, subject, "type", element.tag)
        yield from node(line, element, subject, base, element.get(XML_LANG, language))

    for line, element, context in xml_records(reading, _Nodes()):
        yield from described(line, element, context.get(XML_BASE, ""), context.get(XML_LANG))


def turtle_triples(reading: Reading) -> list[Triple]:
    """N-Triples is Turtle too."""
    from rdflib import Graph
    from rdflib.plugins.parsers.notation3 import BadSyntax, RDFSink, SinkParser

    triples: list[Triple] = []
    text, spelled = "".join(reading.lines()), 0

    class Sink(RDFSink):
        """Keeps the statements in the file's order, and turns no typed value into a number or a tree."""

        def newSymbol(self, *args: str) -> Any:
            nonlocal spelled
            # A prefix or a base is written once, and then spelled out in every name.
            if (spelled := spelled + max(len(args[0]) - MAX_BASE, 0)) > len(text):
                raise limits.too_large(reading.path, parser.lines + 1, _LONG_BASE)
            return args[0].removeprefix(_HERE)

        def newLiteral(self, s: str, dt: Any = None, lang: str | None = None) -> Any:
            if len(s) > limits.MAX_RECORD:
                raise limits.too_large(reading.path, parser.lines + 1)
            return Literal(s, lang)

        def makeStatement(self, quadruple: Any, why: Any = None) -> None:
            _, verb, subject, value = quadruple
            name = local_name(verb[1] if type(verb) is tuple else str(verb))
            value = value if isinstance(value, Literal) else str(value)
            triples.append(Triple(parser.lines + 1, str(subject), name, value))

    parser = SinkParser(Sink(Graph()), baseURI=_HERE, turtle=True)
    try:
        parser.loadBuf(text)
    except RecursionError:
        raise reading.error(
            parser.lines + 1,
            "the brackets are nested deeper than the limit of about 150 levels. Check the path.",
        ) from None
    # For a text that stops short, the parser runs off its end or fails an assertion.
    except (BadSyntax, AssertionError, AttributeError, LookupError, ValueError, TypeError) as error:
        cause = getattr(error, "_why", "a statement is not complete")
        raise reading.error(
            parser.lines + 1,
            f"the Turtle is truncated or malformed ({cause:.100}). Mend it, or export it again.",
        ) from None
    return triples
