"""From a board as users have it to one that Rust owns."""

from __future__ import annotations

import itertools
import os
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from wayfare import _arrays, _native, _rasters
from wayfare._arrays import Reading
from wayfare._map import Map
from wayfare.errors import InputError

# One line with a map's extension, or with a word and then any extension or a folder's slash.
_FILE_NAME = re.compile(
    r".*[\w)]\.(?i:asc|csv|jpe?g|json|map|npy|pgm|png|tiff?|tmj|tsv|txt)"
    r"|(?=.*[g-z])(?=.*[a-z]{3})[\w ./\\:~()-]*[\w)](\.[a-z]{2}\w*|[/\\]\w+)"
)


def convert(board: Any, reading: Reading, is_sized: bool) -> _native.Map:
    """If the size of a cell is already known, so that the board `is_sized`, a raster brings none."""
    name, limit, _, mask, floors = reading
    if raster := _rasters.described(board, name, limit):
        return raster.place(_arrays.of_raster(raster, reading), name, is_sized)
    if isinstance(board, Map):
        native = board._native
    elif isinstance(board, os.PathLike):
        native = _read(board, None, reading)
    elif isinstance(board, str):
        native = _read(name, _content(board, name), reading)
    elif _is_lines(board):
        native = _of_floors(_paragraphs(board), name) if floors else _of_lines(board)
    elif floors and isinstance(board, list | tuple) and all(map(_is_lines, board)):
        native = _of_floors(board, name)
    else:
        array = _arrays.as_array(board, name)
        if array.dtype.kind == "U" and array.ndim == (2 if floors else 1):
            return convert(array.tolist(), reading, is_sized)
        return _arrays.of_array(array, reading)
    return native if mask is None else _arrays.with_mask(native, mask, limit)


def _read(name: str | os.PathLike[str], content: bytes | None, reading: Reading) -> _native.Map:
    keywords = {"max_memory": reading.max_memory, "floors": reading.floors}
    return _native.read_map(name, content, reading.named, keywords)


def _content(text: str, name: str) -> bytes:
    if len(text) < 4096 and _FILE_NAME.fullmatch(text):
        cure = f"for the file, give read_map({text!r}), and for a row of cells, a list of it"
        raise InputError(f"{name} is the text {text!r}; {cure}")
    # A literal opens with a line break, or has its closing quotes indented.
    if text.startswith("\n") or (text[:1].isspace() and text.rpartition("\n")[2].isspace()):
        text = textwrap.dedent(text)
    return text.encode()


def _is_lines(board: object) -> bool:
    return isinstance(board, list | tuple) and all(isinstance(row, str) for row in board)


def _of_lines(lines: Iterable[str]) -> _native.Map:
    return _native.Map.of_chars("".join(line.rstrip("\r\n") + "\n" for line in lines))


def _paragraphs(lines: Iterable[str]) -> list[list[str]]:
    """The lines of each floor. A blank line ends one, and a string of several lines is one."""
    rows = [line.strip("\r\n") for line in lines]
    text = "\n".join(f"\n{row}\n" if "\n" in row else row for row in rows)
    groups = itertools.groupby(re.split(r"\r?\n", text), bool)
    return [list(group) for is_filled, group in groups if is_filled]


def _of_floors(floors: Sequence[Sequence[str]], name: str) -> _native.Map:
    floors = [[line.rstrip("\r\n") for line in floor] for floor in floors]
    _arrays.check_floors(floors, name)
    return _of_lines(itertools.chain(*floors)).with_floors(len(floors))
