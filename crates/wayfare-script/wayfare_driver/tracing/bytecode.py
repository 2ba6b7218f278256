"""Refuses code that could tell a stand-in from a number, or keep one, without calling on it."""

from __future__ import annotations

from opcode import opname
from types import CodeType

from wayfare_driver.tracing.path import Untraceable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from dis import Instruction

_DEEDS = {
    name: deed
    for deed, names in {
        "has a `try` or `with` block": "SETUP_FINALLY SETUP_WITH BEFORE_WITH PUSH_EXC_INFO",
        "changes a global": "STORE_GLOBAL DELETE_GLOBAL",
        "changes an attribute": "STORE_ATTR DELETE_ATTR",
        "matches a pattern by type": "MATCH_CLASS MATCH_MAPPING MATCH_SEQUENCE",
    }.items()
    for name in names.split()
}
_LOADS = "LOAD_ATTR", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "LOAD_GLOBAL"


def check(code: CodeType, names: Mapping[str, object], outer: tuple[str, ...]) -> None:
    """`names` are the code's globals, and `outer` the variables that outlive a call."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            check(constant, names, outer)
    suspects = {*_DEEDS, "IS_OP", *(["STORE_DEREF", "DELETE_DEREF"] if outer else [])}
    is_plain = suspects.isdisjoint(opname[it] for it in code.co_code[::2])
    if is_plain and not any(name.startswith("__") for name in code.co_names):
        return

    import dis  # It is slow to import, and most rules never get here.

    instructions = list(dis.get_instructions(code))
    for index, it in enumerate(instructions):
        deed = _DEEDS.get(it.opname)
        if it.opname in ("STORE_DEREF", "DELETE_DEREF") and it.argval in outer:
            deed = "changes a variable of an outer function"
        elif it.opcode in dis.hasname and it.argval.startswith("__"):
            deed = f"reads `{it.argval}`"
        elif it.opname == "IS_OP" and not _is_never_a_number(instructions[: index + 1], names):
            deed = "tests identity with `is`"
        if deed:
            starts = [start for start in dis.findlinestarts(code) if start[1]]
            # A handler's first instruction has no line of its own.
            offset = it.offset + 2 * (it.opname == "PUSH_EXC_INFO")
            lines = [code.co_firstlineno, *(line for start, line in starts if start <= offset)]
            raise Untraceable(deed, (code.co_filename, lines[-1]))


def _is_never_a_number(instructions: list[Instruction], names: Mapping[str, object]) -> bool:
    """Whether the right side of a closing `is` is a constant or a global such as `Mode.BOAT`."""
    attributes: list[str] = []
    for later, it in zip(instructions[::-1], instructions[-2::-1]):
        if later.is_jump_target or it.opname not in _LOADS:
            break
        if it.opname == "LOAD_ATTR":
            attributes.insert(0, it.argval)
            continue
        value = names[it.argval] if it.opname == "LOAD_GLOBAL" else it.argval
        for attribute in attributes:
            value = getattr(value, attribute)
        return type(value) is bool or not isinstance(value, (int, float))
    return False
