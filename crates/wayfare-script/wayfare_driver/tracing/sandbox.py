"""Runs copies of a rule's functions, which see the rest of the program only through views.

A view is read-only, and lets no stand-in out. So `math.exp` can be recorded under any alias, and
`type` or `print` refused before it runs, while nothing changes that another thread could see.
This guards against accidents. It is no defence against a rule that means harm.
"""

from __future__ import annotations

import builtins
import operator
import sys
from functools import partial
from types import BuiltinMethodType, CellType, FunctionType, MethodType

from wayfare_driver.terrain import Terrain
from wayfare_driver.tracing import bytecode, functions
from wayfare_driver.tracing.number import Number
from wayfare_driver.tracing.path import Untraceable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

_PLAIN = {type(None), bool, int, float, complex, str, bytes, range, slice}
_BLIND = {
    "builtins": "abs all any bool dict divmod enumerate filter format frozenset int iter len list "
    "map next pow range repr reversed round set sorted str tuple zip".split(),
    "math": ["prod"],
    "bisect": ["bisect_left", "bisect_right"],
    "functools": ["reduce"],
}
"""These reach a number only through its methods, so they may be handed stand-ins."""
_PURE_MODULES = "math cmath numpy operator itertools collections dataclasses fractions".split()
_PURE_BUILTINS = "callable chr getattr hasattr hash isinstance issubclass ord".split()
_PURE_METHODS = "copy count dot get index item items keys max min sum tolist values".split()


class View:
    """Its own attributes have names that traced code may not use."""

    __slots__ = ("__sandbox__", "__target__")
    __array_ufunc__ = None

    def __init__(self, sandbox: Sandbox, target: Any) -> None:
        self.__sandbox__, self.__target__ = sandbox, target

    def __getattr__(self, name: str) -> object:
        return self.__sandbox__.wrap(getattr(self.__target__, name))

    def __iter__(self) -> Iterator[object]:
        return map(self.__sandbox__.wrap, self.__target__)

    def __call__(self, /, *arguments: object, **keywords: object) -> object:
        return self.__sandbox__.call(self.__target__, arguments, keywords)

    def __setitem__(self, *_: object) -> NoReturn:
        raise Untraceable("changes an object that outlives the call")

    __delitem__ = __setitem__


def _forward(name: str, operation: Callable[..., object], is_arithmetic: bool = False) -> None:
    def method(self: View, *others: object) -> object:
        if is_arithmetic and isinstance(others[0], (Number, Terrain)):
            return NotImplemented
        others = unwrap(
            others, f"looks a varying number up in a `{type(self.__target__).__name__}`"
        )
        return self.__sandbox__.wrap(operation(self.__target__, *others))

    setattr(View, f"__{name}__", method)


for _operation in (abs, bool, float, format, hash, int, len, repr, reversed, str):
    _forward(_operation.__name__, _operation)
for _name in "contains getitem index invert neg pos".split():
    _forward(_name, getattr(operator, _name))
for _name in "eq ne lt le gt ge add sub mul truediv floordiv mod pow matmul and or xor".split():
    _binary = getattr(operator, f"__{_name}__")
    _forward(_name, _binary, True)
    _forward("r" + _name, partial(lambda it, a, b: it(b, a), _binary), True)


def unwrap(value: Any, deed: str) -> Any:
    """The real object behind a value of the sandbox. If it has none, `deed` is refused."""
    kind = type(value)
    if kind is View:
        return value.__target__
    if kind is dict:
        return dict(unwrap(tuple(value.items()), deed))
    if kind in (tuple, list, set, frozenset):
        return _map_parts(lambda part: unwrap(part, deed), value)
    if _is_shared(value):
        return value
    raise Untraceable(deed)


def _map_parts(convert: Callable[[Any], object], whole: Any) -> Any:
    parts = list(map(convert, whole))
    return whole if all(map(operator.is_, parts, whole)) else type(whole)(parts)


def _is_shared(value: object) -> bool:
    """Whether it is the same inside the sandbox as outside."""
    kind = type(value)
    if kind in _PLAIN:
        return True
    if kind.__module__ == "numpy" and isinstance(value, sys.modules["numpy"].generic):
        return True
    if isinstance(value, type) and issubclass(value, BaseException):
        return value.__module__ == "builtins"
    library, name = _origin(value)
    return name in _BLIND.get(library, ())


