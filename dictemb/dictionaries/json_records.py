"""Records from JSON Lines, each with its line."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from dictemb.dictionaries import limits
from dictemb.dictionaries.reading import Reading


def json_lines(reading: Reading) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(reading.lines(), 1):
        if line.isspace():
            continue
        try:
            record = from_json(line)
        except (ValueError, TypeError) as error:
            if "recursion limit" in str(error):
                raise limits.too_deep(reading.path, number) from None
            reading.report.skip("line that is not valid JSON", number)
            continue
        if isinstance(record, dict):
            yield number, record
        else:
            reading.report.skip("record that is not a JSON object", number)
