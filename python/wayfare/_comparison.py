"""The textbook methods, side by side."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class MethodResult:
    """What one method found. The fields are those of `wayfare compare --json`."""

    cost: float | None
    verdict: str
    proved: bool
    expanded: int
    time_ms: float
    note: str | None


class Comparison:
    """Each textbook method and wayfare itself on one query. It prints as the command's table."""

    def __init__(self, report: str, table: str) -> None:
        parts = json.loads(report)
        self.methods = {row.pop("method"): MethodResult(**row) for row in parts["methods"]}
        """The results, by the name of the method."""
        self.explanation: dict[str, Any] | None = parts["explanation"]
        """If `stateless` is wrong: the `cell`, and the labels `kept` and `thrown_away` there."""
        self._table = table

    def __repr__(self) -> str:
        return self._table.rstrip()
