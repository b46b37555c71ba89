"""The one exception type for a user's mistake, and how entry points report it."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class DictembError(Exception):
    """A problem that the user can fix. The message names the value, the cause and the remedy."""


def explain(error: DictembError | OSError) -> str:
    if isinstance(error, DictembError):
        return str(error)
    place = f"{error.filename}: " if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{place}the disk is full. Earlier results are intact. Free some space and try again."
    return f"{place}{error.strerror or error}"


@contextmanager
def reported() -> Iterator[None]:
    """Turn a user's mistake into one line on standard error and a non-zero exit."""
    try:
        yield
    except BrokenPipeError:
        raise SystemExit(1) from None
    except (DictembError, OSError) as error:
        print(f"Error: {explain(error)}", file=sys.stderr)
        raise SystemExit(1) from None
