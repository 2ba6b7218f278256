"""A step costs the change in value."""


def step(here: float, there: float) -> tuple[None, float]:
    return None, abs(there - here)
