"""A batch of queries: its pairs, and their answers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from wayfare import _ends
from wayfare._compiled import Compiled
from wayfare._floors import Shape, axes
from wayfare._ground import Ground
from wayfare.errors import Error, InputError

Pair: TypeAlias = tuple[_ends.Resolved, _ends.Resolved]


def resolve(board: Ground, pairs: Iterable[Any], carry_on: bool) -> list[Pair | Error]:
    """The cells of each pair or, if `carry_on`, what is wrong with them."""
    resolved: list[Pair | Error] = []
    for index, pair in enumerate(pairs.tolist() if isinstance(pairs, np.ndarray) else pairs):
        try:
            start, goal = _halves(pair, board.shape)
            ends = _ends.resolve(board, "start", start), _ends.resolve(board, "goal", goal)
            resolved.append(ends)
        except (Error, TypeError) as error:
            _blame(error, index)
            if not (carry_on and isinstance(error, Error)):
                raise
            resolved.append(error)
    return resolved


def answer(
    compiled: Compiled,
    pairs: Sequence[Pair | Error],
    keywords: Mapping[str, object],
    carry_on: bool,
    first_index: int = 0,
) -> list[Any]:
    """The route of each pair or, if `carry_on`, its exception."""
    shares: dict[Compiled, dict[int, Pair]] = {compiled: {}}
    for index, pair in enumerate(pairs):
        if not isinstance(pair, Error):
            shares.setdefault(compiled.serving({"from": pair[0]}), {})[index] = pair
    answers: list[Any] = list(pairs)
    for solver, share in shares.items():
        for index, outcome in zip(share, solver.native.routes([*share.values()], keywords)):
            answers[index] = (
                outcome if isinstance(outcome, BaseException) else solver.route(outcome)
            )
    for index, (pair, outcome) in enumerate(zip(pairs, answers), first_index):
        if isinstance(outcome, BaseException) and outcome is not pair:
            _blame(outcome, index)
            if not carry_on:
                raise outcome
    return answers


def _halves(pair: Any, shape: Shape) -> tuple[Any, Any]:
    size = len(pair) if hasattr(pair, "__len__") and not isinstance(pair, Mapping) else None
    if size == 2 * len(shape):
        return pair[: len(shape)], pair[len(shape) :]
    # Two bare numbers are far more likely one cell, given by mistake, than two values.
    if size != 2 or all(isinstance(half, int | np.integer) for half in pair):
        indices = ", ".join(f"{end}_{axis}" for end in ("from", "to") for axis in axes(shape))
        raise InputError(f"a pair is {pair!r}; expected (start, goal), or ({indices})")
    return pair[0], pair[1]


def _blame(error: BaseException, index: int) -> None:
    """Names the pair that failed. A rule's exception has a note, and may serve several pairs."""
    if not hasattr(error, "__notes__"):
        error.args = (f"pairs[{index}]: {error}",)
