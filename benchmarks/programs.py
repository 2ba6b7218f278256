"""Runs one contestant once: a library in its harness, the wayfare command, or GRASS."""

import json
import math
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from jobs import WALL, Board, Job

HERE = Path(__file__).resolve().parent
STOPWATCH = [sys.executable, "-S", str(HERE / "stopwatch.py")]
# `python3` may be a version manager's shim, which takes several times as long to start as Python.
ENVIRONMENT = os.environ | {"WAYFARE_PYTHON": sys.executable}


@dataclass
class Result:
    # Infinite for no route.
    costs: Board
    ms: float
    bytes: int
    # Two parts of `ms`, where the contestant tells them.
    compile_ms: float = math.nan
    search_ms: float = math.nan


def output(command: list[str], folder: Path) -> str:
    done = subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"{shlex.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def run_harness(harness: list[str], job: Job, name: str, folder: Path) -> Result:
    answer = json.loads(output([*harness, str(job.write(folder)), name], folder))
    costs = np.array([np.inf if cost is None else cost for cost in answer["costs"]])
    return Result(costs, answer["ms"], answer["bytes"])


def run_command(binary: Path, job: Job, words: str, folder: Path) -> Result:
    """A field is timed as a whole process, and a route by its compiling and its search."""
    question = "route" if job.question == "route" else "field"
    np.save(folder / "board.npy", job.board)
    words = " ".join([job.words, words, *(f"from={row},{col}" for (row, col), _ in job.queries)])
    if job.heights is not None:
        np.save(folder / "heights.npy", job.heights)
        words += " elevation=heights.npy"
    if job.board.dtype == np.uint8:
        words += f" blocked={WALL}"
    if job.question == "nearest":
        words += " nearest=nearest.npy"
    row, col = job.queries[0][1]
    words += " json output=field.npy" if question == "field" else f" json to={row},{col}"

    flags: dict[str, str] = {}
    for word in words.split():
        name, _, value = word.partition("=")
        if value.endswith(".py"):
            word = f"{name}={HERE / 'rules' / value}"
        flags[word if name in ("set", "without", "from") else name] = f"--{word}"
    command = [*STOPWATCH, str(binary), question, "board.npy", *flags.values()]
    *lines, ms, peak = output(command, folder).rsplit(maxsplit=2)
    answer = json.loads(lines[0])
    parts = answer["stats"]["compile_ms"], answer["stats"]["search_ms"]
    if question == "field":
        return Result(np.load(folder / "field.npy").ravel(), float(ms), int(peak), *parts)
    return Result(np.array([answer["cost"]]), sum(parts), int(peak), *parts)


def run_grass(job: Job, tool: str, folder: Path) -> Result:
    """Times the tool's process alone, on rasters that are already in GRASS's own format."""
    [((row, col), _)] = job.queries
    rows, cols = job.board.shape
    size = float(dict(word.split("=", 1) for word in job.words.split())["cell-size"])
    job.write(folder)
    files = {"input": "job.raw"}
    if job.heights is not None:
        files = {"friction": "job.raw", "elevation": "job.heights"}
    region = f"rows={rows} cols={cols} north={rows * size} south=0 east={cols * size} west=0"
    rasters = " ".join(f"{name}={name}" for name in files)
    start = f"start_coordinates={(col + 0.5) * size},{(rows - row - 0.5) * size}"
    script = [
        *(f"r.in.bin -f input={file} output={name} {region}" for name, file in files.items()),
        f"g.region raster={next(iter(files))}",
        f"{shlex.join(STOPWATCH)} {tool} {rasters} {start} output=cost memory=2000 --quiet",
        "r.out.bin -f input=cost output=cost.raw bytes=8",
    ]
    session = ["grass", "-c", "XY", "location", "--exec", "sh", "-c", " && ".join(script)]
    ms, peak = output(session, folder).split()[-2:]
    return Result(np.fromfile(folder / "cost.raw"), float(ms), int(peak))
