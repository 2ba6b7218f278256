"""The kinds of argument that the package takes."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfare._map import Map


class Features(Protocol):
    """A geometry of Shapely, a `GeoDataFrame`, and the like."""

    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Board: TypeAlias = ArrayLike | Sequence[object] | Map | os.PathLike[str]
Cells: TypeAlias = ArrayLike | Iterable[Any] | Features
Pairs: TypeAlias = Iterable[Sequence[Cells]] | NDArray[np.integer[Any]]
Blocked: TypeAlias = ArrayLike | Iterable[object]
Moves: TypeAlias = int | str | Iterable[Sequence[int]] | NDArray[np.integer[Any]]
Corners: TypeAlias = Literal["no-cut", "no-squeeze", "cut"]
Charge: TypeAlias = Literal["enter", "mean", "cells", "steps"]
Revisits: TypeAlias = Literal["any", "none", "start"]
File: TypeAlias = str | os.PathLike[str]
Links: TypeAlias = File | Iterable[Sequence[object]] | NDArray[np.integer[Any]]

# Each keyword below is the option of that name in `wayfare-job`, which has its default and its
# checks. `None` is the same as leaving it out.


class _Limits(TypedDict, total=False):
    max_memory: float | str | None
    timeout: float | None
    threads: int | None
    engine: str | None


class Options(_Limits, total=False):
    """The keywords of `Solver`."""

    rule: object
    settings: Mapping[str, object] | None
    floors: bool
    moves: Moves | None
    wrap: str | Iterable[str] | None
    link: str | float | Iterable[str | float] | None
    links: Links | None
    link_price: float | None
    corners: Corners | None
    charge: Charge | None
    charge_start: bool
    cell_size: float | Sequence[float] | None
    blocked: Blocked | None
    weight: Mapping[Any, float] | None
    weights: str | os.PathLike[str] | Mapping[Any, float] | None
    other_weight: float | None
    barrier: File | Features | Sequence[File | Features] | None
    elevation: Board | None
    height_factor: float | None
    max_grade: float | str | None
    climb: float | None
    terrain: str | None
    layers: Mapping[str, Board] | None
    without: Sequence[str] | None


class Terms(TypedDict, total=False):
    """What counts as a route."""

    revisits: Revisits | None
    max_cost: float | None
    verify: bool


class _Between(TypedDict, total=False):
    from_xy: ArrayLike | None
    to_xy: ArrayLike | None
    from_file: File | Sequence[File] | None
    to_file: File | Sequence[File] | None
    max_cost: float | None


class MatrixOptions(_Between, total=False):
    threads: int | None


class ReachOptions(_Between, total=False):
    start_state: object


class _Drawn(ReachOptions, total=False):
    output: File | None
    picture: File | None


class FieldOptions(_Drawn, total=False):
    nearest: File | None
    direction: File | None


class CorridorOptions(_Drawn, total=False):
    within: float | str | None


class CompareOptions(Terms, _Between, total=False):
    budget: int | None
    picture: File | None


class RouteOptions(CompareOptions, _Drawn, total=False):
    via: Cells | None
    via_xy: ArrayLike | None
    via_file: File | Sequence[File] | None
    closest: bool
    method: str | None
    geojson: File | None
    profile: File | None


class SolveOptions(Terms, _Limits, total=False):
    size: int | None
    method: str | None
    budget: int | None
    picture: File | None


class RouteCall(Options, RouteOptions): ...


class FieldCall(Options, FieldOptions): ...


class ChunkedCall(Options, total=False):
    from_xy: ArrayLike | None
    max_cost: float | None
    start_state: object


class CorridorCall(Options, CorridorOptions): ...


class MatrixCall(Options, _Between): ...


class CompareCall(Options, CompareOptions): ...


_Function = TypeVar("_Function", bound=Callable[..., Any])


def takes(keywords: type) -> Callable[[_Function], _Function]:
    """Lists `keywords` in a function's signature in place of its `**`, and refuses any other."""

    def decorate(function: Any) -> Any:
        signature = inspect.signature(function)
        *named, _ = signature.parameters.values()
        kind = inspect.Parameter.KEYWORD_ONLY
        named += [inspect.Parameter(name, kind, default=None) for name in keywords.__annotations__]
        known = {parameter.name for parameter in named}

        @functools.wraps(function)
        def checked(*arguments: Any, **given: Any) -> Any:
            if not known.issuperset(given):
                raise TypeError(f"unexpected keyword argument {min(given.keys() - known)!r}")
            return function(*arguments, **given)

        vars(checked)["__signature__"] = signature.replace(parameters=named)
        return checked

    return decorate
