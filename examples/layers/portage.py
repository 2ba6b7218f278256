"""Each way of travel has a layer of paces, and changing between them costs `change`."""

START = "foot"


def step(state, length, boat, foot, change=3):
    paces = {"boat": boat.there, "foot": foot.there}
    return [(mode, pace * length + change * (mode != state)) for mode, pace in paces.items()]


def accept(state):
    return state == "foot"