def _origin(value: object) -> tuple[str, str]:
    """The library that it belongs to, if it is one that we know, and its name."""
    name = str(getattr(value, "__name__", type(value).__name__) if callable(value) else "")
    for library in (*_BLIND, "numpy"):
        if library in sys.modules and vars(sys.modules[library]).get(name) is value:
            return library, name
    return "", name


def _is_pure(target: object, library: str, name: str) -> bool:
    """Whether it may be called for real, when no argument is a stand-in."""
    module = str(getattr(target, "__module__", None)).lstrip("_")
    if isinstance(target, type) or (library or module.partition(".")[0]) in _PURE_MODULES:
        return "random" not in module
    if library == "builtins":
        return name in _PURE_BUILTINS
    return type(target) is BuiltinMethodType and name in _PURE_METHODS


class _Globals(dict):  # type: ignore[type-arg]
    """Wraps each name as it is read, so that one which no path reads does no harm."""

    def __init__(self, sandbox: Sandbox, real: dict[str, Any]) -> None:
        def load(name: str, _: object, *rest: Any) -> object:
            return sandbox.wrap(__import__(name, real, *rest))

        super().__init__(__name__=real.get("__name__"), __builtins__={"__import__": load})
        self._sandbox, self._real = sandbox, real

    def __missing__(self, name: str) -> object:
        found = self._real[name] if name in self._real else vars(builtins)[name]
        return self.setdefault(name, self._sandbox.wrap(found))


class Sandbox:
    def __init__(self) -> None:
        self._wrapped: dict[int, tuple[object, object]] = {}
        """Holding each real object keeps its id from being used again."""
        self._copies: dict[FunctionType, FunctionType] = {}

    def wrap(self, value: object) -> Any:
        """What the sandbox sees of a real object. It is always the same, so `is` holds."""
        if type(value) in _PLAIN:
            return value
        if id(value) not in self._wrapped:
            if type(value) in (tuple, frozenset):
                seen = _map_parts(self.wrap, value)
            else:
                seen = value if _is_shared(value) else View(self, value)
            self._wrapped[id(value)] = value, seen
        return self._wrapped[id(value)][1]

    def call(self, target: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> object:
        """Calls a real object on values of the sandbox."""
        kind = type(target)
        if kind is MethodType:
            return self.call(target.__func__, (self.wrap(target.__self__), *arguments), keywords)
        if kind is partial:
            bound = {key: self.wrap(it) for key, it in target.keywords.items()}
            return self.wrap(target.func)(*self.wrap(target.args), *arguments, **bound | keywords)
        library, name = _origin(target)
        if library == "builtins" and name in functions.REPLACEMENTS:
            return functions.REPLACEMENTS[name](*arguments, **keywords)
        if library and not keywords and Number in map(type, arguments):
            result = functions.record(library, name, arguments)
            if result is not None:
                return result
        is_cached = kind.__name__ == "_lru_cache_wrapper"
        if is_cached and {Number, Terrain} & {it for a in arguments for it in type(a).__mro__}:
            return self.call(target.__wrapped__, arguments, keywords)
        if is_cached or _is_pure(target, library, name):
            real, named = unwrap((arguments, keywords), f"passes a varying number to `{name}`")
            return self.wrap(target(*real, **named))
        if kind is FunctionType:
            return self._copy(target)(*arguments, **keywords)
        if callable(target) and type(kind.__call__) is FunctionType:
            return self.call(kind.__call__, (self.wrap(target), *arguments), keywords)
        raise Untraceable(f"calls `{name or kind.__name__}`")

    def _copy(self, function: FunctionType) -> FunctionType:
        if function not in self._copies:
            code, names = function.__code__, _Globals(self, function.__globals__)
            bytecode.check(code, names, code.co_freevars)
            cells = tuple(
                CellType(self.wrap(it.cell_contents)) for it in function.__closure__ or ()
            )
            copy = FunctionType(code, names, None, self.wrap(function.__defaults__), cells)
            named = function.__kwdefaults__ or {}
            copy.__kwdefaults__ = {key: self.wrap(it) for key, it in named.items()}
            self._copies[function] = copy
        return self._copies[function]
