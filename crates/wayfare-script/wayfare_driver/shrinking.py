"""Shrinks a generated input by making it again from fewer and lower draws, as Hypothesis does.

Lowering the draw for a board's width would shear the board. So the draws that then go unused are
counted, and that many are cut out in each pattern that a row or a column could have.
"""

from __future__ import annotations

from collections import Counter
from math import isqrt
from random import Random

from wayfare_driver.draws import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator, Sequence

    from wayfare_driver.draws import Draw, Site

    Script = Sequence[tuple[Site, int | None]]
    Pass = Generator[str, bool, bool]
    """Yields inputs, hears whether each still fails, and returns whether any did."""

_TRIES_PER_SIZE = 3
_FEW = 12
"""A site with more draws than this fills a board or a list, and does not set its length."""
_MOST_CUTS = 200
_GAMBLES = 3000
"""The most random neighbours to make in a row."""
_TESTS_PER_DRAW, _MOST_TESTS = 8, 250
"""How many of those to have tested. An input that is already small has little to gain."""


class Sample:
    """An input, and how it was made."""

    def __init__(self, size: int, draws: list[Draw], text: str) -> None:
        self.size, self.draws, self.text = size, draws, text
        self.bulk = len(text), len(draws)
        self.order = self.bulk, size, sum(value for _, value in draws)
        self.counts = Counter(site for site, _ in draws)


