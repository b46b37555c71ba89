"""Paired tests between the rows of a report."""

from collections.abc import Iterator
from functools import partial

from dictemb.evaluation.bootstrap import RESAMPLES, Draws, interval, p_value
from dictemb.evaluation.published import on_sample
from dictemb.evaluation.tables import Table, number
from dictemb.reports.common_pairs import on_common_pairs
from dictemb.reports.sections import ResultRow, Section, caveats
from dictemb.reports.views import SAMPLE_NOTE, bounds

PAIRED_NOTE = (
    f"Interval and p come from {RESAMPLES:,} resamples of the pairs, the same for both sides. "
    "They leave out the noise of training, which only more seeds can show."
)
TWINS_NOTE = "Their scores are equal on every set, so what differs between them had no effect."
# What each question compares a row with: the row that has these values in place of the row's own.
_QUESTIONS = (
    ("structure", {"structure": "true"}, {"structure": "false"}),
    ("consistency", {"model": "cpae"}, {"model": "ae"}),
    ("consistency", {"model": "cpae_p"}, {"model": "ae_p"}),
    ("over skip-gram", {"model": "cpae_p"}, {"model": "sgns", "structure": "false"}),
)
_IDENTITY = ("dictionary", "model", "structure", "pretrained_on")


def paired(section: Section, row: ResultRow, baseline: ResultRow, common: bool = False) -> Table:
    """`row` minus `baseline` on each set, or on those of its pairs that both cover."""
    names = [each.name if row.name != baseline.name else each.label for each in (row, baseline)]
    if row.is_twin(baseline):
        return Table("No comparison", ["A", "B"], [names], labels=2, notes=[TWINS_NOTE])
    notes = [*caveats([row, baseline]), *_other_code([(row, baseline)]), PAIRED_NOTE]
    if common:
        row, baseline = on_common_pairs(row, baseline)
        notes.insert(0, "Only the pairs that both cover are scored, so no word is missing or composed.")
    lines = [
        [
            section.heading(key),
            number(row.score(key)),
            number(baseline.score(key)),
            *difference_cells(*_test(row, baseline, key)),
        ]
        for key in section.keys
        if row.values(key) and baseline.values(key)
    ]
    header = ["set", "A", "B", "A - B", "95% interval", "p"]
    return Table("Paired test: A is {}, B is {}".format(*names), header, lines, notes=notes)


def effects(section: Section) -> Table:
    """The papers' questions: what structure and consistency add, and whether skip-gram wins."""
    lines: list[list[str]] = []
    breaks, contrasts = set(), list(_contrasts(section))
    for question, row, baseline in contrasts:
        if lines and lines[-1][0] != question:
            breaks.add(len(lines))
        theirs = _minus(row.published("mean"), baseline.published("mean"))
        names = [question, row.dictionary, row.label, baseline.label]
        ours, draws = _test(row, baseline, "mean")
        error = _seed_error(row, baseline)
        verdict = "-" if on_sample(row.metrics) else _verdict(theirs, ours, draws, error)
        noise = "-" if error is None else f"{error:.2f}"
        lines.append([*names, *difference_cells(ours, draws), noise, number(theirs, "+"), verdict])
    header = ["effect", "dictionary", "A", "B", "A - B", "95% interval", "p", "seed error", "paper", "holds"]
    shown = [(row, baseline) for _, row, baseline in contrasts]
    notes = [
        *([SAMPLE_NOTE] if any(on_sample(row.metrics) for row, _ in shown) else []),
        *caveats(row for both in shown for row in both),
        *_other_code(shown),
        PAIRED_NOTE,
        "Seed error is the standard error of the difference over seeds. The paper's effect holds or is "
        "reversed if the interval excludes zero and the difference exceeds two seed errors.",
    ]
    return Table(
        f"{section.title}: differences in {section.heading('mean')}", header, lines, 4, breaks, notes
    )


def difference_cells(difference: float | None, draws: Draws | None) -> list[str]:
    p = "-" if draws is None else f"{p_value(draws):.3f}"
    return [number(difference, "+"), bounds(draws, "+"), p]


def _contrasts(section: Section) -> Iterator[tuple[str, ResultRow, ResultRow]]:
    known = [
        (row, {key: paper.identity[key] for key in _IDENTITY if key in paper.identity})
        for row in section.rows
        if (paper := row.paper) and row.values("mean")
    ]
    for question, own, changed in _QUESTIONS:
        for row, identity in known:
            wanted = {key: changed.get(key, value) for key, value in identity.items()}
            others = [other for other, its in known if its == wanted and _alike(row, other)]
            if own.items() <= identity.items() and others:
                yield question, row, max(others, key=partial(_fitness, row))


def _fitness(row: ResultRow, other: ResultRow) -> tuple[bool, int]:
    return row.runs[0].code == other.runs[0].code, len(other.runs)


def _alike(row: ResultRow, other: ResultRow) -> bool:
    same = row.runs[0].overrides == other.runs[0].overrides and row.dictionary == other.dictionary
    return same and not row.is_twin(other)


def _other_code(compared: list[tuple[ResultRow, ResultRow]]) -> list[str]:
    if not (count := sum(row.runs[0].code != other.runs[0].code for row, other in compared)):
        return []
    where = f" in {count} of these {len(compared)} comparisons" if len(compared) > 1 else ""
    return [f"A and B ran different code{where}, which may account for part of a difference."]


def _verdict(theirs: float | None, ours: float | None, draws: Draws | None, error: float | None) -> str:
    if theirs is None or ours is None or draws is None or not (span := interval(draws)):
        return "-"
    if span[0] <= 0 <= span[1] or abs(ours) <= 2 * (error or 0):
        return "unclear"
    return "yes" if ours * theirs > 0 else "reversed"


def _test(row: ResultRow, baseline: ResultRow, key: str) -> tuple[float | None, Draws | None]:
    ours, theirs = row.draws(key), baseline.draws(key)
    pairs = {tuple(map(run.metrics.benchmarks.get, row.sets(key))) for run in row.runs + baseline.runs}
    # Scores on different pairs, such as gensim's copy of a set, have no resamples in common.
    draws = None if ours is None or theirs is None or len(pairs) > 1 else ours - theirs
    return _minus(row.score(key), baseline.score(key)), draws


def _seed_error(*rows: ResultRow) -> float | None:
    variances = [spread**2 / len(row.runs) for row in rows if (spread := row.spread("mean")) is not None]
    return sum(variances) ** 0.5 if len(variances) == len(rows) else None


def _minus(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else first - second
