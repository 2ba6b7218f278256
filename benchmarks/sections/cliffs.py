"""Pairs of jobs that are nearly the same, and so should take nearly the same time."""

from dataclasses import replace

import ground
import numpy as np
from inputs import SEED, digits, raster, with_walls, workload
from jobs import WALL, Job
from race import Bench, Entry, Rows, at_most, tenths

SIDE = 600


def hike(side: int, words: str) -> Job:
    land = ground.gentle().sized(side)
    words += f" cell-size={land.cell_size}"
    return Job("hike", "raster", land.costs, heights=land.heights, more_words=words)


def cliffs(bench: Bench) -> Rows:
    def row(what: str, limit: float, this: Job, other: Job, *witnesses: Entry) -> list[str]:
        ours, base = bench.race_entries([(this, "command"), (other, "command")], witnesses)
        times = tenths(ours.ms, base.ms)
        searches = f"{ours.search_ms / base.search_ms:.2f}"
        return [what, *times, *at_most(ours.ms / base.ms, limit), searches]

    yield ["this, against that", "ms", "that ms", "ratio", "limit", "ratio of the searches alone"]
    traced, formula = hike(SIDE, "rule=hiking.py"), hike(SIDE, "terrain=tobler")
    yield row("a traced rule of `grade`, against `--terrain`", 1.5, traced, formula)
    ours, base = bench.race_entries([(traced, "python wayfare"), (formula, "python wayfare")])
    what = "the same in Python, where no interpreter starts"
    yield [what, *tenths(ours.ms, base.ms), *at_most(ours.ms / base.ms, 1.5), ""]

    plain = Job("plain", "plain", raster(SIDE), more_words="engine=buckets")
    changes = replace(plain, name="changes", more_words="rule=changes.py")
    as_formula = replace(changes, more_words="terrain=abs(weight.there-weight.here)")
    what = "`abs(there - here)` on floats, against `plain` on `buckets`"
    yield row(what, 3, changes, plain, (as_formula, "command"), (plain, "command engine=reference"))

    bends = Job("bends", "plain", digits(SIDE), more_words="rule=bends.py")
    for function, fact in (("accept", "here"), ("start", "at")):
        reading = replace(bends, more_words=f"rule=bends_{function}.py")
        yield row(f"bends with `{function}({fact})`, against without", 2, reading, bends)

    rng = np.random.default_rng(SEED)
    games = [
        Job(f"{count} values", "state-game", rng.integers(1, count + 1, (SIDE, SIDE), np.uint16))
        for count in (400, 255)
    ]
    witnesses = [(job, "command engine=reference") for job in games]
    yield row("`state-game` on 400 values, against 255", 4, games[0], games[1], *witnesses)

    floats, whole = Job("floats", "run-10", raster(SIDE)), Job("digits", "run-10", digits(SIDE))
    witnesses = [(floats, "command engine=buckets without=contract"), (whole, "pathfinding astar")]
    yield row("`run-10` on floats, against digits", 4, floats, whole, *witnesses)

    # Half the ground is nearly free, as where a road is already built.
    is_built = raster(SIDE) < 5.5
    tiny, free = (
        Job(f"weights of {it}", "run-10", np.where(is_built, np.float32(it), raster(SIDE)))
        for it in (1e-4, 0)
    )
    witnesses = [(job, "command engine=buckets without=contract") for job in (tiny, free)]
    yield row("`run-10` with weights of 0.0001, against 0", 4, tiny, free, *witnesses)

    board = with_walls(np.ones((250, 250), np.uint8), 0.3)
    many, few = (
        Job(f"{count} walls", "plain", board, more_words=f"rule=break-walls set=walls={count}")
        for count in (1_000_000, 20)
    )
    # A wall that is broken weighs 1.
    unwalled = Job(many.name, "plain", np.where(board == WALL, np.uint8(1), board))
    witnesses = [(unwalled, "by-hand"), (few, "command engine=reference")]
    yield row("`break-walls` with a million, against 20", 5, many, few, *witnesses)

    board = with_walls(np.ones((1000, 1000), np.uint8), 0.1)
    dashes = Job("dashes", "plain", board, more_words="rule=dashes.py")
    ranked = replace(dashes, more_words="rule=dashes_ranked.py")
    yield row("dashes with a `rank`, against without", 1, ranked, dashes)


def rule_file(bench: Bench) -> Rows:
    yield ["`state-game` rule", "compile ms", "search ms"]
    results = bench.race(workload("state-game"), "command", "command rule=state_game.py", longer=3)
    for name, result in zip(("built in", "as a file"), results, strict=True):
        yield [name, *tenths(result.ms - result.search_ms, result.search_ms)]
