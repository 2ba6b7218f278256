"""What a rule sees of the cells around it. Only those that it is known to read are sent."""

from __future__ import annotations

from types import GeneratorType

from wayfare_driver.display import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Offset = tuple[int, ...]
    Missed = set[tuple[Offset, Offset]]
    """Each move, with an offset that was called for on it but not sent."""


class NotSent(BaseException):
    """Ends a call that needs a cell which was not sent. The batch is then asked again."""


class Near:
    """The `near` of one call. Each call has its own, so that a cached rule tells them apart."""

    __slots__ = ("_cells", "_limit", "_missed", "_move")

    def __init__(self, missed: Missed, limit: int, move: Offset, cells: dict[Offset, object]):
        self._missed, self._limit, self._move, self._cells = missed, limit, move, cells

    def __call__(self, *offset: Any, **named: Any) -> object:
        if named:
            offset += tuple(named.pop(it) for it in self._axes()[len(offset) :] if it in named)
            if named:
                raise TypeError(f"the rule gave near the keyword {min(named)}; {self._usage()}")
        try:
            return self._cells[offset]
        except (KeyError, TypeError):
            pass
        # The miss is noted first, because the rule may catch what is raised.
        self._missed.add((self._move, self._checked(offset)))
        raise NotSent

    def __repr__(self) -> str:
        return repr(self._cells)

    def _axes(self) -> tuple[str, ...]:
        return ("dfloor", "drow", "dcol")[-len(self._move) :]

    def _usage(self) -> str:
        return f"expected near({', '.join(self._axes())}), in whole numbers"

    def _checked(self, offset: tuple[Any, ...]) -> Offset:
        call = f"near({', '.join(map(show, offset))})"
        if len(offset) != len(self._move) or not all(map(_is_whole, offset)):
            raise TypeError(f"the rule called {call}; {self._usage()}")
        if max(map(abs, offset)) > self._limit:
            cure = "to look further, read `board` with `at` or `to`"
            raise ValueError(f"{call} is over {self._limit} cells away on an axis; {cure}")
        return tuple(map(int, offset))


def _is_whole(number: Any) -> bool:
    """Whether it would find an `int` in a dict, as it does once its offset is sent."""
    try:
        return number in {int(number)}
    except (TypeError, ValueError, OverflowError):
        return False


def guarded(function: Callable[..., object], missed: Missed) -> Callable[..., object]:
    """The function, but with no result after a miss, so that no false state is numbered."""

    def call(*arguments: object) -> object:
        result = function(*arguments)
        if isinstance(result, GeneratorType):
            result = list(result)
        if missed:
            raise NotSent
        return result

    return call
