"""The one exception type for a user's mistake, and how entry points print."""

import errno
import io
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# What a terminal obeys, and the marks that reorder a line.
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class DictembError(Exception):
    """A problem that the user can fix. The message names the value, the cause and the remedy."""

    def __str__(self) -> str:
        return printable(super().__str__())


def check_text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise DictembError(f"{name} is {repr(value)[:60]}, of type {type(value).__name__}. Give one string.")
    return value


def printable(text: str) -> str:
    """With each control code but line breaks and tabs spelled out, as `\\x1b`."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def explain(error: DictembError | OSError) -> str:
    if isinstance(error, DictembError):
        return str(error)
    place = f"{error.filename}: " if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause = "the disk is full. Earlier results are intact. Free some space and try again."
    else:
        cause = str(error.strerror or error)
    return printable(place + cause)


@contextmanager
def reported(failure: int = 1) -> Iterator[None]:
    """Turn a user's mistake into one line on standard error and the exit code `failure`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows is in a code page that lacks most scripts. Lone surrogates are in none.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        try:
            yield
        finally:
            _flush_output()
    except BrokenPipeError:
        raise SystemExit(1) from None
    except (DictembError, OSError) as error:
        print(f"Error: {explain(error)}", file=sys.stderr)
        raise SystemExit(failure) from None
    except Exception:
        import traceback

        traceback.print_exc()  # Python itself would exit with 1, whatever that means to the command.
        raise SystemExit(failure) from None


def console_handler() -> logging.Handler:
    handler = logging.StreamHandler()
    handler.setFormatter(_PlainLines())
    return handler


class _PlainLines(logging.Formatter):
    """Log lines quote dictionaries, whose text must stay text."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def _flush_output() -> None:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        # Python would try again on leaving, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
