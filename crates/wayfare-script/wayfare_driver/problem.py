"""Answers requests about a problem file, and in between serves the rule of one case at a time."""

from __future__ import annotations

import os
from functools import cache

from wayfare_driver import cases
from wayfare_driver.display import show
from wayfare_driver.driver import Driver
from wayfare_driver.rule import Function, RuleFile
from wayfare_driver.terrain import is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from random import Random
    from typing import Any

_PATHS = (str, os.PathLike)
_NONE, _FLAG, _NUMBER, _TEXT, _LIST, _NUMBERS, _DICT = range(7)
"""What each item of a reply opens with."""


class ProblemDriver(Driver):
    def __init__(self, source: RuleFile, settings: dict[str, object]) -> None:
        super().__init__(source, settings)
        self._file = source
        self._problem: object = None
        self._rule: object = None
        self._cases: dict[int, dict[str, Any]] = {}
        """Those of the latest input, each by a number that is never used again."""
        self._count = 0
        self._proposals: Generator[str, Any, None] | None = None
        self._call: str | None = None

    def where(self) -> str:
        return self._call or super().where()

    def _find_rule(self) -> object:
        return _run(os.fspath(self._rule)) if isinstance(self._rule, _PATHS) else self._rule

    def _on_problem(self, operation: str, *arguments: object) -> None:
        """The reply is a fault, or else one item."""
        self.subject, self.arguments = self._file.path, arguments
        try:
            self._write_item(getattr(self, f"_do_{operation}")(*arguments))
        except (Exception, SystemExit) as error:  # noqa: BLE001
            self._numbers, self._texts = [0, 0], []
            self._write_fault(error)
        self.subject, self._call = Driver.subject, None

    def _do_open(self) -> None:
        self._call = "while loading"
        self._problem = self._file.run()
        cases.function(self._problem, "read", "text")

    def _do_read(self, text: str) -> object:
        self._call = "in read(text)"
        self._cases = dict(enumerate(cases.read(self._problem, text), self._count))
        self._count += len(self._cases)
        return {number: _for_rust(case) for number, case in self._cases.items()}

    def _do_begin(self, number: int) -> None:
        case = self._cases[number]
        self._begin(dict(case.get("settings", {})))
        self._rule = case["rule"]
        if "start_state" in case:
            self.states.number(case["start_state"])

    def _do_answer(self, cost: float | None, case: int) -> str | None:
        if not hasattr(self._problem, "answer"):
            return None
        self._call = f"in answer(cost={show(cost)})"
        answer = cases.function(self._problem, "answer", "cost")
        is_numbered = "case" in list(Function("answer", answer).defaults)[1:]
        result = answer(cost, case=case) if is_numbered else answer(cost)
        if result is None:
            raise TypeError("answer returned None; expected the text or the number to print")
        return str(result).rstrip("\n")

    def _do_generate(self, size: int, seed: str) -> str:
        import random

        shared = random.getstate()
        text = self._generate(random.Random(seed), size)
        if random.getstate() != shared:
            raise TypeError("generate drew from the module random; it must draw only from rng")
        return text

    def _do_shrink(self, size: int, seed: str, text: str) -> str | None:
        from wayfare_driver.shrinking import Shrinker

        self._proposals = Shrinker(self._generate, size, seed, text).proposals()
        return self._do_propose(None)

    def _do_propose(self, has_failed: bool | None) -> str | None:
        try:
            return self._proposals.send(has_failed) if self._proposals else None
        except StopIteration:
            return None

    def _generate(self, rng: Random, size: int) -> str:
        self._call, self.arguments = f"in generate(rng, size={size})", (rng, size)
        generate: Callable[..., object] = cases.function(self._problem, "generate", "rng, size")
        text = generate(rng, size)
        if not isinstance(text, str):
            raise TypeError(f"generate returned {show(text)}; expected an input, as a string")
        return text if text.endswith("\n") else text + "\n"

    def _write_item(self, item: Any) -> None:
        if hasattr(item, "tolist"):
            item = item.tolist()
        if item is None:
            self._numbers.append(_NONE)
        elif isinstance(item, bool):
            self._numbers += (_FLAG, item)
        elif isinstance(item, _PATHS):
            self._numbers.append(_TEXT)
            self._write_texts([os.fspath(item)])
        elif is_number(item):
            self._numbers += (_NUMBER, float(item))
        elif isinstance(item, dict):
            self._numbers += (_DICT, len(item))
            for key, value in item.items():
                self._write_item(key)
                self._write_item(value)
        elif hasattr(item, "__iter__"):
            self._write_list(list(item))
        else:
            raise TypeError(f"a keyword holds {show(item)}; expected numbers, text, lists or dicts")

    def _write_list(self, items: list[Any]) -> None:
        if set(map(type, items)) <= {int, float}:
            self._numbers += (_NUMBERS, len(items), *map(float, items))
        else:
            self._numbers += (_LIST, len(items))
            for item in items:
                self._write_item(item)


def _for_rust(case: dict[str, Any]) -> dict[str, Any]:
    """A rule in Python stays here, with its settings. Its start state is the first numbered."""
    rule = case["rule"]
    if isinstance(rule, str) and not ("." in rule or "/" in rule or os.sep in rule):
        return {name: str(it) if name == "start_state" else it for name, it in case.items()}
    kept = {name: it for name, it in case.items() if name not in ("rule", "settings")}
    return {**kept, "start_state": 0} if "start_state" in case else kept


@cache
def _run(path: str) -> object:
    with open(path, encoding="utf-8-sig") as file:
        return RuleFile(path, file.read()).run(f"__rule_{_run.cache_info().misses}__")
