"""The tables that can be made of a section's rows."""

from collections.abc import Callable, Sequence
from statistics import fmean

from dictemb.evaluation.bootstrap import Draws, interval
from dictemb.evaluation.published import PAPERS_SIZES, on_sample
from dictemb.evaluation.tables import Best, Table, number, share
from dictemb.reports.sections import NOT_COMPOSED, ResultRow, Section, caveats, shared_overrides

SAMPLE_NOTE = "† A small sample of Urban Dictionary, so not comparable with the paper."
DEPARTS_NOTE = " It departs from the papers, as docs/training.md lists."
NEAR = 1.0  # about the noise of training on one seed


def summary(section: Section) -> Table:
    rows = [row for row in section.rows if row.part != NOT_COMPOSED]
    plain = {row.runs[0]: row for row in section.rows if row.part == NOT_COMPOSED}
    # Without all of the paper's sets there is no mean, and each score stands for itself.
    keys = section.keys if any(row.score("mean") is None for row in rows if not row.part) else ["mean"]
    keys = ["mean", "label_free"] if len(keys) > 6 and "mean" in keys else keys
    keys = list(dict.fromkeys([*keys, *section.own_sets]))
    columns = {section.heading(key): _marked(rows, key, _with_spread) for key in keys}
    columns |= {
        "95% interval": [bounds(row.draws("mean")) for row in rows],
        "paper": [number(row.published("mean")) for row in rows],
        "difference": [number(_lead(row), "+") for row in rows],
        "distance": [number(_distance(row)) for row in rows],
        NOT_COMPOSED: [
            number(part.score("mean") if (part := plain.get(row.runs[0])) else None) for row in rows
        ],
        "pairs": [f"{pairs:,}" if (pairs := row.pairs("mean")) else "-" for row in rows],
        "coverage": [share(row.coverage("mean")) for row in rows],
        "seeds": [str(len(row.runs)) for row in rows],
        "minutes": [number(minutes(row)) for row in rows],
    }
    notes = [*_both_ways(rows), *_provenance(section)]
    hardware = [run.metrics.hardware for row in rows for run in row.runs]
    if machines := dict.fromkeys(map(_words, filter(None, hardware))):
        notes.append(f"Minutes are one job's processor time, without cached steps, on {'; '.join(machines)}.")
    return _table(section.title, rows, columns, notes)


def scores(section: Section) -> Table:
    def cell(row: ResultRow, key: str) -> str:
        ours = _with_spread(row, key) if key == "mean" else number(row.score(key))
        return ours if row.published(key) is None else f"{ours} ({number(row.published(key))})"

    papers = {row.paper.paper for row in section.rows if row.paper}
    title = f"{section.title}: Spearman's ρ × 100" + "".join(f" (in brackets, {paper})" for paper in papers)
    columns = {section.heading(key): _marked(section.rows, key, cell) for key in section.keys}
    return _table(title, section.rows, columns, _provenance(section))


def coverage(section: Section) -> Table:
    """Coverage follows the vocabulary, so the rows of a dictionary that agree on it share a line."""
    keys = [key for key in section.keys if any(row.coverage(key) is not None for row in section.rows)]
    alike: dict[tuple[str, ...], list[str]] = {}
    for row in section.rows:
        if not row.part:
            alike.setdefault((row.dictionary, *(share(row.coverage(key)) for key in keys)), []).append(
                row.label
            )
    lines = [[dictionary, _some(labels), *cells] for (dictionary, *cells), labels in alike.items()]
    title = f"{section.title}: pairs with both words present, composed words not counted"
    header = ["dictionary", "model", *map(section.heading, keys)]
    return Table(title, header, lines if keys else [], labels=2, notes=caveats(section.rows))


def spread(section: Section) -> Table:
    rows = [row for row in section.rows if len(row.runs) > 1]
    columns = {section.heading(key): [number(row.spread(key)) for row in rows] for key in section.keys}
    columns["seeds"] = [str(len(row.runs)) for row in rows]
    return _table(f"{section.title}: standard deviation over seeds", rows, columns)


def intervals(section: Section) -> Table:
    rows = [row for row in section.rows if any(row.draws(key) is not None for key in section.keys)]

    def cell(row: ResultRow, key: str) -> str:
        span, pairs = bounds(row.draws(key)), row.pairs(key)
        return span if pairs is None else f"{span} ({pairs:,})"

    columns = {section.heading(key): [cell(row, key) for row in rows] for key in section.keys}
    notes = ["In brackets is the number of pairs in that part of the set."] * any(row.part for row in rows)
    return _table(f"{section.title}: 95% bootstrap intervals over pairs", rows, columns, notes)


def dictionaries(section: Section) -> Table:
    """As Wilson's Table 1."""
    lines: dict[tuple[str, ...], None] = {}
    for row in section.rows:
        data, theirs = row.metrics.data, PAPERS_SIZES.get(row.metrics.run.dictionary, ("-",) * 3)
        if None not in (ours := (data.headwords, data.senses, data.tokens)):
            cells = (cell for own, other in zip(ours, theirs, strict=True) for cell in (f"{own:,}", other))
            lines[row.dictionary, *cells] = None
    header = ["dictionary", "headwords", "paper", "definitions", "paper", "tokens", "paper"]
    notes = [SAMPLE_NOTE] * any(on_sample(row.metrics) for row in section.rows)
    notes.append(
        "Tokens are those of definitions and examples. Urban Dictionary is counted after its filter."
    )
    return Table(f"{section.title}: the dictionaries' sizes", header, list(map(list, lines)), notes=notes)


