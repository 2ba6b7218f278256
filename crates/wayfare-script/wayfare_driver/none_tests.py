"""Proves from bytecode that a function uses a parameter only as in `near(...) is None`.

Such a rule cannot tell one open cell from another, so its table need not. In doubt the answer is
no, which costs only speed.
"""

from __future__ import annotations

import sys
from types import CodeType, FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dis import Instruction

_SEE_LOCALS = {"locals", "vars", "eval", "exec", "f_locals"}
_PUSHES = "LOAD_FAST", "LOAD_CONST", "LOAD_SMALL_INT", "LOAD_DEREF", "LOAD_GLOBAL", "PUSH_NULL"


def is_only_tested(function: object, name: str) -> bool:
    function = getattr(function, "__func__", function)
    # A wrapper shows the parameters of another function, in its attributes.
    if not isinstance(function, FunctionType) or vars(function):
        return False
    return _is_only_tested_in(function.__code__, name)


def _is_only_tested_in(code: CodeType, name: str) -> bool:
    import dis  # It is slow to import, and most rules never get here.

    if _SEE_LOCALS.intersection(code.co_names):
        return False
    # Other instructions on a shared variable only hand it to nested code, which is checked too.
    access = "DEREF" if name in code.co_cellvars + code.co_freevars else "FAST"
    skipped = "EXTENDED_ARG", "PRECALL"
    instructions = [it for it in dis.get_instructions(code) if it.opname not in skipped]
    for index, it in enumerate(instructions):
        # One instruction may access two variables.
        *earlier, last = it.argval if isinstance(it.argval, tuple) and it.argval else [it.argval]
        if access in it.opname and name in (*earlier, last):
            is_load = "LOAD" in it.opname and name not in earlier
            if not (is_load and _tests_for_none(_after_call(instructions[index + 1 :]))):
                return False
    nested = (it for it in code.co_consts if isinstance(it, CodeType))
    return all(_is_only_tested_in(it, name) for it in nested if name in it.co_freevars)


def _after_call(rest: list[Instruction]) -> list[Instruction]:
    """What follows the call of the value just loaded, or nothing if it may have another use."""
    from dis import stack_effect

    if sys.version_info >= (3, 13) and rest.pop(0).opname != "PUSH_NULL":
        return []
    if not rest[0].opname.startswith(_PUSHES):
        return []
    above = 0  # The items on the stack above that value.
    for index, it in enumerate(rest):
        if it.opname in ("CALL", "CALL_FUNCTION") and it.arg == above:
            return rest[index + 1 :]
        if it.opname == "CALL_FUNCTION_EX" and above == 1 + (sys.version_info >= (3, 14)):
            return [] if it.arg else rest[index + 1 :]
        # In Python 3.11, the effect of a CALL is split between it and its PRECALL.
        above += -1 - it.argval if it.opname == "CALL" else stack_effect(it.opcode, it.arg)
        if above <= 0 or "JUMP" in it.opname or it.opname == "FOR_ITER":
            break
    return []


def _tests_for_none(rest: list[Instruction]) -> bool:
    if len(rest) < 2:
        return False
    if rest[0].opname.endswith(("IF_NONE", "IF_NOT_NONE")):
        return True
    return (rest[0].opname, rest[1].opname) == ("LOAD_CONST", "IS_OP") and rest[0].argval is None
