"""A judge's input, under a problem file, whose `read` gives the keywords of each case."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeGuard, TypeVar

from wayfare import _native, _rules
from wayfare._comparison import Comparison
from wayfare._solver import Solver, split
from wayfare._types import File, SolveOptions
from wayfare.errors import InputError

_Answer = TypeVar("_Answer")
_SHOWN_LINES, _SHOWN_COLUMNS = 20, 100


def is_file(given: object) -> TypeGuard[File]:
    return isinstance(given, str | os.PathLike) and os.fspath(given).lower().endswith(".py")


def is_problem(given: object) -> TypeGuard[File]:
    """Whether something that could be a board is a problem. A map is never run to find out."""
    return (isinstance(given, str) or is_file(given)) and _native.is_problem(given)


def compare(problem: File, text: str, given: Mapping[str, Any]) -> list[Comparison]:
    if is_file(problem):
        return ask_each(problem, text, given, Solver.compare, _no_comparison)
    if unfit := given.keys() - SolveOptions.__annotations__.keys():
        raise TypeError(f"{min(unfit)} is for boards, not for {problem}")
    return [Comparison(*parts) for parts in _native.compare_cases(str(problem), text, given)]


def ask_each(
    path: File,
    text: str,
    given: Mapping[str, Any],
    question: Callable[..., _Answer],
    if_blocked: Callable[[], _Answer],
) -> list[_Answer]:
    """The answer to a question for each case. The caller's keywords come before the file's."""
    from wayfare import _host

    keywords = {name: value for name, value in given.items() if value is not None}
    if "size" in keywords:
        raise InputError("size applies only to state-game")
    problem = _host.run(_rules.read_file(path))
    with _noted(f"{os.fspath(path)} failed in read(text)", text):
        cases = _host.cases.read(problem, text.removeprefix("\ufeff"))
    answers = []
    for number, case in enumerate(cases, 1):
        with _noted(f"in case {number} of {len(cases)}", text):
            try:
                solver, rest = split(case.pop("board"), case | keywords, _CaseSolver)
                answers.append(question(solver, **rest))
            except InputError as error:
                if not error._is_blocked:
                    raise
                answers.append(if_blocked())
        keywords.pop("picture", None)
    return answers


class _CaseSolver(Solver):
    _warns = False  # An input may well lack the values that its problem names.


def _no_comparison() -> Comparison:
    table = "no route: the start or the goal is blocked"
    return Comparison('{"methods": [], "explanation": null}', table)


@contextmanager
def _noted(place: str, text: str) -> Iterator[None]:
    """An exception comes back as itself, with a note of the place and the input."""
    try:
        yield
    except Exception as error:
        lines = [f"\n  {line[:_SHOWN_COLUMNS]}" for line in text.splitlines()]
        shown = "".join(lines[:_SHOWN_LINES]) + ("\n  ..." if len(lines) > _SHOWN_LINES else "")
        # Python 3.10 has no `add_note`.
        vars(error).setdefault("__notes__", []).append(f"{place}\nThe input was:{shown}")
        raise
