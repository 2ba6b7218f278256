"""One way through a function's branches, and what must hold for its record to be true."""

from __future__ import annotations

from math import inf, isfinite, nextafter

from wayfare_driver.tracing.graph import Graph

_MAX_DECISIONS = 100
_MAX_OPERATIONS = 1000


class Untraceable(BaseException):
    """Its text follows "line 3", as in "formats a number". No rule can catch it."""

    def __init__(self, deed: str, place: tuple[str, int] | None = None) -> None:
        super().__init__(deed)
        self.place = place


class Path:
    """Repeats the decisions of `script`, and then takes each new condition as true."""

    def __init__(self, graph: Graph, script: list[tuple[int, bool]]) -> None:
        self.graph = graph
        self.decisions: dict[int, bool] = {}
        self.guards: dict[int, None] = {}
        self._script = dict(script)
        self._operations = 0
        self._ranges: dict[int, tuple[float, float, bool]] = {}
        """What the decisions leave of a node: its least and greatest value, and whether NaN."""

    def record(self, name: str, *operands: int) -> int:
        self._operations += 1
        if self._operations > _MAX_OPERATIONS:
            raise Untraceable(f"goes past {_MAX_OPERATIONS} operations")
        return self.graph.node(name, *operands)

    def require(self, name: str, *operands: int) -> None:
        self.guards[self.graph.node(name, *operands)] = None

    def decide(self, name: str, *operands: int) -> bool:
        condition = self.record(name, *operands)
        if len(self.decisions) == _MAX_DECISIONS:
            raise Untraceable(f"goes past {_MAX_DECISIONS} comparisons")
        return self.decisions.setdefault(condition, self._script.get(condition, True))

    def compare(self, name: str, left: int, right: int) -> bool:
        """Forks only if earlier decisions leave it open, so n thresholds make n + 1 paths."""
        limit = self.graph.constants.get(right, inf)
        if not isfinite(limit):
            return self.decide(name, left, right)
        first = -inf if "<" in name else limit if "=" in name else nextafter(limit, inf)
        last = inf if ">" in name else limit if "=" in name else nextafter(limit, -inf)
        low, high, may_be_nan = self._ranges.get(left, (-inf, inf, True))
        if high < first or last < low or high < low:
            return False
        if first <= low and high <= last and not may_be_nan:
            return True
        holds = self.decide(name, left, right)
        if holds:
            self._ranges[left] = max(low, first), min(high, last), False
        elif first <= low:
            self._ranges[left] = nextafter(last, inf), high, may_be_nan
        elif high <= last:
            self._ranges[left] = low, nextafter(first, -inf), may_be_nan
        return holds
