"""Finds the functions and conventions of a rule, in a file, an object or a lone function."""

from __future__ import annotations

import os
import sys

from wayfare_driver.display import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

REQUIRED = object()
"""Stands for the default of a parameter that has none."""

_STARRED = 0x04 | 0x08  # The flags of code that takes *args or **kwargs.


class RuleFile:
    """A rule's source. It is run from `text`; `path` names it, and locates its neighbours."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def run(self, name: str = "__rule__") -> object:
        # Dataclasses look their module up by name.
        module = sys.modules[name] = type(sys)(name)
        module.__file__ = os.path.abspath(self.path)
        _allow_imports_from(os.path.dirname(os.path.realpath(self.path)))
        text = self.text if self.text.isascii() else _with_plain_spaces(self.text)
        exec(compile(text, self.path, "exec", dont_inherit=True), vars(module))  # noqa: S102
        return module


def _with_plain_spaces(text: str) -> str:
    """Web pages indent with spaces that Python refuses. Those in strings are left as they are."""
    import re

    string = r"""('''|\"\"\"|'|")(?:\\.|[^\\])*?\1"""
    pattern = rf"(?s){string}|#[^\r\n]*|([^\S\0-\x7f])"
    return re.sub(pattern, lambda found: " " if found[2] else found[0], text)


def _allow_imports_from(folder: str) -> None:
    """The folder goes before installed packages, but cannot hide the standard library."""
    if folder not in sys.path:
        installed = (index for index, entry in enumerate(sys.path) if entry.endswith("-packages"))
        sys.path.insert(next(installed, len(sys.path)), folder)


class Function:
    """One of a rule's functions. `call` takes every parameter by position."""

    def __init__(self, name: str, function: Any) -> None:
        if not callable(function):
            raise TypeError(f"{name} is {show(function)}; expected a function")
        code = getattr(function, "__code__", None)
        self.name = name
        self.title = f"{name} ({code.co_filename}, line {code.co_firstlineno})" if code else name
        self.given: object = function
        self.call: Callable[..., Any] = function
        self.defaults: dict[str, object] = {}
        if _is_plain(function):
            names = function.__code__.co_varnames[: function.__code__.co_argcount]
            defaults = function.__defaults__ or ()
            self.defaults = dict(zip(names, (REQUIRED,) * (len(names) - len(defaults)) + defaults))
        else:
            self._inspect(function)

    def settings(self) -> list[str]:
        return [name for name, default in self.defaults.items() if default is not REQUIRED]

    def _inspect(self, function: Callable[..., Any]) -> None:
        from inspect import signature

        keywords = []
        for name, it in signature(function).parameters.items():
            if it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD):
                raise TypeError(f"{self.title} takes {it}; it must name each thing that it reads")
            if it.kind is it.KEYWORD_ONLY:
                keywords.append(name)
            self.defaults[name] = REQUIRED if it.default is it.empty else it.default
        if keywords:
            split = -len(keywords)
            self.call = lambda *it: function(*it[:split], **dict(zip(keywords, it[split:])))


def _is_plain(function: Any) -> bool:
    """Whether its code tells all, which saves importing `inspect`."""
    if type(function) is not type(_is_plain) or vars(function):
        return False
    return not (function.__code__.co_kwonlyargcount or function.__code__.co_flags & _STARRED)


def functions(rule: object) -> dict[str, Function]:
    """`start` and `step`, and `accept` and `rank` if the rule has them."""
    found = {name: getattr(rule, name, None) for name in ("start", "step", "accept", "rank")}
    if found["step"] is None:
        if not callable(rule):
            raise TypeError("a rule needs a function called step, and this one has none")
        found["step"] = rule
    if found["start"] is None:
        start = getattr(rule, "START", None)
        if isinstance(start, list) and not start:
            raise TypeError("START is [], which lists no start state; for an empty one, write ()")
        found["start"] = lambda: start
    return {name: Function(name, it) for name, it in found.items() if it is not None}


def moves(rule: object) -> str | list[tuple[int, ...]] | None:
    """MOVES, as a name or a list."""
    given: Any = getattr(rule, "MOVES", None)
    if given is None:
        return None
    if isinstance(given, (int, str)):
        return str(given)
    try:
        listed = [tuple(part.__index__() for part in move) for move in given]
        are_alike = set(map(len, listed)) in (set(), {2}, {3})
        if are_alike and all(abs(part) < 2**31 for move in listed for part in move):
            return listed
    except (AttributeError, TypeError, ValueError):
        pass
    raise TypeError(
        f"MOVES is {show(given)}; expected 4, 8, 16, 'knight', 'hex', "
        "or a list of (drow, dcol) in whole numbers below 2**31; "
        "on floors 6, 18, 26, or a list of (dfloor, drow, dcol)"
    )


def through_walls(rule: object) -> bool:
    given = getattr(rule, "THROUGH_WALLS", False)
    if given not in (True, False):
        raise TypeError(f"THROUGH_WALLS is {show(given)}; expected True or False")
    return bool(given)
