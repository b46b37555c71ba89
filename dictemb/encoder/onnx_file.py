"""Writes an ONNX model. Importing the `onnx` package for this would take longer than a whole answer.

The numbers are those of the fields in onnx.proto. The tests have that package check what is written.
"""

import struct
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7, "float16": 10}
_IR_VERSION = 9
_OPSETS = {"": 18, "com.microsoft": 1}
FLOAT = _TYPES["float32"]

Message = tuple[bytes | memoryview, ...]  # in parts, so that the weights are copied only once


class OnnxFile:
    """Each method adds to the graph, and returns the name of the value that it made."""

    def __init__(self) -> None:
        self._fields: list[Message] = []

    def input(self, name: str, dtype: str, shape: list[int | str]) -> str:
        self._fields.append(_message({11: _value(name, dtype, shape)}))
        return name

    def constant(self, value: ArrayLike, dtype: str | None = None) -> str:
        array, name = np.asarray(value, dtype, order="C"), f"c{len(self._fields)}"
        data = (array.data.cast("B"),)
        tensor = _message({1: list(array.shape), 2: _TYPES[array.dtype.name], 8: name, 9: data})
        self._fields.append(_message({5: tensor}))
        return name

    def node(self, operator: str, *inputs: str, **attributes: int | float) -> str:
        (domain, _, operator), name = operator.rpartition("."), f"v{len(self._fields)}"
        named = [
            _message({1: key} | ({2: value, 20: 1} if isinstance(value, float) else {3: value, 20: 2}))
            for key, value in attributes.items()
        ]
        self._fields.append(
            _message({1: _message({1: [*inputs], 2: name, 4: operator, 5: named, 7: domain})})
        )
        return name

    def finish(self, output: str, shape: list[int | str]) -> bytes:
        graph = (*chain(*self._fields), *_message({2: "encoder", 12: _value(output, "float32", shape)}))
        opsets = [_message({1: domain, 2: version}) for domain, version in _OPSETS.items()]
        return b"".join(_message({1: _IR_VERSION, 7: graph, 8: opsets}))


def _value(name: str, dtype: str, shape: list[int | str]) -> Message:
    sizes = _message({1: [_message({2 if isinstance(size, str) else 1: size}) for size in shape]})
    return _message({1: name, 2: _message({1: _message({1: _TYPES[dtype], 2: sizes})})})


def _message(fields: dict[int, Any]) -> Message:
    """A list is a repeated field."""
    parts: list[bytes | memoryview] = []
    for number, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, int):
                parts += [_varint(number << 3), _varint(value)]
            elif isinstance(value, float):
                parts += [_varint(number << 3 | 5), struct.pack("<f", value)]
            else:
                inner = (value.encode(),) if isinstance(value, str) else value
                parts += [_varint(number << 3 | 2), _varint(sum(map(len, inner))), *inner]
    return tuple(parts)


@cache
def _varint(number: int) -> bytes:
    groups = [number >> shift & 127 for shift in range(0, number.bit_length() or 1, 7)]
    return bytes([*(group | 128 for group in groups[:-1]), groups[-1]])
