"""Each portal taken uses up one of the walker's `charges`."""


def start(charges=1):
    return charges


def step(state, terrain):
    return state, terrain


def link(state, terrain):
    if state > 0:
        return state - 1, terrain
