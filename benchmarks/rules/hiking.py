"""The formula `tobler` again, as a rule that is traced."""

import math


def step(grade: float, terrain: float) -> tuple[None, float]:
    return None, terrain * 0.6 * math.exp(3.5 * abs(grade + 0.05))
