"""The part of a solver that belongs to one process."""

from __future__ import annotations

import os
import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

from wayfare import _native
from wayfare._ground import Ground
from wayfare._route import Route

if TYPE_CHECKING:
    from wayfare._host import Host

UNSET: Final[Any] = object()
"""Stands for a state that is left out, where `None` could be a state."""


class Compiled:
    """The native solver of a recipe, which is a board, a rule, its settings and the keywords."""

    def __init__(self, recipe: tuple[Any, ...]) -> None:
        self._given_board, *self._rest = recipe
        board, self.rule, settings, keywords = recipe
        self.pid = os.getpid()
        self.host: Host | None = None
        self._numbers: dict[str, int] = {}
        if type(self.rule) is not str:
            from wayfare import _host

            self.host = _host.Host(self.rule, settings)
        rule = self.rule if self.host is None else weakref.proxy(self.host)
        self.native = _native.Solver(board, rule, settings, keywords)
        self.ground = Ground(self.native.layers())

    def recipe(self) -> tuple[Any, ...]:
        """What compiles to this solver as it is now."""
        return (self._given_board or self.ground.layers()[0], *self._rest)

    def update(self, changes: Sequence[tuple[Any, object]]) -> None:
        self._given_board = None
        self.ground.follow(self.native)
        self.native.update(changes)

    def route(self, found: _native.Found | None) -> Route | None:
        if found is None:
            return None
        return Route(found, self.ground, None if self.host is None else self.host.states)

    def number(self, state: object) -> int | None:
        """The number of a state. `None` means that it is left out, unless the rule has it."""
        if state is UNSET:
            return None
        if self.host is not None:
            return self.host.number(state)
        if state is None:
            return None
        if (name := str(state)) not in self._numbers:
            self._numbers[name] = self.native.state_named(name)
        return self._numbers[name]

    def state(self, number: int, reach: _native.Reach) -> object:
        return reach.describe(number) if self.host is None else self.host.states[number]
