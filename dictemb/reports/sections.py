"""Runs arranged as the rows of tables: seeds together, tracks apart, and labelled by what differs."""

import logging
import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from dictemb.evaluation.benchmarks import DEV, STANDARD
from dictemb.evaluation.bootstrap import Draws
from dictemb.evaluation.leaks import WITHOUT_DEV, chose_the_epoch, dev_note
from dictemb.evaluation.metrics import Metrics, Scores
from dictemb.evaluation.published import PaperRow, bosc_table, on_sample, paper_row, rows_of
from dictemb.evaluation.scoring import MEAN10
from dictemb.reports.runs import Run

log = logging.getLogger(__name__)

NOT_COMPOSED = "not composed"
TUNED = "‡"
TITLES = {
    "table2": "Wilson 2020, Table 2",
    "table3": "Wilson 2020, Table 3",
    "bosc_table1": "Bosc 2018, Table 1",
    "bosc_table2": "Bosc 2018, Table 2",
    "bosc_table3": "Bosc 2018, Table 3",
    "best": "Beyond the papers",
}


@dataclass(eq=False)
class ResultRow:
    """The runs of one setting, a seed each. The key `mean` is the mean of the `averaged` sets."""

    runs: list[Run]
    averaged: Sequence[str]
    part: str | None = None  # a split of the pairs, or NOT_COMPOSED; None for the runs' main scores
    label: str = ""

    @property
    def metrics(self) -> Metrics:
        return self.runs[0].metrics

    @property
    def dictionary(self) -> str:
        return self.metrics.run.dictionary + ("†" if on_sample(self.metrics) else "")

    @property
    def name(self) -> str:
        return self.metrics.row or f"{self.metrics.run.dictionary} {self.label}"

    @property
    def paper(self) -> PaperRow | None:
        return None if self.part == NOT_COMPOSED else paper_row(self.metrics, self.part or "all")

    @property
    def caveats(self) -> list[str]:
        """What every table that shows this row must say."""
        notes = []
        if note := dev_note(self.metrics):
            notes.append(f"{TUNED} {note}" if _tuned_on_a_test(self) else note)
        if keys := sorted({key for run in self.runs for key in run.no_effect}):
            notes.append(f"No effect on {self.metrics.run.model}, and so no comparison: {', '.join(keys)}.")
        return notes

    def is_twin(self, other: "ResultRow") -> bool:
        """Whether they are one model. Equal scores show it where the record does not."""
        theirs = {run.seed: run.metrics.scores for run in other.runs}
        equal = [run.metrics.scores == theirs[run.seed] for run in self.runs if run.seed in theirs]
        return bool(equal) and all(equal) and sum(map(bool, self.metrics.scores.values())) > 1

    def values(self, key: str) -> list[float]:
        """One for each seed, or none unless every seed has one."""
        values = [self._pick(self._scores(run, key), key) for run in self.runs]
        return [] if None in values else [value for value in values if value is not None]

    def score(self, key: str) -> float | None:
        return statistics.fmean(values) if (values := self.values(key)) else None

    def spread(self, key: str) -> float | None:
        return statistics.stdev(values) if len(values := self.values(key)) > 1 else None

    def published(self, key: str) -> float | None:
        return self._pick(paper.scores, key) if (paper := self.paper) else None

    def coverage(self, key: str) -> float | None:
        return self._pick(self.metrics.coverage, key) if self.part in (None, NOT_COMPOSED) else None

    def draws(self, key: str) -> Draws | None:
        """The mean over seeds in each resample of the pairs."""
        keys = [f"{self.part}:{name}" if self.part else name for name in self.sets(key)]
        if any(name not in run.draws for run in self.runs for name in keys):
            return None
        return np.mean([run.draws[name] for run in self.runs for name in keys], axis=0)

    def pairs(self, key: str) -> int | None:
        """How many are in this part of a set. None for a row that is no split."""
        counts = (self.metrics.split_pairs or {}).get(self.part or "", {})
        return sum(counts[name] for name in self.sets(key)) if counts.keys() >= {*self.sets(key)} else None

    def sets(self, key: str) -> Sequence[str]:
        return self.averaged if key == "mean" else [key]

    def _scores(self, run: Run, key: str) -> Scores:
        if self.part == NOT_COMPOSED:
            return run.metrics.plain.scores if run.metrics.plain else {}
        if self.part:
            return (run.metrics.splits or {}).get(self.part, {})
        if key.endswith(WITHOUT_DEV):
            return {key: run.without_dev.get(key.removesuffix(WITHOUT_DEV))}
        return {**run.metrics.scores, "label_free": run.metrics.label_free}

    def _pick(self, scores: Mapping[str, float | None], key: str) -> float | None:
        values = [value for name in self.sets(key) if (value := scores.get(name)) is not None]
        return statistics.fmean(values) if len(values) == len(self.sets(key)) else None


