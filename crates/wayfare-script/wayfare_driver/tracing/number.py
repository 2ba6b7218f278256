"""The stand-in for a number that varies from step to step, and how Python differs from IEEE."""

from __future__ import annotations

import sys
from math import inf, prod

from wayfare_driver.terrain import Terrain
from wayfare_driver.tracing.path import Path, Untraceable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, NoReturn

# What a result inherits from its operands.
NUMPY = 1
"""It is a NumPy scalar, which gives inf or NaN where a float raises."""
NODATA = 2
"""It comes from a layer, so it may well be inf or NaN."""
INEXACT = 4
"""Its last digit may differ from Python's, as that of `exp` does."""
SIGNLESS = 8
"""If it is zero, its sign may differ from Python's, as ints have no -0."""

_WHOLE_LIMIT = 2.0**53
_CHOICES = {"min", "max", "minimum", "maximum", "first", "sign", "abs", "neg"}
_ARITHMETIC: dict[str, Callable[[list[float]], float]] = {
    "+": sum,
    "-": sum,
    "*": prod,
    "square": lambda it: it[0] * it[0],
    "**": lambda _: inf,
}
"""The operations that make ints of ints, each with a bound on its result."""
_NEVER_RAISE = {*_CHOICES, "+", "-", "*", "float", "copysign", "atan", "atan2", "tanh"}
_EXACT = {*_CHOICES, "+", "-", "*", "/", "float", "copysign", "sqrt"}


def _operator(name: str, is_reflected: bool = False) -> Callable[[Number, object], Any]:
    def method(self: Number, other: object) -> Any:
        if isinstance(other, Terrain):
            return NotImplemented
        return apply(name, (other, self) if is_reflected else (self, other))

    return method


def _comparison(name: str) -> Callable[[Number, object], Any]:
    def method(self: Number, other: object) -> Any:
        if other is None or isinstance(other, (str, Terrain)):
            return NotImplemented
        path, (left, right), traits = _prepare((self, other), 0)
        if traits & INEXACT:
            path.require("no near tie", left._node, right._node)
        holds = path.compare(name.replace("!", "="), left._node, right._node)
        return truth(holds != (name == "!="), traits)

    return method


def _refusal(deed: str) -> Callable[..., NoReturn]:
    def method(*_: object) -> NoReturn:
        raise Untraceable(deed)

    return method


