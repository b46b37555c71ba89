from dataclasses import replace
from pathlib import Path

from typer.testing import CliRunner

from dictemb.cli.main import application
from dictemb.dictionaries.merging import merged
from dictemb.dictionaries.readers import read
from dictemb.dictionaries.source import Source
from dictemb.editing.records import Question, sense_refs

GLOSSARY = Path(__file__).parent / "files/security.csv"


def run(*arguments):
    return CliRunner().invoke(application(arguments[:1]), list(map(str, arguments)), catch_exceptions=False)


def table(path, text):
    path.write_text(text.lstrip(), "utf-8")
    return path


def senses(path, **options):
    """Each sense and its reference, by definition."""
    return {
        ref.definition: (ref, sense)
        for entry in merged(read(Source(path, **options)))
        for ref, sense in zip(sense_refs(entry), entry.senses, strict=True)
    }


def tag_row(ref, tag, decision="yes"):
    return replace(Question.about("tag", 0.5, "a reason", (ref,), tag), decision=decision)


def link_row(ref, other, decision="yes"):
    return replace(Question.about("unlinked", 0.5, "a reason", (ref, other)), decision=decision)
