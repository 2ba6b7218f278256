"""Serves a driver over pipes, in a process that reports its hangs and never outlives its parent.

A request comes after its length and the seconds that it may take. A message back is a tag, a
length and that many bytes. Anything else on the pipe is Python's own report of a crash.
"""

from __future__ import annotations

import faulthandler
import gc
import os
import sys
from struct import Struct

from wayfare_driver import printing, subprocesses, tracebacks
from wayfare_driver.rule import RuleFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from types import FrameType
    from typing import NoReturn

    from wayfare_driver.driver import Driver
else:
    import _signal as signal  # `signal` only adds enums, which take a tenth of the start-up.

_GREETING = b"wayfare driver\n"
_REPLY, _BUSY, _OVERDUE, _FAILED = range(4)
_REQUEST_HEAD, _MESSAGE_HEAD = Struct("=Qd"), Struct("=BQ")
_TICK = 0.05
_GRACE = 0.3
"""The seconds that an interrupted rule has to return."""
_PR_SET_PDEATHSIG = 1

_exit = os._exit


class _Interruption(BaseException):
    pass


class _Server:
    def __init__(self, driver: Driver, hang_limit: float) -> None:
        self._driver = driver
        self._hang_limit = hang_limit
        self._pid = os.getpid()
        self._requests = os.fdopen(os.dup(0), "rb")
        self._messages = os.fdopen(os.dup(1), "wb")
        self._is_busy = False
        self._has_timeout = False
        self._time_left = 0.0
        self._last_call: object = None
        self._overdue: str | None = None

    def isolate(self) -> None:
        """Keeps the rule away from the pipes, and reports every way in which it can end."""
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        printing.to_standard_error()
        faulthandler.enable(self._messages, all_threads=False)
        vars(os)["_exit"] = self._on_exit
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._messages.close)
            signal.signal(signal.SIGALRM, self._on_tick)
            signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)

    def run(self) -> None:
        self._messages.write(_GREETING)
        self._messages.flush()
        while head := self._requests.read(_REQUEST_HEAD.size):
            length, seconds = _REQUEST_HEAD.unpack(head)
            self._send(*self._answer(self._requests.read(length), seconds))

    def _answer(self, request: bytes, seconds: float) -> tuple[int, bytes | str]:
        self._has_timeout = seconds >= 0
        self._time_left, self._last_call, self._overdue = seconds, None, None
        self._is_busy = True
        try:
            message: tuple[int, bytes | str] = _REPLY, self._driver.answer(request)
        except BaseException as error:  # noqa: BLE001
            self._is_busy = False
            trace = tracebacks.of_error(error, self._driver.source)
            message = _FAILED, f"{self._driver.subject} failed {self._driver.where()}\n{trace}"
        self._is_busy = False
        # A rule that caught its interruption has not given its true answer.
        return message if self._overdue is None else (_OVERDUE, self._overdue)

    def _on_tick(self, _: int, frame: FrameType | None) -> None:
        """Time is counted in ticks, so a process that was suspended is not taken for hung."""
        if not self._is_busy:
            return
        self._is_busy = False  # Ticks must not nest.
        self._send(_BUSY, b"")
        is_new_call = self._last_call is not self._driver.arguments
        if is_new_call and not self._has_timeout and self._overdue is None:
            self._last_call, self._time_left = self._driver.arguments, self._hang_limit
        self._time_left -= _TICK
        if self._overdue is not None and self._time_left < -_GRACE:
            self._end(_OVERDUE, self._overdue)
        # The driver's own tables are never left half changed.
        interrupts = self._time_left < 0 and frame and _is_in_rule(frame)
        if interrupts and self._overdue is None:
            self._overdue, self._time_left = self._location(frame), 0
        self._is_busy = True
        if interrupts:
            raise _Interruption

    def _on_exit(self, status: int) -> NoReturn:
        if os.getpid() != self._pid:
            _exit(status)
        self._is_busy = False
        self._end(_FAILED, f"the rule called os._exit({status}) {self._location(sys._getframe())}")

    def _location(self, frame: FrameType | None) -> str:
        return f"{self._driver.where()}\n{tracebacks.of_stack(frame, self._driver.source)}"

    def _end(self, tag: int, text: str) -> NoReturn:
        self._send(tag, text)
        _exit(1)

    def _send(self, tag: int, body: bytes | str) -> None:
        if isinstance(body, str):
            body = body.encode(errors="backslashreplace")
        try:
            self._messages.write(_MESSAGE_HEAD.pack(tag, len(body)) + body)
            self._messages.flush()
        except OSError:  # The parent is gone.
            _exit(1)


def _is_in_rule(frame: FrameType) -> bool:
    return not tracebacks.is_drivers(frame) or frame.f_code is printing.Printable.write.__code__


def _die_with_parent() -> None:
    """Closed pipes end the child too, but not while it is stuck in code written in C."""
    if sys.platform == "linux":
        try:
            from _ctypes import call_function, dlopen, dlsym  # `ctypes` is slow to import.

            call_function(dlsym(dlopen(None), "prctl"), (_PR_SET_PDEATHSIG, signal.SIGKILL))  # type: ignore[arg-type]
        except (ImportError, OSError):
            return
        # This leaves the terminal's process group, so only the signal above stands in for Ctrl-C.
        subprocesses.watch()


def serve(
    driver: tuple[str, str], path: str, text: str, settings: dict[str, object], hang_limit: float
) -> NoReturn:
    """`driver` is the module and the name of a `Driver` class."""
    _die_with_parent()
    gc.set_threshold(100_000)  # A batch makes many tuples and no cycles.
    kind = getattr(__import__(driver[0], fromlist=driver[1:]), driver[1])
    server = _Server(kind(RuleFile(path, text), settings), hang_limit)
    server.isolate()
    server.run()
    _exit(0)  # Freeing millions of states one by one would take seconds.