@dataclass
class Section:
    """The rows of one table."""

    title: str
    table: str  # whose columns it has: wilson, or one of Bosc's tables
    rows: list[ResultRow]

    @property
    def keys(self) -> list[str]:
        """The paper's columns and the runs' own sets; all other scores too where there is no mean."""
        keys = [key for key in rows_of(self.table)[0].scores if key in STANDARD]
        if any(row.score("mean") is None for row in self.rows if not row.part):
            keys += [*(key for row in self.rows for key in row.metrics.scores), "label_free"]
        keys += [*self.own_sets, "mean", f"simlex999{WITHOUT_DEV}"]
        return [key for key in dict.fromkeys(keys) if any(row.values(key) for row in self.rows)]

    @property
    def own_sets(self) -> list[str]:
        keys = (key for row in self.rows for key in row.metrics.scores if key not in STANDARD)
        return list(dict.fromkeys(keys))

    def heading(self, key: str) -> str:
        return "mean10" if key == "mean" and self.table == "wilson" else key


def arrange(runs: Sequence[Run]) -> list[Section]:
    experiments = dict.fromkeys([*TITLES, *(run.experiment for run in runs)])
    chosen = {name: [run for run in runs if run.experiment == name] for name in experiments}
    return [part for name, own in chosen.items() if own for part in sections_of(name, own, runs)]


def sections_of(experiment: str | None, own: Sequence[Run], everything: Sequence[Run]) -> list[Section]:
    tracks = defaultdict(list)
    for run in [*own, *_borrowed(experiment, own, everything)]:
        tracks[bool(run.metrics.run.relations), bosc_table(run.metrics) or "wilson"].append(run)
    sections = []
    for (relations, table), runs in sorted(tracks.items()):
        title = TITLES.get(experiment or table, experiment or "Runs")
        averaged = [key for key in rows_of(table)[0].scores if key in STANDARD and key not in DEV]
        rows = [ResultRow(seeds, MEAN10 if table == "wilson" else averaged) for seeds in _by_setting(runs)]
        rows = _ordered(rows)
        _label(rows)
        rows = [part for row in rows for part in _with_parts(row)]
        sections.append(Section(f"{title}, with listed relations" if relations else title, table, rows))
    return sections


def shared_overrides(rows: Sequence[ResultRow], dictionary: str) -> dict[str, str]:
    first, *others = (row.runs[0].overrides for row in rows if row.dictionary == dictionary)
    return {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}


def _borrowed(experiment: str | None, own: Sequence[Run], everything: Sequence[Run]) -> list[Run]:
    """Wilson's Table 2 is part of Table 3, so a job that was run for one serves both, by the same recipe."""
    other = {"table2": "table3", "table3": "table2"}.get(experiment or "")
    rows, settings = {run.metrics.row for run in own}, {run.setting for run in own}
    jobs, recipes = {(run.setting, run.seed) for run in own}, {run.metrics.recipe for run in own}
    return [
        run
        for run in everything
        if other
        and run.experiment == other
        and run.metrics.recipe in recipes
        and (paper := paper_row(run.metrics))
        and paper.identity.get("in_table2") == "true"
        and (run.setting in settings or run.metrics.row not in rows)
        and (run.setting, run.seed) not in jobs
    ]


