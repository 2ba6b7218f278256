"""Numbers for states, in the order met, and an estimate of the memory that they take."""

from __future__ import annotations

from gc import get_referents
from sys import getsizeof

from wayfare_driver.display import show

# The bytes that an entry takes in the tables below, with its own integer and room to grow.
_ITEM_BYTES = 100
_PART_BYTES = 80
_MAX_BYTES = 64 << 20
"""A state that doubles would fill the machine between two looks at the memory budget."""


class Numbering:
    """Values share a number if they are equal and of the same types.

    A dict alone would take 1, 1.0 and True for one state, though a rule can tell them apart.
    """

    def __init__(self, noun: str) -> None:
        self.items: list[object] = []
        self.bytes = 0
        self._noun = noun
        self._latest: dict[object, int] = {}
        self._earlier_equal: dict[int, int] = {}
        self._parts: set[int] = set()
        """The ids of the objects inside the items, so that a shared one is counted once."""

    def has(self, value: object) -> bool:
        return value in self._latest

    def number(self, value: object) -> int:
        try:
            number = self._latest.get(value)
        except TypeError as error:
            raise TypeError(
                f"the {self._noun} {show(value)} is not hashable ({error}); "
                "use a tuple for a list, and a frozenset for a set"
            ) from None
        latest = number
        while number is not None:
            known = self.items[number]
            if known is value or _same_types(known, value):
                return number
            number = self._earlier_equal.get(number)
        return self._add(value, latest)

    def _add(self, value: object, equal: int | None) -> int:
        size = getsizeof(value)
        new_parts: set[int] = set()
        parts = get_referents(value)
        for part in parts:
            if not (id(part) in self._parts or id(part) in new_parts or callable(part)):
                new_parts.add(id(part))
                size += getsizeof(part)
                parts += get_referents(part)
        if size > _MAX_BYTES:
            raise MemoryError(f"the {self._noun} takes over {_MAX_BYTES >> 20} MiB; bound it")

        number = self._latest[value] = len(self.items)
        self.items.append(value)
        if equal is not None:
            self._earlier_equal[number] = equal
        self._parts.update(new_parts)
        self.bytes += size + _ITEM_BYTES + _PART_BYTES * len(new_parts)
        return number


def _same_types(a: object, b: object) -> bool:
    if type(a) is not type(b):
        return False
    if isinstance(a, tuple) and isinstance(b, tuple):
        for x, y in zip(a, b):
            if x is not y and not _same_types(x, y):
                return False
    return True
