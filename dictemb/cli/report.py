"""`dictemb report`: tables and plots from runs."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from dictemb.errors import DictembError

log = logging.getLogger(__name__)


class Format(StrEnum):
    terminal = "terminal"
    markdown = "markdown"
    csv = "csv"
    latex = "latex"


class View(StrEnum):
    summary = "summary"
    scores = "scores"
    coverage = "coverage"
    spread = "spread"
    intervals = "intervals"
    effects = "effects"
    dictionaries = "dictionaries"


def command(
    folders: Annotated[list[Path], typer.Argument(help="Runs, or folders that hold runs at any depth.")],
    format: Annotated[Format, typer.Option(help="How to print the tables.")] = Format.terminal,
    show: Annotated[
        list[View] | None,
        typer.Option(help="A table to show; may be repeated. Usually summary, scores and coverage."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="RUN", help="Test every other row against this one, given by folder or name."),
    ] = None,
    common: Annotated[
        bool, typer.Option("--common", help="In paired tests, score only the pairs that both rows cover.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="With --out, replace files of the same names.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write every table in every format, and the plots.")
    ] = None,
    update: Annotated[
        list[Path] | None,
        typer.Option(metavar="PAGE", help="Rebuild the marked tables of a Markdown page; may be repeated."),
    ] = None,
) -> None:
    """Set runs beside the papers' tables, with coverage, intervals, paired tests and plots."""
    from dictemb.evaluation import tables
    from dictemb.reports import pages
    from dictemb.reports.report import USUAL_VIEWS, VIEWS, Report
    from dictemb.storage.outputs import writing

    if format == Format.csv and (show or against or common):
        raise DictembError(
            "CSV is one table of every figure. Leave out --show, --against and --common, or --format csv."
        )
    if out and out.is_file():
        raise DictembError(f"--out {out} is a file. Give a folder, or print one format with --format.")
    report = Report(folders)
    for gap in report.gaps(show or ()):
        log.warning("%s", gap)

    def written(kind: Format, views: tuple[str, ...]) -> str:
        if kind == Format.csv:
            return report.csv()
        write = tables.latex if kind == Format.latex else tables.markdown
        return "\n".join(map(write, report.tables(show or views, against, common)))

    for page in update or ():
        log.info("%s %s", "Updated" if pages.update(page, report) else "Already up to date:", page)
    if out:
        names = {"report.md": Format.markdown, "report.csv": Format.csv, "report.tex": Format.latex}
        figures = _figures()
        # All are checked before any is replaced.
        with ExitStack() as stack:

            def draft(name: str) -> Path:
                return stack.enter_context(writing(out / name, force=force))

            for name, kind in names.items():
                draft(name).write_text(written(kind, tuple(VIEWS)), encoding="utf-8")
            drawn = []
            for name, draw in figures.items():
                if picture := draw(report.sections):
                    draft(name).write_bytes(picture)
                    drawn.append(name)
        log.info("Wrote %s to %s", ", ".join([*names, *drawn]), out)
    if format != Format.terminal:
        # As bytes, so that a redirected table is UTF-8 on Windows too.
        typer.echo(written(format, USUAL_VIEWS).encode(), nl=False)
    elif not (out or update):
        if not (shown := report.tables(show or USUAL_VIEWS, against, common)):
            raise DictembError(f"These runs give no {' or '.join(show or ())} table. Leave out --show.")
        for table in shown:
            tables.show(table)


def _figures() -> dict[str, Callable[..., bytes | None]]:
    if not find_spec("matplotlib"):
        from dictemb.installing import install_command

        log.warning("The plots are left out, as they need the full dictemb: %s", install_command())
        return {}
    from dictemb.reports import plots

    return {"published.png": plots.draw_published, "curves.png": plots.draw_curves}
