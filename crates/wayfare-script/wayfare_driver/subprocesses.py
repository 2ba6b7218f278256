"""Ends the processes that a rule starts when the rule's own process ends, however it does.

They share a process group with a shell, which kills the group once a pipe from here closes. Most
rules start nothing, so this is set up only when one is about to.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_is_guarded = False


def watch() -> None:
    """Wraps the functions that start a process. An audit hook would slow every rule."""
    import _posixsubprocess

    for name in ("fork", "system", "posix_spawn", "posix_spawnp"):
        vars(os)[name] = _guarded(vars(os)[name])
    vars(_posixsubprocess)["fork_exec"] = _guarded(_posixsubprocess.fork_exec)


def _guarded(start: Callable[..., object]) -> Callable[..., object]:
    def guarded(*arguments: object, **keywords: object) -> object:
        global _is_guarded
        if not _is_guarded:
            _is_guarded = True
            _guard()
        return start(*arguments, **keywords)

    return guarded


def _guard() -> None:
    try:
        os.setpgid(0, 0)
        closed, held = os.pipe()
        script = ["sh", "-c", "read _; kill -KILL 0"]
        os.posix_spawn("/bin/sh", script, {}, file_actions=[(os.POSIX_SPAWN_DUP2, closed, 0)])
    except OSError:  # The rule can run all the same.
        return
    os.close(closed)
    # A fork must not keep the pipe open. Unlike its descriptor, a file can be closed twice.
    os.register_at_fork(after_in_child=os.fdopen(held, "wb").close)
