"""The part of a solver that belongs to one process."""

from __future__ import annotations

import os
import weakref
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from wayfare import _native
from wayfare._ground import Ground
from wayfare._recipe import Recipe
from wayfare._route import Route

if TYPE_CHECKING:
    from wayfare._host import Host

UNSET: Final[Any] = object()
"""Stands for a state that is left out, where `None` could be a state."""


class Compiled:
    """The native solver of a recipe, with the states of its rule."""

    def __init__(self, recipe: Recipe, is_afloat: bool = False) -> None:
        board, self.rule, self._settings, keywords = recipe
        self._given_board: _native.Map | None = board
        self._keywords = keywords
        if "barrier" in keywords:
            # A copy takes the board with its barriers drawn, since an update may open one.
            self._given_board = None
            self._keywords = {name: it for name, it in keywords.items() if name != "barrier"}
        self.pid = os.getpid()
        self.host: Host | None = None
        self._numbers: dict[str, int] = {}
        self._afloat: list[Compiled] = []
        if type(self.rule) is not str:
            from wayfare import _host

            self.host = _host.Host(self.rule, self._settings)
        rule = self.rule if self.host is None else weakref.proxy(self.host)
        self.native = _native.Solver(board, rule, self._settings, keywords, is_afloat)
        self.ground = Ground(self.native.layers())

    def recipe(self) -> Recipe:
        """What compiles to this solver as it is now."""
        board = self._given_board or self.ground.layers()[0]
        return Recipe(board, self.rule, self._settings, self._keywords)

    def serving(self, keywords: Mapping[str, object]) -> Compiled:
        """This solver, or its twin for a search that begins on the water of a Moving AI map."""
        if not (self.native.has_water and self.native.begins_afloat(keywords)):
            return self
        # An update replaces the list, so a twin that is compiled meanwhile is not kept.
        if not (twins := self._afloat):
            twins.append(Compiled(self.recipe(), is_afloat=True))
        return twins[0]

    def update(self, changes: Sequence[tuple[Any, object]]) -> None:
        self._given_board = None
        self.ground.follow(self.native)
        self.native.update(changes)
        self._afloat = []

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
