"""The stand-in for a step's terrain. A rule cannot look inside, so one answer serves all."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def is_number(value: object) -> bool:
    """Whether it is a real number of any kind: a bool, a Fraction, a NumPy scalar."""
    return hasattr(value, "__float__") and not isinstance(value, (str, complex))


class Terrain:
    """`toll + rate * terrain`."""

    __slots__ = ("rate", "toll")
    __array_priority__ = 100  # Makes a NumPy scalar leave the arithmetic to this class.

    def __init__(self, toll: float, rate: float) -> None:
        self.toll = toll
        self.rate = rate

    def __add__(self, other: object) -> Terrain:
        if type(other) is int:  # By far the commonest case, which is worth a call less.
            return Terrain(self.toll + other, self.rate)
        if type(other) is Terrain:
            return Terrain(self.toll + other.toll, self.rate + other.rate)
        return Terrain(self.toll + operand(other), self.rate)

    def __mul__(self, other: object) -> Terrain:
        factor = operand(other)
        return Terrain(self.toll * factor, self.rate * factor)

    def __truediv__(self, other: object) -> Terrain:
        divisor = operand(other)
        return Terrain(self.toll / divisor, self.rate / divisor)

    def __neg__(self) -> Terrain:
        return self * -1

    def __pos__(self) -> Terrain:
        return self

    def __sub__(self, other: object) -> Terrain:
        return -(-self + other)

    def __rsub__(self, other: object) -> Terrain:
        return -self + other

    def __repr__(self) -> str:
        scaled = "terrain" if self.rate == 1 else f"{self.rate:g} * terrain"
        return f"{scaled} + {self.toll:g}" if self.toll else scaled

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(
            "terrain is a stand-in, which can only be added to and scaled; "
            "to look at the value of the cell entered, read `there`"
        )

    __radd__ = __add__
    __rmul__ = __mul__
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = _refuse
    __bool__ = __float__ = __int__ = __index__ = __abs__ = __round__ = __trunc__ = _refuse
    __pow__ = __mod__ = __floordiv__ = __divmod__ = _refuse
    __rpow__ = __rmod__ = __rfloordiv__ = __rdivmod__ = __rtruediv__ = _refuse


def operand(value: Any) -> float:
    if is_number(value):
        return float(value)
    raise TypeError(f"terrain can be combined with a number, but not with {value!r}")
