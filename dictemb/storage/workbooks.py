"""Writing a workbook, so that a full disk is an OSError like any other."""

import errno
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lxml.etree import LxmlError
from openpyxl import Workbook


@contextmanager
def new_workbook(path: Path) -> Iterator[Workbook]:
    """A write-only workbook, which is saved at the end. Its sheets go through temporary files."""
    book, packed = Workbook(write_only=True), io.BytesIO()
    try:
        yield book
        for sheet in book.worksheets:
            sheet.close()
        book.save(packed)
    except LxmlError as error:
        number = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
        raise OSError(number, os.strerror(number)) from None
    finally:
        # Left open, each would fail once more when it is collected, and print a traceback.
        for sheet in book.worksheets:
            for part in (sheet._rows, sheet._writer):
                with suppress(Exception):
                    part.close()
    path.write_bytes(packed.getbuffer())
