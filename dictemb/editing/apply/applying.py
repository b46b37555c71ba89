"""`apply`: the accepted tags, cross-references and examples, written into a copy of the dictionary."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from dictemb.dictionaries.bundles import files_of
from dictemb.dictionaries.io import streams
from dictemb.editing.apply.archives import packed
from dictemb.editing.apply.placing import edited
from dictemb.editing.apply.plan import Plan, Rows
from dictemb.editing.records import Applied
from dictemb.editing.review.kinds import KINDS, is_of_match
from dictemb.editing.review.sheets import is_json, numbered_rows, refuse
from dictemb.errors import DictembError
from dictemb.options import FilePath, as_path
from dictemb.project.project import Project
from dictemb.project.protected import protected
from dictemb.storage.outputs import writing

DOCUMENTS = {
    "lift": "lift.LiftDocument",
    "mdf": "mdf.MdfDocument",
    "csv": "delimited.DelimitedDocument",
    "tsv": "delimited.DelimitedDocument",
    "xlsx": "workbook.WorkbookDocument",
}
NOTHING_WRITTEN = "Nothing was written."


def apply(
    file: Project | FilePath, decisions: FilePath, out: FilePath, *, force: bool = False, **options: Any
) -> Applied:
    """Write `out`: the dictionary `file` with what `decisions` accepts. `options` are the project's.

    An accepted row that is outdated, or that the file cannot take, is left out and listed in the result.
    """
    project, review, out = Project.of(file, **options), as_path(decisions), as_path(out)
    if objection := why_unwritable(project):
        raise DictembError(objection)
    main = files_of(project.path)[0]
    if out.is_dir():
        raise DictembError(f"{out} is a folder. Name the file to write, such as {out / main.name}.")
    with writing(
        out, "dictionary", inputs=protected(project), made_from=[main, review], force=force
    ) as draft:
        original, content, done = drafted(project, review)
        missed = {
            each.row: each.reason
            for each in done.left
            if each.cause != "by hand" and KINDS[each.question.kind].writes
        }
        if content == original and not done.already_there:
            refuse(review, missed, NOTHING_WRITTEN)
        draft.write_bytes(packed(content, original, main, out))
    return done


def why_unwritable(project: Project) -> str | None:
    if project.is_model or project.general:
        return f"{project.path} is a model. Give the dictionary's own file, which the copy is made of."
    if project.report.format not in DOCUMENTS:
        return (
            f"{project.path} is {project.report.format}, but only LIFT, MDF, CSV and xlsx can be written. "
            "Export it as one of those, or make the changes by hand."
        )
    return None


def drafted(project: Project, review: Path) -> tuple[bytes, bytes, Applied]:
    """The file's content before and after, and what became of the rows. Nothing is written."""
    rows, faults = numbered_rows(review)
    plan = _plan(project, rows, is_json(review))
    refuse(review, faults | plan.faults, NOTHING_WRITTEN)
    with streams.open_bytes(files_of(project.path)[0]) as stream:
        original = content = stream.read()
    if plan.wanted:
        module, name = DOCUMENTS[str(project.report.format)].split(".")
        kind = getattr(import_module(f"dictemb.editing.apply.{module}"), name)
        content = edited(kind(original, plan.project), plan)
    return original, content, plan.outcome()


def _plan(project: Project, rows: Rows, latest_holds: bool) -> Plan:
    """The review may have been made from the glosses of another language, which its stamps name."""
    plans = [Plan(project, rows, latest_holds=latest_holds)]
    accepted = (row for row in rows.values() if row.decision == "yes" and not is_of_match(row))
    stamped = {row.language for row in accepted if row.language}
    is_other = len(stamped) == 1 and stamped != {plans[0].finder.refs[0].language}
    if is_other and plans[0].outcome().outdated and not project.source.definition_language:
        with suppress(DictembError):  # The dictionary has no such glosses.
            other = project.reopened(definition_language=stamped.pop())
            plans.append(Plan(other, rows, latest_holds=latest_holds))
    return min(plans, key=lambda plan: plan.outcome().outdated)
