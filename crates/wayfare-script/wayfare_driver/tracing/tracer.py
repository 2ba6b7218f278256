"""Follows every path through a step function, and merges them into a formula for each state."""

from __future__ import annotations

import os
from math import inf
from types import GeneratorType

from wayfare_driver import tracebacks
from wayfare_driver.near import Near
from wayfare_driver.terrain import Terrain
from wayfare_driver.tracing.graph import Graph
from wayfare_driver.tracing.number import NODATA, SIGNLESS, Number, lift
from wayfare_driver.tracing.path import Path, Untraceable
from wayfare_driver.tracing.price import TracedTerrain, as_float
from wayfare_driver.tracing.sandbox import Sandbox, View, unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Key = tuple[int, int]
    """A next state, and how many earlier outcomes of the same call lead to it."""

_MAX_PATHS = 256

REFUSALS = Untraceable, RecursionError


class Varying:
    """Marks an argument to trace. Its kind is "slope", "value" or "layer"."""

    def __init__(self, name: str, kind: str) -> None:
        self._name, self._kind = name, kind

    def __repr__(self) -> str:
        return "<any>"

    def stand_in(self, path: Path) -> Number:
        node = path.graph.node(f"${self._name}")
        if self._kind == "value":
            return Number(path, node, SIGNLESS, inf)
        if self._kind == "slope":
            return Number(path, node)
        layer = Number(path, node, NODATA)
        for part in ("here", "there"):
            setattr(layer, part, Number(path, path.graph.node(f"${self._name}.{part}"), NODATA))
        return layer


class _Run:
    """What one path came to."""

    def __init__(self, path: Path, prices: dict[Key, tuple[int, int]], error: BaseException | None):
        self.decisions = list(path.decisions.items())
        self.prices = prices
        self.error = error
        self.is_true = always = path.graph.constant(error is None)
        for guard in path.guards if error is None else ():
            is_first = self.is_true == always
            self.is_true = guard if is_first else path.graph.node("*", self.is_true, guard)


class Tracer:
    """Traces a batch of calls to one function, into one graph."""

    def __init__(self, function: Callable[..., object], number: Callable[[object], int]) -> None:
        self.graph = Graph()
        self._function = function
        self._number_state = number
        self._sandbox = Sandbox()

    def trace(self, arguments: tuple[object, ...]) -> list[int]:
        """The node that is 1 where the trace holds, a count of outcomes, and each outcome.

        That is its state, and the nodes for whether it is offered, its toll and its rate.
        """
        runs = self._explore(arguments)
        if runs[0].error and all(run.error for run in runs):
            raise Untraceable(f"raises {type(runs[0].error).__name__}") from runs[0].error
        keys = dict.fromkeys(key for run in runs for key in run.prices)
        answer = [self._merge([(run, run.is_true) for run in runs]), len(keys)]
        for key in keys:
            offers = [
                (run, self.graph.constant(key in run.prices)) for run in runs if not run.error
            ]
            priced = [run for run in runs if key in run.prices]
            answer += key[0], self._merge(offers)
            answer += (self._merge([(run, run.prices[key][it]) for run in priced]) for it in (0, 1))
        return answer

    def _explore(self, arguments: tuple[object, ...]) -> list[_Run]:
        runs: list[_Run] = []
        scripts: list[list[tuple[int, bool]]] = [[]]
        while scripts:
            script = scripts.pop()
            run = self._run(Path(self.graph, script), arguments)
            if run.decisions[: len(script)] != script:
                raise Untraceable("answers differently when it is called again")
            for depth in range(len(script), len(run.decisions)):
                scripts.append([*run.decisions[:depth], (run.decisions[depth][0], False)])
            runs.append(run)
            if len(runs) + len(scripts) > _MAX_PATHS:
                raise Untraceable(f"has over {_MAX_PATHS} ways through its branches")
        return runs

    def _run(self, path: Path, arguments: tuple[object, ...]) -> _Run:
        given = tuple(self._argument(path, it) for it in arguments)
        prices: dict[Key, tuple[int, int]] = {}
        try:
            for state, price in _pairs(self._sandbox.call(self._function, given, {})):
                number = self._number_state(unwrap(state, "keeps a varying number in the state"))
                is_scaled = isinstance(price, Terrain)
                toll, rate = (price.toll, price.rate) if is_scaled else (as_float(price), 0.0)
                key = number, sum(it[0] == number for it in prices)
                prices[key] = lift(path, toll)._node, lift(path, rate)._node
        except (Exception, SystemExit) as error:  # noqa: BLE001
            return _Run(path, {}, error)
        return _Run(path, prices, None)

    def _argument(self, path: Path, value: object) -> object:
        if type(value) is Varying:
            return value.stand_in(path)
        if type(value) is Near:
            deed = "gives `near` a varying number"
            return lambda *offset, **named: value(*unwrap(offset, deed), **unwrap(named, deed))
        return TracedTerrain(0.0, 1.0) if type(value) is Terrain else self._sandbox.wrap(value)

    def _merge(self, leaves: list[tuple[_Run, int]], depth: int = 0) -> int:
        """The formula that is each node on the path of its run, and anything on other paths."""
        if len(leaves) == 1:
            return leaves[0][1]
        condition = leaves[0][0].decisions[depth][0]
        sides = [[it for it in leaves if it[0].decisions[depth][1] is way] for way in (True, False)]
        nodes = [self._merge(side, depth + 1) for side in sides if side]
        return self.graph.select(condition, nodes[0], nodes[-1])


def _pairs(result: Any) -> list[Any]:
    if type(result) is View:
        result = list(result) if isinstance(result.__target__, list) else [result]
    elif not isinstance(result, (list, GeneratorType)):
        result = [] if result is None else [result]
    pairs = list(result)
    if not all(isinstance(getattr(it, "__target__", it), tuple) for it in pairs):
        raise TypeError  # A real call will say more.
    return pairs


def explain(refusal: BaseException, title: str) -> str:
    """What the rule did, at the innermost line that is not a library's, or else in `title`."""
    places = []
    trace = (refusal.__cause__ or refusal).__traceback__
    while trace is not None:
        if not tracebacks.is_drivers(trace.tb_frame):
            places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    places += filter(None, [getattr(refusal, "place", None)])
    libraries = os.path.dirname(os.__file__), "<frozen"
    own = [it for it in places if not (it[0].startswith(libraries) or "-packages" in it[0])]
    deed = str(refusal) if isinstance(refusal, Untraceable) else "nests too deeply"
    if not places:
        return f"{title} {deed}"
    path, line = (own or places)[-1]
    return f"line {line} of {path} {deed}"
