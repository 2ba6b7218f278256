"""Exact cheapest routes across a grid, when a step's price depends on what the walker carries.

>>> import wayfare
>>> def step(state, move, terrain, turn=5):
...     return move, terrain + (0 if state in (None, move) else turn)
>>> found = wayfare.route(["11#", "211"], (0, 0), (1, 2), rule=step)
>>> found.cost, found.path.tolist()
(9.0, [[0, 0], [1, 0], [1, 1], [1, 2]])

`route`, `field`, `corridor`, `matrix` and `compare` answer one question, and a `Solver` answers
many. `read_map` reads a file, `rules` lists the built-in rules, and `solve` answers a judge's input.
"""

from importlib import import_module as _import_module

from wayfare._native import VERSION as _VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from wayfare import dask as dask
    from wayfare import errors as errors
    from wayfare import skimage as skimage
    from wayfare import xarray as xarray
    from wayfare._calls import compare, corridor, field, matrix, route, solve
    from wayfare._comparison import Comparison, MethodResult
    from wayfare._map import Map, read_map
    from wayfare._reach import Reach
    from wayfare._route import Route, Stats
    from wayfare._rules import RuleEntry, SettingEntry, rules
    from wayfare._solver import Solver
    from wayfare.errors import (
        Error,
        InputError,
        InputWarning,
        LimitError,
        MemoryLimitError,
        OffBoardError,
        RuleError,
        TimeLimitError,
    )
else:
    # Names are imported on first use, so that the `wayfare` command does not wait for NumPy.
    def __getattr__(name: str) -> object:
        if name in ("dask", "errors", "skimage", "xarray"):
            return _import_module(f"wayfare.{name}")
        if name not in __all__:
            raise AttributeError(f"module 'wayfare' has no attribute {name!r}")
        for home in ("errors", "_comparison", "_map", "_route", "_rules", "_solver", "_calls"):
            names = vars(_import_module(f"wayfare.{home}"))
            globals().update({it: names[it] for it in __all__ if it in names})
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__: str = _VERSION
__all__ = [
    "Comparison",
    "Error",
    "InputError",
    "InputWarning",
    "LimitError",
    "Map",
    "MemoryLimitError",
    "MethodResult",
    "OffBoardError",
    "Reach",
    "Route",
    "RuleEntry",
    "RuleError",
    "SettingEntry",
    "Solver",
    "Stats",
    "TimeLimitError",
    "compare",
    "corridor",
    "field",
    "matrix",
    "read_map",
    "route",
    "rules",
    "solve",
]