def caveats(rows: Iterable[ResultRow]) -> list[str]:
    return list(dict.fromkeys(note for row in rows for note in row.caveats))


def _by_setting(runs: Sequence[Run]) -> list[list[Run]]:
    """A run with a setting that had no effect joins the runs without it. Other code is another row."""
    plain = {run.effective: run.setting for run in runs if not run.metrics.no_effect}
    groups: dict[tuple[str | None, ...], dict[int | None, Run]] = defaultdict(dict)
    for run in runs:
        setting = plain.get(run.effective, run.effective) if run.metrics.no_effect else run.setting
        first = groups[run.metrics.row, setting, run.code].setdefault(run.seed, run)
        if first.metrics.scores != run.metrics.scores:
            log.warning("%s is left out: it has the settings and the seed of %s.", run.folder, first.folder)
        first.no_effect.update(run.metrics.no_effect)
    return [list(seeds.values()) for seeds in groups.values()]


def _ordered(rows: list[ResultRow]) -> list[ResultRow]:
    """A block for each dictionary, and the papers' rows in the papers' order."""
    blocks = {"wordnet": 0, "wiktionary": 1, "urban": 2}

    def place(row: ResultRow) -> tuple[int, str, float]:
        block = blocks.get(row.metrics.run.dictionary, len(blocks))
        return block, row.dictionary, row.paper.position if row.paper else np.inf

    return sorted(rows, key=place)


def _label(rows: list[ResultRow]) -> None:
    """The model, the settings that vary within its dictionary, and whatever else tells two rows apart."""
    recipes = {row.metrics.recipe for row in rows}
    for row in rows:
        run = row.metrics.run
        words = [run.model, *(["+structure"] if run.structure else [])]
        if row.metrics.row and not row.paper:
            words = [row.metrics.row.removeprefix(f"{run.dictionary}_")]
        elif run.pretrained_on in ("part", "full"):
            words.append(f"({run.pretrained_on})")
        settings = dict(row.runs[0].overrides)
        if len(recipes) > 1 and row.metrics.recipe not in (None, "fast"):
            settings["recipe"] = str(row.metrics.recipe)
        shared = shared_overrides(rows, row.dictionary)
        for key, value in settings.items():
            if key not in shared:
                words.append(f"{key.removeprefix('model.').removeprefix('heads.')}={value}")
        row.label = " ".join(words)
    for name in ("encoder", "pretrained_on", "data", "setting", "code"):
        twins = defaultdict(list)
        for row in rows:
            twins[row.dictionary, row.label].append(row)
        for group in twins.values():
            if len({_detail(row, name) for row in group}) > 1:
                for row in group:
                    row.label += f" {name}={_detail(row, name)}"
    for row in filter(_tuned_on_a_test, rows):
        row.label += TUNED


def _tuned_on_a_test(row: ResultRow) -> bool:
    return any(key in STANDARD for key in chose_the_epoch(row.metrics))


def _detail(row: ResultRow, name: str) -> str:
    hashes = {"data": row.metrics.data.hash, "setting": row.runs[0].setting, "code": row.runs[0].code}
    return str(hashes[name])[:8] if name in hashes else str(getattr(row.metrics.run, name))


def _with_parts(row: ResultRow) -> list[ResultRow]:
    parts = [*(row.metrics.splits or ()), *([NOT_COMPOSED] if row.metrics.plain else [])]
    return [row, *(ResultRow(row.runs, row.averaged, part, f"{row.label}, {part}") for part in parts)]