class Number:
    """`_whole` is the greatest size that it can have as an int, or None if it is never one."""

    __slots__ = ("_node", "_path", "_traits", "_whole", "here", "there")
    __array_ufunc__ = None  # Makes a NumPy scalar leave the arithmetic to this class.

    def __init__(self, path: Path, node: int, traits: int = 0, whole: float | None = None) -> None:
        self._path, self._node, self._traits, self._whole = path, node, traits, whole

    def __neg__(self) -> Number:
        return apply("neg", (self,))

    def __pos__(self) -> Number:
        return apply("first", (self,))

    def __abs__(self) -> Number:
        return apply("abs", (self,))

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __getattr__(self, name: str) -> NoReturn:
        raise Untraceable(f"reads `.{name}` of a varying number")

    __add__, __radd__ = _operator("+"), _operator("+", True)
    __sub__, __rsub__ = _operator("-"), _operator("-", True)
    __mul__, __rmul__ = _operator("*"), _operator("*", True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", True)
    __pow__, __rpow__ = _operator("**"), _operator("**", True)
    __lt__, __le__, __eq__ = _comparison("<"), _comparison("<="), _comparison("==")
    __gt__, __ge__, __ne__ = _comparison(">"), _comparison(">="), _comparison("!=")
    __int__ = __index__ = __round__ = _refusal("rounds a varying number, or needs a whole one")
    __mod__ = __floordiv__ = __divmod__ = _refusal("uses `%` or `//`")
    __rmod__ = __rfloordiv__ = __rdivmod__ = __mod__
    __and__ = __or__ = __xor__ = __lshift__ = __rshift__ = _refusal(
        "works on the bits of a varying number"
    )
    __rand__ = __ror__ = __rxor__ = __rlshift__ = __rrshift__ = __invert__ = __and__
    __repr__ = __format__ = __float__ = _refusal("formats or converts a varying number")
    __hash__ = _refusal("looks a varying number up in a set or a dict")


def apply(name: str, operands: Sequence[object], library: str | None = None) -> Number:
    """Records an operator, or a function of `library`, with the guards that make it Python's."""
    path, numbers, traits = _prepare(operands, NUMPY if library == "numpy" else 0)
    if library == "math":
        traits &= ~NUMPY
    nodes = [it._node for it in numbers]
    if name == "**" and path.graph.constants.get(nodes[1]) == 2:
        name, nodes = "square", nodes[:1]
    if name == "copysign" and traits & (SIGNLESS | NODATA):
        path.require("has a sign", nodes[1])
    if name == "atan2" and traits & SIGNLESS:
        path.require("has an angle", *nodes)
    if name in ("asin", "acos") and traits & INEXACT:
        path.require("no near tie", path.graph.node("abs", nodes[0]), path.graph.constant(1))
    node = nodes[0] if name in ("first", "float") else path.record(name, *nodes)

    is_ieee = traits & NUMPY and not (traits & SIGNLESS and name in ("/", "**"))
    if name == "/" and not is_ieee:
        if not path.graph.constants.get(nodes[1]):
            path.require("!=", nodes[1], path.graph.constant(0))
    elif name not in _NEVER_RAISE and not is_ieee:
        excuses = [it._node for it in numbers[: 1 if name == "**" else None] if it._traits & NODATA]
        path.require("defined", node, *excuses)

    bounds = [it._whole for it in numbers if it._whole is not None]
    whole = None
    if bounds and name in _CHOICES:
        whole = max(*bounds, 1)
    elif len(bounds) == len(numbers) and name in _ARITHMETIC and library != "math":
        whole = _ARITHMETIC[name](bounds)
        _require_exact(Number(path, node, 0, whole))
        if name == "**" and traits & NUMPY:
            path.require(">=", nodes[1], path.graph.constant(0))
    if whole is not None or name in ("minimum", "maximum"):
        traits |= SIGNLESS
    return Number(path, node, traits if name in _EXACT else traits | INEXACT, whole)


def truth(holds: bool, traits: int) -> Any:
    """NumPy's bools add and invert unlike Python's."""
    return sys.modules["numpy"].bool_(holds) if traits & NUMPY else holds


def lift(path: Path, value: Any) -> Number:
    """A stand-in for a constant too."""
    if type(value) is Number:
        return value
    value = getattr(value, "__target__", value)
    kind, traits = type(value), 0
    if kind.__module__ == "numpy" and getattr(value, "shape", None) == ():
        kind, traits = (
            {"float64": float, "int64": int, "bool": int}.get(value.dtype.name, kind),
            NUMPY,
        )
    if kind is float:
        return Number(path, path.graph.constant(value), traits)
    if kind in (int, bool) and abs(int(value)) <= _WHOLE_LIMIT:
        return Number(path, path.graph.constant(value), traits, abs(float(value)))
    what = "an int too large for a float" if kind is int else f"a `{kind.__name__}`"
    raise Untraceable(f"combines a varying number with {what}")


def _prepare(operands: Sequence[object], traits: int) -> tuple[Path, list[Number], int]:
    path = next(it._path for it in operands if type(it) is Number)
    numbers = [lift(path, it) for it in operands]
    for number in numbers:
        traits |= number._traits
    if traits & NUMPY:
        _check_numpy_is_lenient()
        for number in numbers:
            _require_exact(number)
    return path, numbers, traits


def _require_exact(number: Number) -> None:
    """Ints are exact at any size, and floats only up to 2**53."""
    if number._whole is not None and not number._whole < _WHOLE_LIMIT:
        path = number._path
        path.require("<", path.graph.node("abs", number._node), path.graph.constant(_WHOLE_LIMIT))


def _check_numpy_is_lenient() -> None:
    filters = sys.modules["warnings"].filters
    is_fatal = any(it[0] == "error" and issubclass(RuntimeWarning, it[2]) for it in filters)
    if is_fatal or not {"ignore", "warn"}.issuperset(sys.modules["numpy"].geterr().values()):
        raise Untraceable("uses NumPy while its warnings are errors")
