"""A `random.Random` that records what it draws, and can be told what to draw.

Draws are kept apart by the place in the code that asks for them. So if a board gets fewer cells,
whatever is drawn after the board stays as it was.
"""

from __future__ import annotations

import sys
from random import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import FrameType
    from typing import Any

    Site = tuple[tuple[str, int], ...]
    Draw = tuple[Site, int]

_FLOATS = 2**53
"""`random()` is a whole number below this, divided by it."""
_SITE_DEPTH = 8
"""Enough calls to tell apart the users of a helper, without a new site for each recursion."""


class Recorder(Random):
    """Where it has no script, it draws just what `Random(seed)` would."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.draws: list[Draw] = []
        self._source: Any = Random(seed)
        self._script: dict[Site, list[int | None]] = {}

    def follow(self, script: Iterable[tuple[Site, int | None]]) -> None:
        """Gives each site its values in turn. `None` leaves one to chance."""
        for site, value in reversed(list(script)):
            self._script.setdefault(site, []).append(value)

    def random(self) -> float:
        return self._draw(_FLOATS, lambda: int(self._source.random() * _FLOATS)) / _FLOATS

    def getrandbits(self, k: int) -> int:
        return self._draw(1 << k, lambda: self._source.getrandbits(k))

    def _randbelow(self, bound: int) -> int:
        """`randint`, `choice`, `shuffle` and `sample` all come here."""
        return self._draw(bound, lambda: self._source._randbelow(bound))

    def _draw(self, bound: int, by_chance: Callable[[], int]) -> int:
        site = _site(sys._getframe(2))
        script = self._script.get(site)
        wanted = script.pop() if script else None
        value = by_chance() if wanted is None else min(wanted, bound - 1)
        self.draws.append((site, value))
        return value


def _site(frame: FrameType | None) -> Site:
    calls: list[tuple[str, int]] = []
    while frame and len(calls) < _SITE_DEPTH:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("wayfare_driver."):
            break
        calls.append((frame.f_code.co_name, 0 if module == "random" else frame.f_lineno))
        frame = frame.f_back
    return tuple(calls)
