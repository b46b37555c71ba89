"""`dictemb evaluate`: scores any vectors."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from dictemb.errors import DictembError

JSON_VERSION = 1


class Missing(StrEnum):
    mean = "mean"
    zero = "zero"
    skip = "skip"


def command(
    vectors: Annotated[
        list[Path], typer.Argument(help="Run or model folders, or word2vec, GloVe or fastText files.")
    ],
    pairs: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your own table of word, word and rating; may be repeated."),
    ] = None,
    missing: Annotated[
        Missing, typer.Option(help="A missing word gets the mean or a zero vector, or its pair is skipped.")
    ] = Missing.mean,
    common: Annotated[
        bool, typer.Option("--common", help="Score only the pairs that all of them cover.")
    ] = False,
    compose: Annotated[
        bool, typer.Option("--compose", help="Compose missing words from their base forms and parts.")
    ] = False,
    descriptions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Score reverse search on a table of word and description."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")] = False,
) -> None:
    """Score vectors on the standard similarity sets, or on your own pairs or descriptions."""
    import dictemb
    from dictemb.evaluation.metrics import plain
    from dictemb.evaluation.reverse import score_descriptions
    from dictemb.evaluation.tables import show
    from dictemb.reports import side_by_side

    if common and compose:
        raise DictembError("--common leaves no missing word for --compose to make. Use one of them.")
    if descriptions and not pairs and (common or compose or missing != Missing.mean):
        raise DictembError(
            "--missing, --common and --compose apply to rated pairs. Leave them out, or add --pairs."
        )
    if descriptions and (files := [path for path in vectors if path.is_file()]):
        raise DictembError(
            f"{files[0]} has no definitions to search. --descriptions needs a run or model folder."
        )

    records: list[dict[str, Any]] = [{"path": path} for path in vectors]
    tables = []
    if pairs or not descriptions:
        results = side_by_side.evaluate(
            vectors, pairs or [], missing=missing.value, common=common, compose=compose
        )
        tables += side_by_side.tables(results, missing=missing.value, common=common, compose=compose)
        for record, result in zip(records, results, strict=True):
            record |= result.as_json(results[0])
    if descriptions:
        searches = [score_descriptions(dictemb.load(path), descriptions) for path in vectors]
        tables.append(side_by_side.search_table(vectors, searches))
        for record, search in zip(records, searches, strict=True):
            record["search"] = search

    if as_json:
        settings = {"missing": missing.value, "common": common, "composed": compose}
        print(json.dumps(plain({"version": JSON_VERSION, **settings, "results": records}), indent=1))
    else:
        for table in tables:
            show(table)