class Shrinker:
    def __init__(
        self, generate: Callable[[Random, int], str], size: int, seed: str, text: str
    ) -> None:
        self._generate, self._chance = generate, Random(seed)
        self._offered: set[int] = set()
        generate(recorder := Recorder(seed), size)
        self._best = Sample(size, recorder.draws, text)

    def proposals(self) -> Generator[str, bool, None]:
        """Yields inputs to test, and is sent whether each fails. Each that does is the smallest."""
        yield from self._start_small()
        while (
            (yield from self._cut()) or (yield from self._gamble()) or (yield from self._simplify())
        ):
            pass

    def _start_small(self) -> Pass:
        """Most mistakes also show on some small input, which saves a long way down."""
        size = 1
        while size < self._best.size:
            for _ in range(_TRIES_PER_SIZE):
                if (yield from self._offer(self._make(size, []))):
                    return True
            size += 1 + size // 4
        return False

    def _cut(self) -> Pass:
        for size, script in self._cuts():
            if (yield from self._offer(self._make(size, script))):
                return True
        return False

    def _gamble(self) -> Pass:
        """Where no cut works alone, one may if some of what is left changes too."""
        cuts = self._cuts()
        limit = len(self._offered) + min(_TESTS_PER_DRAW * len(self._best.draws), _MOST_TESTS)
        for _ in range(_GAMBLES if cuts else 0):
            size, script = self._chance.choice(cuts)
            sample = self._make(size, self._shaken(script))
            is_shorter = sample is not None and sample.bulk < self._best.bulk
            if (yield from self._offer(sample if is_shorter else None)):
                return True
            if len(self._offered) >= limit:
                break
        return False

    def _shaken(self, script: Script) -> Script:
        """Leaves some draws to chance, or else lowers a few, as a cut does a cell's position."""
        chance, counts = self._chance, self._best.counts
        if share := chance.choice([0, 0, 0.1, 0.2, 0.4, 1]):
            return [(site, None if chance.random() < share else it) for site, it in script]
        return [
            (site, max(0, it - chance.choice([0, 0, 0, 1, 1, 2])))
            if it and counts[site] <= _FEW
            else (site, it)
            for site, it in script
        ]

    def _simplify(self) -> Pass:
        """Sets ever shorter runs of draws to 0, and then finds how low each draw can go."""
        before = self._best
        width = len(before.draws)
        while width:
            for first in range(0, len(self._best.draws), width):
                yield from self._lower(range(first, first + width), 0)
            width //= 2
        for index in range(len(self._best.draws)):
            low = 1
            while index < len(self._best.draws) and low < (high := self._best.draws[index][1]):
                middle = (low + high) // 2
                if not (yield from self._lower(range(index, index + 1), middle)):
                    low = middle + 1
        return self._best.text != before.text

    def _lower(self, places: range, value: int) -> Pass:
        script = _lowered(self._best.draws, places, value)
        is_new = script != self._best.draws
        return is_new and (yield from self._offer(self._make(self._best.size, script)))

    def _cuts(self) -> list[tuple[int, Script]]:
        """Sizes and scripts that need fewer draws than the best does, the boldest first."""
        best = self._best
        bold: list[tuple[int, Script]] = [(best.size // 2, best.draws)] if best.size > 1 else []
        fine: list[tuple[int, Script]] = []
        for size, script, shorter in self._shorter():
            bold.append((size, script))
            patterns = list(_patterns(best, shorter))
            for units, dropped in self._chance.sample(patterns, min(len(patterns), _MOST_CUTS)):
                fine.append((size, [it for it, unit in zip(script, units) if not dropped(unit)]))
        self._chance.shuffle(fine)
        return bold + fine

    def _shorter(self) -> Iterator[tuple[int, Script, Sample]]:
        """The least change to the size, and to each draw, that makes for a shorter input."""
        best = self._best
        for size in range(best.size - 1, 0, -1):
            if (sample := self._make(size, best.draws)) and sample.bulk < best.bulk:
                yield size, best.draws, sample
                break
        for index, (site, value) in enumerate(best.draws):
            if value > 0 and best.counts[site] <= _FEW:
                script = _lowered(best.draws, range(index, index + 1), value - 1)
                if (sample := self._make(best.size, script)) and sample.bulk < best.bulk:
                    yield best.size, script, sample

    def _make(self, size: int, script: Script) -> Sample | None:
        recorder = Recorder(str(self._chance.random()))
        recorder.follow(script)
        try:
            text = self._generate(recorder, size)
        except Exception:  # noqa: BLE001
            # Draws that chance would hardly give, such as 0.0, must not cost the finding.
            return None
        return Sample(size, recorder.draws, text)

    def _offer(self, sample: Sample | None) -> Pass:
        if sample is None or sample.order >= self._best.order:
            yield self._best.text  # The tester knows this one, but gets to look at its clock.
            return False
        self._offered.add(hash(sample.text))
        if sample.text != self._best.text and not (yield sample.text):
            return False
        self._best = sample
        return True


def _lowered(draws: list[Draw], places: range, most: int) -> list[Draw]:
    part = [(site, min(value, most)) for site, value in draws[places.start : places.stop]]
    return draws[: places.start] + part + draws[places.stop :]


def _patterns(longer: Sample, shorter: Sample) -> Iterator[tuple[list[int], Callable[[int], bool]]]:
    """Ways to leave out the draws that `shorter` has no use for: units, and a test on them."""
    loops: dict[tuple[int, int], set[Site]] = {}
    for site, count in longer.counts.items():
        if 0 < shorter.counts[site] < count:
            loops.setdefault((count, count - shorter.counts[site]), set()).add(site)
    for (count, spare), sites in loops.items():
        units = _units(longer.draws, sites)
        for width, row, col in _lines(count, spare):
            yield units, _crossing(width, row, col)


def _units(draws: list[Draw], sites: set[Site]) -> list[int]:
    """For each draw, the turn of the loop over `sites` that it belongs to, or else -1."""
    turns = dict.fromkeys(sites, -1)
    last = max(index for index, (site, _) in enumerate(draws) if site in sites)
    units, unit = [], -1
    for site, _ in draws[: last + 1]:
        if site in sites:
            unit = turns[site] = turns[site] + 1
        units.append(unit)
    return units + [-1] * (len(draws) - len(units))


def _lines(count: int, spare: int) -> Iterator[tuple[int, int | None, int | None]]:
    """Each width for `count` cells, with a row, a column or both that hold `spare` of them."""
    if count % spare == 0:
        for line in range(count // spare):
            yield spare, line, None
            yield count // spare, None, line
    for side in range(2, isqrt(count) + 1):
        if count % side == 0 and side + count // side - 1 == spare:
            for width in {side, count // side}:
                yield from ((width, *divmod(cell, width)) for cell in range(count))


def _crossing(width: int, row: int | None, col: int | None) -> Callable[[int], bool]:
    return lambda unit: unit >= 0 and (unit // width == row or unit % width == col)
