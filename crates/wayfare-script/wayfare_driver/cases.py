"""The cases that a problem file reads from a judge's input, for the command and the package."""

from __future__ import annotations

from wayfare_driver.display import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CONVENTIONS = ("MOVES", "CORNERS", "CHARGE")


def function(problem: object, name: str, parameters: str) -> Any:
    """A function that the problem must have."""
    found = getattr(problem, name, None)
    if not callable(found):
        raise TypeError(f"this needs a function {name}({parameters}), and the file has none")
    return found


def read(problem: object, text: str) -> list[dict[str, Any]]:
    """The keywords of each case, with its rule among them."""
    # How the input was saved is no business of the problem's.
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n") + "\n"
    result = function(problem, "read", "text")(text)
    cases = [result] if isinstance(result, dict) or not hasattr(result, "__iter__") else result
    return [_completed(problem, case) for case in cases]


def _completed(problem: object, case: object) -> dict[str, Any]:
    if not isinstance(case, dict) or case.get("board") is None:
        expected = 'a dict with "board" and other keywords of wayfare.route, or a list of those'
        raise TypeError(f"read returned {show(case)}; expected {expected}")
    given = {name: value for name, value in case.items() if value is not None}
    if not isinstance(given.get("settings", {}), dict):
        raise TypeError(f"settings is {show(given['settings'])}; expected a dict of name: value")
    if "rule" in given:
        names = (name for name in _CONVENTIONS if hasattr(problem, name))
        return {**{name.lower(): getattr(problem, name) for name in names}, **given}
    if not hasattr(problem, "step"):
        vars(problem)["step"] = _plain
    return {**given, "rule": problem}


def _plain(state: object, terrain: object) -> tuple[object, object]:
    return state, terrain
