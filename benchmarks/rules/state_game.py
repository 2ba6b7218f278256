"""The built-in rule `state-game` again, as a rule file."""

START = 1


def step(state: int, there: int) -> tuple[int, int]:
    price = state * there
    return price % 4 + 1, price
