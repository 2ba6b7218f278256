"""What a rule sees of a layer on one step."""

from __future__ import annotations

import _operator


class Layer(float):
    """The mean over the step's cells, with the values on the cell left and the cell entered."""

    __slots__ = ("here", "there")
    here: float
    there: float

    def __new__(cls, mean: float, here: float = 0.0, there: float = 0.0) -> Layer:  # noqa: PYI034
        layer = super().__new__(cls, mean)
        layer.here, layer.there = here, there
        return layer


def _as_a_float(name: str) -> None:
    operation = getattr(_operator, name)
    setattr(Layer, f"__{name}__", lambda layer, other: operation(layer.real, other))


# A float lets a NumPy scalar on its right do the arithmetic, and a subclass would not.
for _name in ("add", "sub", "mul", "truediv", "pow", "lt", "le", "eq", "ne", "ge", "gt"):
    _as_a_float(_name)
