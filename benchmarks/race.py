"""Has contestants take turns, each in a process of its own, and checks that they agree."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from builds import ROOT, command_in
from contestants import CONTESTANTS
from jobs import Board, Job
from programs import HERE, Result, run_command, run_grass, run_harness

# A contestant takes no more turns once it has run for so long. A single run of a few seconds is not
# enough: on a virtual machine, the first to touch some memory may take twice as long.
ENOUGH_MS = 25_000

# A job and a contestant: the name of a program, and then words for it.
Entry = tuple[Job, str]
# A table, with its header first.
Rows = Iterator[list[str]]


@dataclass
class Bench:
    """The options of a run."""

    released: Path
    rounds: int
    moving_ai: Path | None
    dem: Path | None
    dem_cell_size: float

    def race(self, job: Job, *contestants: str, longer: int = 1) -> list[Result]:
        return self.race_entries([(job, name) for name in contestants], longer=longer)

    def race_entries(
        self, entries: Sequence[Entry], witnesses: Sequence[Entry] = (), longer: int = 1
    ) -> list[Result]:
        """The best run of each entry. Witnesses only give their answers, which must be the same.

        Entries take turns, so that a slow spell of the machine does not fall on one alone.
        """
        answers: dict[str, Board] = {}

        def checked(job: Job, name: str) -> Result:
            result = self.run(job, name)
            check(f"{job.name}: {name}", result.costs, answers.setdefault(job.name, result.costs))
            return result

        runs = [[checked(*entry)] for entry in entries]
        for job, name in witnesses:
            checked(replace(job, seconds=0), name)
        for _ in range(self.rounds * longer - 1):
            for entry, results in zip(entries, runs, strict=True):
                if sum(result.ms for result in results) < ENOUGH_MS:
                    results.append(checked(*entry))
        return [min(results, key=lambda it: it.ms) for results in runs]

    def run(self, job: Job, name: str) -> Result:
        program, _, words = name.partition(" ")
        ours = command_in(ROOT)
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            match program:
                case "command":
                    return run_command(ours, job, words, folder)
                case "released-command":
                    return run_command(self.released, job, words, folder)
                case "grass":
                    return run_grass(job, words, folder)
                case "released":
                    harness, name = [f"{self.released}-bench"], f"wayfare {words}".strip()
                case _ if name in CONTESTANTS:
                    harness = [sys.executable, str(HERE / "contestants.py")]
                case _:
                    harness = [f"{ours}-bench"]
            return run_harness(harness, job, name, folder)


def check(who: str, costs: Board, expected: Board) -> None:
    """Exits if any cost differs, in either direction."""
    if costs.shape != expected.shape:
        sys.exit(f"{who} gives {costs.size} costs, but the first gave {expected.size}")
    for at in np.flatnonzero(~np.isclose(costs, expected, rtol=1e-9, atol=0))[:1]:
        sys.exit(f"{who} gives {costs[at]} as cost {at}, but the first gave {expected[at]}")


def at_least(ratio: float, floor: float) -> list[str]:
    return [f"{ratio:.2f}", f"≥ {floor:g}" + ("" if ratio >= floor else ", **missed**")]


def at_most(ratio: float, limit: float) -> list[str]:
    return [f"{ratio:.2f}", f"≤ {limit:g}" + ("" if ratio <= limit else ", **missed**")]


def tenths(*figures: float) -> list[str]:
    return [f"{figure:.1f}" for figure in figures]
