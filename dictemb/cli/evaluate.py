"""`dictemb evaluate`: scores any vectors."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from dictemb.cli.flags import with_options
from dictemb.errors import DictembError
from dictemb.project.settings import Values

JSON_VERSION = 1


class Missing(StrEnum):
    mean = "mean"
    zero = "zero"
    skip = "skip"


@with_options("read", "build")
def command(
    vectors: Annotated[
        list[Path],
        typer.Argument(
            help="Runs, models, or word2vec, GloVe or fastText files. With --senses, dictionaries."
        ),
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
    senses: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Score the choice of senses, on a Raganato or AXOLOTL file."),
    ] = None,
    links: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Score the linking of two dictionaries' senses, on an ELEXIS table."
        ),
    ] = None,
    errors: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Write each pair's ranks, and show where the errors are."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="With --errors, replace any file.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")] = False,
    *,
    options: Values,
) -> None:
    """Score vectors on the standard similarity sets, on your own pairs or descriptions, or on a task."""
    from dictemb.evaluation.metrics import plain
    from dictemb.evaluation.reverse import score_descriptions
    from dictemb.evaluation.sense_links import read_sense_pairs, score_links
    from dictemb.evaluation.tables import show
    from dictemb.evaluation.usage_files import read_usages
    from dictemb.evaluation.usages import lexicon_for, score_usages, usages_table
    from dictemb.reports import pair_errors, side_by_side
    from dictemb.storage.outputs import writing

    rated = pairs or not (descriptions or links or senses)
    if common and compose:
        raise DictembError("--common leaves no missing word for --compose to make. Use one of them.")
    if not rated and (common or compose or errors or missing != Missing.mean):
        raise DictembError(
            "--missing, --common, --compose and --errors apply to rated pairs. Add --pairs, or drop them."
        )
    if options and not senses:
        raise DictembError(f"The option {next(iter(options))} is for a dictionary. Add --senses, or drop it.")
    if descriptions and not senses and (files := [path for path in vectors if path.is_file()]):
        raise DictembError(
            f"{files[0]} has no definitions to search. --descriptions needs a run or model folder."
        )

    task = read_sense_pairs(links) if links else None
    usages = read_usages(senses) if senses else []
    lexicons = [lexicon_for(path, senses, options) for path in vectors] if senses else []
    places = [lexicon.path for lexicon in lexicons] or vectors
    # Widening a large model's vectors takes long, and the choice of senses needs none of them.
    places = places if rated or descriptions or links else []
    models = [side_by_side.Scored.open(path, compose, None if pairs else "en") for path in places]
    records: list[dict[str, Any]] = [{"path": path} for path in vectors]
    tables = []
    if rated:
        benchmarks, results = side_by_side.evaluate(
            models, pairs or [], missing=missing.value, common=common, compose=compose
        )
        tables += side_by_side.tables(results, missing=missing.value, common=common, compose=compose)
        for record, result in zip(records, results, strict=True):
            record |= result.as_json(results[0])
    if errors:
        by_pair = [result.by_pair for result in results]
        analysed = pair_errors.analyse(benchmarks, by_pair, models[0].space, models[0].lexicon)
        with writing(
            errors,
            inputs=[*vectors, *(pairs or ()), *filter(None, (descriptions, links, senses))],
            force=force,
        ) as draft:
            pair_errors.write(draft, analysed, len(models))
        tables += pair_errors.tables(analysed, len(models))
    if descriptions:
        searches = [score_descriptions(model.lexicon, descriptions) for model in models if model.lexicon]
        tables.append(side_by_side.search_table(vectors, searches))
        for record, search in zip(records, searches, strict=True):
            record["search"] = search
    if usages:
        chosen = [score_usages(lexicon, usages) for lexicon in lexicons]
        tables.append(usages_table(vectors, chosen))
        for record, choices in zip(records, chosen, strict=True):
            record["senses"] = choices
    if task:
        linked = [score_links(task, model.space) for model in models]
        tables.append(side_by_side.links_table(vectors, linked))
        for record, score in zip(records, linked, strict=True):
            record["links"] = side_by_side.links_json(score, linked[0])

    if as_json:
        settings = {"missing": missing.value, "common": common, "composed": compose}
        print(json.dumps(plain({"version": JSON_VERSION, **settings, "results": records}), indent=1))
    else:
        for table in tables:
            show(table)
