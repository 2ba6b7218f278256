"""Times wayfare beside its peers, checks that the costs agree, and prints Markdown tables."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

import builds
from ground import CELL_SIZE
from race import Bench, Rows
from sections import answers, boards, chunks, cliffs, land, puzzles, queries, speed_ups

SECTIONS: dict[str, Callable[[Bench], Rows]] = {
    "land": land.land,
    "threads": land.threads,
    "large-road": land.large_road,
    "workloads": boards.workloads,
    "by-hand": boards.by_hand,
    "released": boards.released,
    "cliffs": cliffs.cliffs,
    "answers": answers.answers,
    "puzzles": puzzles.puzzles,
    "scaling": boards.scaling,
    "awkward": boards.awkward,
    "batch": queries.batch,
    "chunks": chunks.chunks,
    "latency": queries.latency,
    "small-calls": queries.small_calls,
    "rule-file": cliffs.rule_file,
    "speed-ups": speed_ups.speed_ups,
}
NEED_PACKAGE = {"workloads", "cliffs", "small-calls", "chunks"}
NEED_RELEASED = {"land", "released"}


def plot(ratios: dict[str, float], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 0.3 * len(ratios) + 0.8), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(list(ratios), list(ratios.values()), color="#0072b2"), fmt=" %.0fx")
    axes.invert_yaxis()
    axes.set_xlabel("the peer's time, as a multiple of wayfare's")
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "wayfare"}):
        figure.savefig(path, metadata={"Date": None})


def existing(name: str) -> Path:
    if not Path(name).exists():
        raise argparse.ArgumentTypeError(f"{name} does not exist")
    return Path(name).resolve()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    add = parser.add_argument
    add("--only", choices=SECTIONS, action="append", help="run just this section; repeatable")
    add("--rounds", type=int, default=3, help="the turns that each contestant takes (default 3)")
    add("--moving-ai", type=existing, help="a folder of NAME.map and NAME.map.scen")
    add("--dem", type=existing, help="a raster of real heights in metres, for the steep ground")
    add("--dem-cell-size", type=float, default=CELL_SIZE, help="its cells, in metres (default 30)")
    add("--released", type=existing, help="the released command, with wayfare-bench beside it")
    add("--plot", type=Path, help="draw the workloads' ratios in this SVG file")
    add("--build-only", action="store_true", help="build what the sections need, and time nothing")
    add("--no-build", action="store_true", help="time what was built before")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    names = options.only or list(SECTIONS)
    if not options.no_build:
        builds.build(builds.ROOT)
        if NEED_RELEASED.intersection(names) and not options.released:
            builds.build_released()
        if NEED_PACKAGE.intersection(names):
            builds.install_package()
    if options.build_only:
        return

    released = options.released or builds.command_in(builds.RELEASED_SOURCE)
    bench = Bench(released, options.rounds, options.moving_ai, options.dem, options.dem_cell_size)
    for name in names:
        began = time.monotonic()
        print(f"\n## {name}\n")
        for index, row in enumerate(SECTIONS[name](bench)):
            print("|", " | ".join(row), "|", flush=True)
            if index == 0:
                print("|" + "---|" * len(row))
        print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    if options.plot and boards.ratios:
        plot(boards.ratios, options.plot)


if __name__ == "__main__":
    main()
