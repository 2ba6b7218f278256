"""`dashes`, with a rank: on one heading, a shorter run is never worse."""

from dashes import START, State, step

__all__ = ["START", "rank", "step"]


def rank(state: State) -> State:
    return state
