"""The stand-in for terrain, where its toll and rate may be stand-ins too."""

from __future__ import annotations

from wayfare_driver.terrain import Terrain, operand
from wayfare_driver.tracing.number import Number, apply
from wayfare_driver.tracing.sandbox import unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TracedTerrain(Terrain):
    __slots__ = ()

    def __add__(self, other: object) -> Terrain:
        if isinstance(other, Terrain):
            return TracedTerrain(_add(self.toll, other.toll), self.rate + other.rate)
        return TracedTerrain(_add(self.toll, as_float(other)), self.rate)

    def __mul__(self, other: object) -> Terrain:
        factor = as_float(other)
        toll = 0.0 if self._stays_free(factor) else self.toll * factor
        return TracedTerrain(toll, self.rate * factor)

    def __truediv__(self, other: object) -> Terrain:
        divisor = as_float(other)
        toll = 0.0 if self._stays_free(divisor) else self.toll / divisor
        return TracedTerrain(toll, self.rate / divisor)

    def _stays_free(self, scale: object) -> bool:
        """No toll stays none. Where it would be NaN, the rate is not finite, and fails as well."""
        return type(scale) is Number and _is_zero(self.toll)

    __radd__ = __add__
    __rmul__ = __mul__


def as_float(value: object) -> Any:
    if isinstance(value, Terrain):
        return operand(value)  # It raises.
    if type(value) is Number:
        return apply("float", (value,), "math")
    return operand(unwrap(value, "gives a price that is not a number"))


def _add(toll: Any, other: Any) -> Any:
    return other if _is_zero(toll) else toll if _is_zero(other) else toll + other


def _is_zero(value: object) -> bool:
    return type(value) is float and value == 0
