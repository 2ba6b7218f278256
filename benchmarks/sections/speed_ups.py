"""What each speed-up gains, on a job that it is meant for."""

from dataclasses import replace

import ground
import numpy as np
from inputs import awkward_boards, digits, generated_game_maps, short_queries, workload
from jobs import WALL, Job
from race import Bench, Rows, tenths

from sections.answers import nearest_sites
from sections.cliffs import hike


def switches() -> list[tuple[str, Job]]:
    """The word that leaves out each speed-up, and its job."""
    hall = np.where(digits(2048, 20) == 20, WALL, 1).astype(np.uint8)
    hall[:2, :2] = hall[-2:, -2:] = 1
    even = Job("nearly even", "knight", 8 + digits(1024, 2), [((512, 256), (512, 768))])
    town = generated_game_maps()[1]
    ends = short_queries(len(town.board), 20_000).queries
    near = [(start, goal) for start, goal in ends if town.board[start] == town.board[goal] != WALL]
    long_runs = "rule=turns set=turn=1 set=max_run=30 charge=mean engine=buckets"
    land = ground.gentle()
    return [
        ("engine=buckets", workload("plain")),
        ("engine=buckets", land.job("walk")),
        ("without=rounding", workload("raster")),
        ("engine=buckets", replace(town, queries=town.queries[:100])),
        ("without=direct", replace(town, name="town, near goals", queries=near)),
        ("without=nearby", replace(short_queries(1024, moves=4), name="4 steps")),
        ("engine=tiles", Job("open hall", "plain", hall)),
        ("without=merge", Job("free turns", "plain", digits(1024), more_words="rule=turns")),
        ("without=contract", Job("run-10", "run-10", digits(512))),
        ("without=dominance", Job("long runs", "plain", digits(256), more_words=long_runs)),
        ("without=fold", Job("knight", "knight", digits(1024), more_words="engine=buckets")),
        ("without=bound", replace(even, more_words="engine=buckets")),
        ("without=bound", land.job("road")),
        ("without=catchments", replace(nearest_sites(workload("plain")), name="30 sites")),
        ("without=replay", awkward_boards()[1]),
        ("without=trace", hike(300, "rule=hiking.py")),
    ]


def speed_ups(bench: Bench) -> Rows:
    yield ["job", "switch", "ms", "times slower with the switch"]
    for word, job in switches():
        program = "command" if ".py" in job.words else "wayfare"
        ours, without = bench.race(job, program, f"{program} {word}")
        yield [job.name, f"`{word}`", *tenths(ours.ms, without.ms / ours.ms)]
