"""Reports on runs: as tables to read, and as one flat table for CSV and dashboards."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.evaluation.bootstrap import interval
from dictemb.evaluation.leaks import WITHOUT_DEV
from dictemb.evaluation.metrics import Failure
from dictemb.evaluation.published import on_sample
from dictemb.evaluation.tables import Table
from dictemb.reports import paired_tests, views
from dictemb.reports.runs import find_runs
from dictemb.reports.sections import ResultRow, Section, arrange

Cell = str | float | bool | None

VIEWS: dict[str, Callable[[Section], Table]] = {
    "summary": views.summary,
    "scores": views.scores,
    "coverage": views.coverage,
    "spread": views.spread,
    "intervals": views.intervals,
    "effects": paired_tests.effects,
    "dictionaries": views.dictionaries,
}
# What a table needs, for those that some runs cannot give.
NEEDS = {
    "coverage": "scores on rated pairs",
    "spread": "several seeds of one setting, as from -m seed=0,1,2",
    "intervals": "each run's pairs.npz, with scores on rated pairs",
    "effects": "two of a paper's rows that differ only in structure, in the consistency penalty, or as "
    "cpae_p and sgns do, each with all of the paper's test sets. For any two runs, use --against RUN",
    "dictionaries": "runs that recorded their dictionary's size",
}
USUAL_VIEWS = ("summary", "scores", "coverage")


class Report:
    def __init__(self, folders: Iterable[Path | str]) -> None:
        self.runs, self.failures = find_runs(folders)
        self.sections = arrange(self.runs)

    def tables(self, names: Sequence[str], against: str | None = None, common: bool = False) -> list[Table]:
        """Two settings are always tested against each other, and more only against a named one."""
        tables = [VIEWS[name](section) for section in self.sections for name in names]
        rows = [(section, row) for section in self.sections for row in section.rows if not row.part]
        if common and not against and len(rows) != 2:
            raise DictembError(
                f"--common compares rows, and there are {len(rows)}. Give two, or --against RUN."
            )
        if against or len(rows) == 2:
            baseline = (
                self._find(against)
                if against
                else min(rows, key=lambda at: self.runs.index(at[1].runs[0]))[1]
            )
            tables += [
                paired_tests.paired(section, row, replace(baseline, averaged=row.averaged), common)
                for section, row in rows
                if row.runs != baseline.runs
            ]
        return [table for table in (*tables, failure_table(self.failures)) if table.rows]

    def gaps(self, names: Sequence[str]) -> list[str]:
        """Why each of these tables is missing, where one is."""
        return [
            f"{section.title}: there is no {name} table, which needs {NEEDS[name]}."
            for section in self.sections
            for name in names
            if name in NEEDS and not VIEWS[name](section).rows
        ]

    def flat(self) -> tuple[list[str], list[list[Cell]]]:
        records = [_record(section, row) for section in self.sections for row in section.rows]
        records += [{"table": job.experiment, "row": job.row, "error": job.error} for job in self.failures]
        names = dict.fromkeys(name for record in records for name in record)
        columns = [name for name in names if any(record.get(name) is not None for record in records)]
        return columns, [[record.get(name) for name in columns] for record in records]

    def csv(self) -> str:
        columns, rows = self.flat()
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(map(_inert, columns))
        writer.writerows(map(_inert, row) for row in rows)
        return text.getvalue()

    def _find(self, wanted: str) -> ResultRow:
        rows = [row for section in self.sections for row in section.rows if not row.part]
        folder = Path(wanted).resolve()
        found = [row for row in rows if any(run.folder.resolve() == folder for run in row.runs)]
        found = found or [row for row in rows if wanted in (row.name, row.label)]
        if len({(row.runs[0].setting, row.runs[0].code) for row in found}) == 1:
            return found[0]
        cause = "fits several rows" if found else "is not among these runs"
        names = ", ".join(list(dict.fromkeys(f"'{row.name}'" for row in found or rows))[:12])
        raise DictembError(
            f"--against '{wanted}' {cause}. Give the folder of one of them, or a name: {names}."
        )


def summarise(folders: Iterable[Path | str]) -> tuple[list[str], list[list[Cell]]]:
    """Columns, and a row for each setting and each failed job. A column holds one type, or None."""
    return Report(folders).flat()


def failure_table(failures: Sequence[Failure]) -> Table:
    lines = [[job.experiment or "-", job.row or "-", job.error[:300]] for job in failures]
    return Table("Failed jobs", ["experiment", "row", "error"], lines, labels=3)


def _record(section: Section, row: ResultRow) -> dict[str, Cell]:
    run = row.metrics.run
    record: dict[str, Cell] = {"table": section.title, "row": row.metrics.row, "label": row.label}
    record |= {
        name: getattr(run, name)
        for name in ("dictionary", "model", "structure", "pretrained_on", "relations")
    }
    record |= {
        "part": row.part,
        "composed": bool(row.metrics.composed) and not row.part,
        "comparable": not on_sample(row.metrics) if row.paper else None,
        "recipe": row.metrics.recipe,
        "data": row.metrics.data.hash,
        "code": row.runs[0].code or "unknown",
        "notes": " ".join(row.caveats) or None,
        "seeds": len(row.runs),
        "minutes": views.minutes(row),
    }
    keys = ["mean", *row.metrics.scores, f"simlex999{WITHOUT_DEV}", "label_free"]
    record |= {section.heading(key): row.score(key) for key in keys}
    for key in keys:
        draws = row.draws(key)
        low, high = (None if draws is None else interval(draws)) or (None, None)
        figures = {"paper": row.published(key), "sd": row.spread(key), "low": low, "high": high}
        for name, value in {**figures, "coverage": row.coverage(key)}.items():
            record[f"{section.heading(key)}_{name}"] = value
    return {name: round(value, 4) if isinstance(value, float) else value for name, value in record.items()}


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
