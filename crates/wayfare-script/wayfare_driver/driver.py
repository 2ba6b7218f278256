"""Answers requests about one rule. It knows nothing of how they travel.

A request is a pickle of `(operation, *arguments)`, with a column of values for each fact that a
function reads. A reply is an array of doubles, the first of which is their count, followed by the
bytes of its texts. Each answer in it begins with a count, or else with _FAULT and a text.
"""

from __future__ import annotations

from _pickle import loads
from itertools import repeat, starmap
from struct import pack
from types import GeneratorType

from wayfare_driver import rule, tracebacks
from wayfare_driver.display import describe, show
from wayfare_driver.near import Near, NotSent, guarded
from wayfare_driver.numbering import Numbering
from wayfare_driver.terrain import Terrain, is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from wayfare_driver.near import Missed

    Columns = dict[str, Iterable[Any]]

_FAULT = -1


class Driver:
    """Serves a `RuleFile`, a step function, or any object with a rule's names."""

    subject = "the rule"
    """What a message says has failed."""

    def __init__(self, source: object, settings: dict[str, object]) -> None:
        self.source = source
        self.errors: list[BaseException] = []
        """The exception behind each fault of the latest reply."""
        self.arguments: tuple[object, ...] = ()
        """Those of the call in progress."""
        self._numbers: list[float] = []
        self._texts: list[bytes] = []
        self._begin(settings)

    def _begin(self, settings: dict[str, object]) -> None:
        """Makes ready to load a rule."""
        self.states = Numbering("state")
        self._function: rule.Function | None = None
        self._functions = {"describe": rule.Function("describe", describe)}
        self._groups = Numbering("group")
        self._settings = settings
        self._constants: dict[str, object] = {**settings, "terrain": Terrain(0.0, 1.0)}
        self._layers: tuple[str, ...] = ()
        self._missed: Missed = set()

    def answer(self, request: bytes) -> bytes:
        """The reply to a request. KeyboardInterrupt passes through, and does no harm."""
        self.errors, self._numbers, self._texts = [], [0, 0], []
        operation, *arguments = loads(request)
        getattr(self, f"_on_{operation}")(*arguments)
        self._numbers[:2] = len(self._numbers), self.states.bytes + self._groups.bytes
        return b"".join([pack(f"{len(self._numbers)}d", *self._numbers), *self._texts])

    def where(self) -> str:
        """The call in progress, as words that can follow "failed"."""
        if self._function is None:
            name = self.source.path if isinstance(self.source, rule.RuleFile) else "it"
            return f"while loading {name}"
        given = zip(self._function.defaults.items(), self.arguments)
        facts = (
            f"{name}={show(value)}"
            for (name, default), value in given
            if default is rule.REQUIRED and name not in self._constants
        )
        return f"in {self._function.name}({', '.join(facts)})"

    def _find_rule(self) -> object:
        return self.source.run() if isinstance(self.source, rule.RuleFile) else self.source

    def _on_load(self, layers: tuple[str, ...]) -> None:
        self._layers = layers
        try:
            found = self._find_rule()
            functions = rule.functions(found)
            moves, through_walls = rule.moves(found), rule.through_walls(found)
        except (Exception, SystemExit) as error:  # noqa: BLE001
            self._write_fault(error)
            return
        self._numbers.append(len(functions))
        for function in functions.values():
            self._declare(function)
        self._declare_link(found)
        self._write_texts(self._settings)
        self._write_texts([moves] if isinstance(moves, str) else [])
        for name in ("CORNERS", "CHARGE"):
            choice = getattr(found, name, None)
            self._write_texts([] if choice is None else [choice])
        self._numbers += (through_walls, isinstance(moves, list))
        if isinstance(moves, list):
            self._numbers += (any(len(move) == 3 for move in moves), len(moves))
            self._write_offsets(moves)

    def _declare(self, function: rule.Function) -> None:
        self._functions[function.name] = function
        self._write_texts([function.name])
        self._write_texts([function.title])
        self._write_texts(function.defaults)
        self._write_texts(function.settings())
        reads_only_walls = False
        if function.defaults.get("near") is rule.REQUIRED:
            from wayfare_driver.none_tests import is_only_tested

            reads_only_walls = is_only_tested(function.given, "near")
        self._numbers.append(reads_only_walls)

    def _declare_link(self, found: object) -> None:
        """A fault here does not stop the loading, since `link` may be a mere helper or constant."""
        try:
            link = getattr(found, "link", None)
            functions = [] if link is None else [rule.Function("link", link)]
        except Exception as error:  # noqa: BLE001
            self._numbers.append(1)
            self._write_fault(error)
            return
        self._numbers.append(len(functions))
        for function in functions:
            self._declare(function)

    def _on_define(self, name: str, value: object) -> None:
        self._constants[name] = value

    def _on_batch(
        self, operation: str, name: str, count: int, ranked: int, columns: Columns, *near: Any
    ) -> None:
        """The reply is the offsets that `near` missed or, after none, the answers.

        With those go the ranks of the states from number `ranked` on, which saves a request.
        """
        self._missed.clear()
        columns["state"] = map(self.states.items.__getitem__, columns["state"])
        if near:
            limit, questions = near
            columns["near"] = (Near(self._missed, limit, *it) for it in questions)
        self._numbers.append(0)
        (self._trace if operation == "trace" else self._ask)(name, count, columns)
        if self._missed:
            self.errors, self._numbers, self._texts = [], [0, 0, len(self._missed)], []
            self._write_offsets(offset for pair in self._missed for offset in pair)
        else:
            unranked = self.states.items[ranked:] if "rank" in self._functions else []
            self._ask("rank", len(unranked), {"state": unranked})

    def _trace(self, name: str, count: int, columns: Columns) -> None:
        """A fact to trace has its kind in place of a column.

        The reply is why the function cannot be traced, or else the nodes and a trace of each call.
        """
        from wayfare_driver.tracing import tracer

        for fact, kind in columns.items():
            if isinstance(kind, str):
                columns[fact] = repeat(tracer.Varying(fact, kind), count)
        function = self._function = self._functions[name]
        batch, traces = tracer.Tracer(function.call, self.states.number), []
        calls = self._calls(function, count, columns)
        try:
            for self.arguments in calls:
                try:
                    traces += batch.trace(self.arguments)
                except NotSent:
                    pass
        except tracer.REFUSALS as refusal:
            self._write_texts([tracer.explain(refusal, function.title)])
        else:
            self._write_texts([])
            self._numbers.append(len(batch.graph.nodes))
            for operation, operands in batch.graph.nodes:
                self._write_texts([operation])
                self._numbers += (len(operands), *operands)
            self._numbers += traces

    def _ask(self, name: str, count: int, columns: Columns) -> None:
        self._numbers.append(count)
        if count == 0:
            return
        function = self._function = self._functions[name]
        for layer in columns.keys() & self._layers if name == "step" else ():
            from wayfare_driver.layer import Layer

            columns[layer] = starmap(Layer, columns[layer])
        call = guarded(function.call, self._missed) if "near" in columns else function.call
        write: Callable[[Any], None] = getattr(self, "_write_" + name)
        calls = self._calls(function, count, columns)
        for self.arguments in calls:
            try:
                write(call(*self.arguments))
            except (Exception, SystemExit) as error:  # noqa: BLE001
                self._write_fault(error)
            except NotSent:
                pass

    def _calls(
        self, function: rule.Function, count: int, columns: Columns
    ) -> Iterable[tuple[object, ...]]:
        ordered = [
            columns.get(parameter) or repeat(self._constants.get(parameter, default), count)
            for parameter, default in function.defaults.items()
        ]
        return zip(*ordered) if ordered else repeat((), count)

    def _write_start(self, result: object) -> None:
        states = result if isinstance(result, list) else [result]
        self._numbers += (len(states), *map(self.states.number, states))

    def _write_step(self, result: object) -> None:
        if result is None:
            self._numbers.append(0)
        elif type(result) is tuple or not isinstance(result, (list, GeneratorType)):
            self._numbers += self._outcome(result, result)
        else:
            parts = [part for pair in result for part in self._outcome(pair, result)[1:]]
            self._numbers += (len(parts) // 3, *parts)

    _write_link = _write_step

    def _outcome(self, pair: object, result: object) -> tuple[int, int, float, float]:
        """The answer for a step that has just this outcome: 1, the state, the toll, the rate."""
        if not isinstance(pair, tuple) or len(pair) != 2:
            expected = "None, a (state, price) pair, or a list of such pairs"
            name = self._function and self._function.name
            raise TypeError(f"{name} returned {show(result)}; expected {expected}")
        state, price = pair
        if type(price) is Terrain:
            return 1, self.states.number(state), price.toll, price.rate
        if type(price) is int or is_number(price):
            return 1, self.states.number(state), float(price), 0.0
        raise TypeError(f"the price in {show(pair)} is {show(price)}; expected a number")

    def _write_accept(self, result: object) -> None:
        self._numbers.append(bool(result))

    def _write_rank(self, result: object) -> None:
        if result is None:
            self._numbers.append(0)
        elif isinstance(result, tuple) and len(result) == 2 and is_number(result[1]):
            self._numbers += (1, self._groups.number(result[0]), float(result[1]))
        else:
            raise TypeError(f"rank returned {show(result)}; expected a (group, number) pair")

    def _write_describe(self, result: str) -> None:
        self._write_texts([result])

    def _write_fault(self, error: BaseException) -> None:
        text = f"{self.subject} failed {self.where()}\n{tracebacks.of_error(error, self.source)}"
        self.errors.append(error)
        self._numbers.append(_FAULT)
        self._write_texts([text])

    def _write_offsets(self, offsets: Iterable[tuple[int, ...]]) -> None:
        """Each has three numbers, with 0 for the floors of a flat one."""
        self._numbers += (part for offset in offsets for part in (0, *offset)[-3:])

    def _write_texts(self, texts: Iterable[object]) -> None:
        encoded = [str(text).encode(errors="backslashreplace") for text in texts]
        self._numbers += (len(encoded), *map(len, encoded))
        self._texts += encoded
