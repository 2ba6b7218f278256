"""A walker changes floor only by stairs, which are an `H` on both floors."""


def step(move, here, there, terrain, climb=3):
    if move[0] == 0:
        return None, terrain
    if here == there == "H":
        return None, climb