def bounds(draws: Draws | None, sign: str = "") -> str:
    found = None if draws is None else interval(draws)
    return f"{number(found[0], sign)} to {number(found[1], sign)}" if found else "-"


def minutes(row: ResultRow) -> float | None:
    totals = [run.metrics.seconds.get("cpu") for run in row.runs]
    return None if row.part or None in totals else sum(filter(None, totals)) / len(totals) / 60


def _table(
    title: str, rows: Sequence[ResultRow], columns: dict[str, list[str]], notes: Sequence[str] = ()
) -> Table:
    columns = {name: cells for name, cells in columns.items() if any(cell != "-" for cell in cells)}
    lines = [
        [row.dictionary, row.label, *(cells[at] for cells in columns.values())] for at, row in enumerate(rows)
    ]
    breaks = {at for at in range(1, len(rows)) if rows[at].dictionary != rows[at - 1].dictionary}
    sample = [SAMPLE_NOTE] if any(on_sample(row.metrics) for row in rows) else []
    return Table(
        title, ["dictionary", "model", *columns], lines, 2, breaks, [*sample, *caveats(rows), *notes]
    )


def _marked(rows: Sequence[ResultRow], key: str, write: Callable[[ResultRow, str], str]) -> list[str]:
    """Marks the best of each dictionary, as the papers do, and whatever rounds to the same figure."""
    rivals: dict[str, list[float]] = {}
    for row in rows:
        if not row.part and (value := row.score(key)) is not None:
            rivals.setdefault(row.dictionary, []).append(value)
    best = {dictionary: number(max(values)) for dictionary, values in rivals.items() if len(values) > 1}
    return [
        Best(write(row, key))
        if not row.part and number(row.score(key)) == best.get(row.dictionary)
        else write(row, key)
        for row in rows
    ]


def _with_spread(row: ResultRow, key: str) -> str:
    deviation = row.spread(key)
    return number(row.score(key)) + ("" if deviation is None else f" ± {number(deviation)}")


def _lead(row: ResultRow) -> float | None:
    ours, theirs = row.score("mean"), row.published("mean")
    return None if ours is None or theirs is None or on_sample(row.metrics) else ours - theirs


def _distance(row: ResultRow) -> float | None:
    """Unlike the difference of means, it lets no set above the paper make up for one below."""
    if _lead(row) is None:
        return None
    return fmean(abs((row.score(key) or 0) - (row.published(key) or 0)) for key in row.averaged)


def _both_ways(rows: Sequence[ResultRow]) -> list[str]:
    if not (leads := [round(lead, 1) for row in rows if (lead := _lead(row)) is not None]):
        return []
    parts = [f"{sum(abs(lead) <= NEAR for lead in leads)} within {NEAR:g} point of it"]
    for side, sign in (("above", 1), ("below", -1)):
        gaps = [sign * lead for lead in leads if sign * lead > NEAR]
        span = " to ".join(dict.fromkeys(map(number, (min(gaps), max(gaps))))) if gaps else ""
        parts.append(f"{len(gaps)} {side}" + (f" by {span}" if gaps else ""))
    return [f"Rows beside the paper: {', '.join(parts)}. Distance is the mean gap on a set, either way."]


def _some(labels: list[str]) -> str:
    return ", ".join(labels) if len(labels) <= 2 else f"{labels[0]} and {len(labels) - 1} more"


def _provenance(section: Section) -> list[str]:
    every = [row.metrics for row in section.rows]
    notes = []
    if any(len(row.runs) > 1 for row in section.rows):
        notes.append("± is the standard deviation over seeds.")
    if section.table != "wilson":
        notes.append(f"The mean is of the paper's test columns: {', '.join(section.rows[0].averaged)}.")
    if section.table == "bosc_table2":
        corpora = sorted({metrics.run.pretrained_on or "?" for metrics in every})
        notes.append(
            f"The starting vectors come from: {', '.join(corpora)}. The paper's came from Wikipedia."
        )
    if any(metrics.composed for metrics in every):
        notes.append("Rows with a 'not composed' score compose missing words, which coverage does not count.")
    if any(metrics.run.relations for metrics in every):
        notes.append(
            "A track of its own: these rows read listed relations, by which SimVerb chose some of its pairs."
        )
    if recipes := sorted({metrics.recipe for metrics in every if metrics.recipe}):
        departs = recipes != ["paper"] and any(row.paper for row in section.rows)
        notes.append(f"Recipe: {', '.join(recipes)}.{DEPARTS_NOTE if departs else ''}")
    for dictionary in dict.fromkeys(row.dictionary for row in section.rows):
        if shared := [f"{key}={value}" for key, value in shared_overrides(section.rows, dictionary).items()]:
            notes.append(f"All {dictionary} rows set {' '.join(shared)}.")
    if data := dict.fromkeys(filter(None, map(_data, section.rows))):
        notes.append(f"Data: {'; '.join(data)}.")
    return notes


def _data(row: ResultRow) -> str:
    data = row.metrics.data
    parts = [_words(data.files or ""), f"{data.headwords:,} headwords" if data.headwords else ""]
    return f"{row.dictionary} ({', '.join(filter(None, parts))})" if any(parts) else ""


def _words(value: object) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    return ", ".join(map(_words, value)) if isinstance(value, list) else str(value)
