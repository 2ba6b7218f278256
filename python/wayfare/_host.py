"""Runs a rule in this interpreter, through the same driver as the command line."""

from __future__ import annotations

import sys
import threading
from collections.abc import Mapping
from functools import cache, partial
from hashlib import sha256
from types import SimpleNamespace, TracebackType
from typing import TYPE_CHECKING

from wayfare import _native
from wayfare._rules import RuleFile

if not TYPE_CHECKING:
    # The driver's source is compiled into the native module, as it is into the command.
    _sources, _importer = dict(_native.driver_modules()), {"__name__": "wayfare_driver.importer"}
    exec(_sources["wayfare_driver.importer"], _importer)  # noqa: S102
    sys.meta_path.insert(0, _importer["Importer"](_sources))

from wayfare_driver import cases as cases  # noqa: PLC0414
from wayfare_driver import driver, numbering, rule, tracebacks

Numbering = numbering.Numbering


class Host:
    """Answers Rust's requests about one rule, and keeps the exceptions that it raises."""

    def __init__(self, source: object, settings: Mapping[str, object] | None) -> None:
        found = run(source) if isinstance(source, RuleFile) else source
        self._driver = driver.Driver(found, dict(settings or {}))
        self._kept: list[tuple[BaseException, TracebackType | None]] = []
        # A search may number states while another thread numbers one that it was given.
        self._lock = threading.RLock()
        self.states = self._driver.states.items
        self.docstring = _docstring(found)

    def answer(self, request: bytes) -> bytes:
        with self._lock:
            reply: bytes = self._driver.answer(request)
        return reply

    def number(self, state: object) -> int | None:
        """The number of a state, which may be new. `None` has one only if the rule has made it."""
        with self._lock:
            states = self._driver.states
            return None if state is None and not states.has(None) else int(states.number(state))

    def parameters(self) -> set[str]:
        """Those of all the rule's functions. With a default, `near` is only a setting."""
        functions = rule.functions(self._driver.source).values()
        named = (it for function in functions for it in function.defaults.items())
        return {name for name, default in named if name != "near" or default is rule.REQUIRED}

    def keep(self, index: int) -> int:
        """Keeps an exception of the latest reply, in case a search reaches its step."""
        error = self._driver.errors[index]
        trace = error.__traceback__
        while trace is not None and tracebacks.is_drivers(trace.tb_frame):
            trace = trace.tb_next
        self._kept.append((error, trace))
        return len(self._kept) - 1

    def exception(self, number: int, fault: str) -> BaseException:
        """A kept exception, as it was first raised, with a note of the call that failed."""
        error, trace = self._kept[number]
        call = fault.partition("\n")[0]
        notes = vars(error).setdefault("__notes__", [])  # Python 3.10 has no `add_note`.
        if call not in notes:
            notes.append(call)
        return error.with_traceback(trace)


def _docstring(found: object) -> str:
    """What the rule's author wrote about it, which is not what a wrapper says of itself."""
    if isinstance(found, partial):
        return _docstring(found.func)
    return "" if isinstance(found, SimpleNamespace) else found.__doc__ or ""


@cache
def run(file: RuleFile) -> object:
    """Runs each file once, under a name that is the same in every process, so states pickle."""
    digest = sha256(repr(file).encode()).hexdigest()[:16]
    return rule.RuleFile(file.path, file.text).run(f"__rule_{digest}__")
