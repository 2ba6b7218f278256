"""The built-in, `math` and NumPy functions that can be recorded."""

from __future__ import annotations

from functools import partial, reduce
from math import inf, isfinite, pi

from wayfare_driver.tracing.number import INEXACT, NUMPY, Number, apply, lift, truth
from wayfare_driver.tracing.path import Untraceable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_UNARY = "exp expm1 log log2 log10 log1p sqrt sin cos tan asin acos atan sinh cosh tanh".split()
_BINARY = "hypot atan2 copysign".split()
_OPERATIONS = {
    "math": {(name, 1): name for name in _UNARY} | {(name, 2): name for name in _BINARY},
    "numpy": {(name, 1): name for name in (*_UNARY, "sign", "square")}
    | {(name, 2): name for name in (*_BINARY, "minimum", "maximum")},
}
_OPERATIONS["math"] |= {("pow", 2): "**"}
_OPERATIONS["numpy"] |= {
    ("absolute", 1): "abs",
    ("negative", 1): "neg",
    ("float64", 1): "float",
    ("add", 2): "+",
    ("subtract", 2): "-",
    ("multiply", 2): "*",
    ("divide", 2): "/",
    ("power", 2): "**",
}


def record(library: str, name: str, arguments: tuple[Any, ...]) -> object:
    """The result of a function of which some argument is a stand-in, or None if it is unknown."""

    def call(operation: str, *operands: object) -> Number:
        return apply(operation, operands, library)

    name, x = name.replace("arc", "a"), arguments[0]
    signature = name, len(arguments)
    if (library, name) == ("builtins", "float") and len(arguments) == 1:
        return apply("float", arguments, "math")
    if library not in _OPERATIONS:
        return None
    if signature in _OPERATIONS[library]:
        return call(_OPERATIONS[library][signature], *arguments)
    if signature in (("degrees", 1), ("rad2deg", 1)):
        return call("*", x, 180 / pi)
    if signature in (("radians", 1), ("deg2rad", 1)):
        return call("*", x, pi / 180)
    if signature == ("fabs", 1):
        return abs(call("float", x))
    if signature in (("isfinite", 1), ("isinf", 1), ("isnan", 1)):
        plain = call("float", x)
        return truth(plain._path.decide(name, plain._node), plain._traits)
    if library == "math":
        if signature == ("log", 2):
            x, base = _lift_all(arguments)
            return call("log", x) / call("log", base)
        if name == "hypot" and len(arguments) > 2:
            return reduce(partial(call, "hypot"), _lift_all(arguments))
    elif signature == ("clip", 3):
        return call("minimum", call("maximum", *_lift_all(arguments)[:2]), arguments[2])
    elif signature == ("where", 3):
        _, then, otherwise = _lift_all(arguments)
        return call("first", then, otherwise) if x else call("first", otherwise, then)
    elif signature == ("interp", 3) and type(x) is Number:
        return call("interp", x, *_points(*arguments[1:]))
    return None


def _lift_all(arguments: tuple[Any, ...] | list[Any]) -> list[Number]:
    path = next(it._path for it in arguments if type(it) is Number)
    return [lift(path, it) for it in arguments]


def _points(xs: Any, ys: Any) -> list[float]:
    xs, ys = [float(it) for it in xs], [float(it) for it in ys]
    is_rising = all(a < b for a, b in zip(xs, [*xs[1:], inf]))
    if not (len(xs) == len(ys) > 1 and is_rising and all(map(isfinite, xs + ys))):
        raise Untraceable("interpolates between points that are not finite and in order")
    return [part for point in zip(xs, ys) for part in point]


def _extreme(choose: Callable[..., object]) -> Callable[..., object]:
    """The built-in would fork at each comparison, so a chain of n would make 2**n paths."""

    def extreme(*arguments: Any, **keywords: object) -> object:
        if keywords or not arguments:
            return choose(*arguments, **keywords)
        items = list(arguments[0] if len(arguments) == 1 else arguments)
        kinds = set(map(type, items))
        # Which operand wins must not decide whether the result is NumPy's.
        if Number in kinds and kinds <= {Number, int, float}:
            numbers = _lift_all(items)
            if len({it._traits & NUMPY for it in numbers}) == 1:
                return reduce(lambda a, b: apply(choose.__name__, (a, b)), numbers)
        return choose(items)

    return extreme


def _sum(*arguments: Any, **keywords: Any) -> object:
    """From Python 3.12 on, a sum of floats makes up for its rounding."""
    total = sum(*arguments, **keywords)
    if type(total) is Number:
        return Number(total._path, total._node, total._traits | INEXACT, total._whole)
    return total


REPLACEMENTS: dict[str, Callable[..., object]] = {
    "min": _extreme(min),
    "max": _extreme(max),
    "sum": _sum,
}
"""For the built-ins that may find stand-ins inside their arguments."""
