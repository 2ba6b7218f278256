"""What wayfare raises. "No route" is an answer, so it is not here.

An exception in a rule comes back as itself, an argument of the wrong type is a `TypeError`, and a
file that cannot be read or written is an `OSError`.
"""

from __future__ import annotations

import os
import sys
import warnings


class Error(Exception):
    """The base of wayfare's own errors."""


class InputError(Error, ValueError):
    """A board, a file, an option or a query is not one that the model allows."""

    _is_blocked = False
    """Whether every start or every goal is blocked, which to a judge is no route."""


class OffBoardError(InputError, IndexError):
    """A start or a goal lies off the board. A negative index does, for it never wraps."""


class RuleError(Error, ValueError):
    """A rule broke its contract, as by a negative price or a parameter that it cannot read."""


class LimitError(Error, RuntimeError):
    """A budget ran out. There may or may not be a route."""

    lower_bound: float | None = None
    """No route costs less than this, if the search got far enough to tell."""


# The built-in base comes first in these two, because only its own `__new__` can make one.
class TimeLimitError(TimeoutError, LimitError):
    """The `timeout` ran out."""


class MemoryLimitError(MemoryError, LimitError):
    """The work needs more than `max_memory`."""


class InputWarning(UserWarning):
    """Something in the input was skipped or assumed."""


def _from_rust(kind: str, message: str, lower_bound: float | None) -> Error:
    error: Error = InputError(message) if kind == "blocked" else globals()[kind](message)
    if isinstance(error, InputError):
        error._is_blocked = kind == "blocked"
    if isinstance(error, LimitError):
        error.lower_bound = lower_bound
    return error


def _warn(message: str) -> None:
    """Points the warning at the user's own line, however deep in this package it arises."""
    level, frame = 1, sys._getframe()
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, InputWarning, stacklevel=level)
