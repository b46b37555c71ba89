"""The articles that an index points at, in one pass through a file that may be compressed."""

from collections.abc import Iterator

from dictemb.dictionaries import limits
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.reading import Reading

Span = tuple[int, int]  # offset and size, in bytes


def articles(data: Reading, spans: list[Span]) -> Iterator[tuple[Span, bytes]]:
    """In the order of the file. A dictzip file is a gzip file, so its table of chunks is not needed."""
    at = 0
    with streams.open_bytes(data.path) as stream:
        for offset, size in sorted(spans):
            if size > limits.MAX_RECORD:
                raise data.error(
                    None,
                    f"the index gives an article that is larger than the limit of "
                    f"{limits.MAX_RECORD // limits.MB} MB. Check that the two files belong together.",
                )
            if offset < at and size:  # or a small index could have the same text read without end
                data.report.skip("article that overlaps another", None)
                continue
            while at < offset and (gap := stream.read(min(offset - at, limits.MB))):
                at += len(gap)
            article = stream.read(size)
            at += len(article)
            if at < offset + size:
                raise data.error(
                    None,
                    f"the file ends at byte {at:,}, but its index reaches {offset + size:,}. "
                    "It is truncated, or belongs to another index. Copy or download both again.",
                )
            yield (offset, size), article
