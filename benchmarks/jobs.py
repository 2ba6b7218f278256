"""What contestants are timed on: a board, a model and a question."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

WALL = 99

Board = NDArray[Any]
Pair = tuple[tuple[int, int], tuple[int, int]]
Question = Literal["route", "via", "corridor", "field", "nearest", "towards", "reach"]

ROAD = "moves=16 charge=mean max-grade=0.12 climb=10"
# Each word is a flag of the command. A rule that ends in .py is a file in rules/.
MODELS = {
    "plain": "",
    "raster": "moves=8 charge=mean corners=cut",
    "octile": "moves=8",
    "knight": "moves=knight",
    "chessboard": "rule=chessboard set=blank=0",
    "state-game": "rule=state-game",
    "no-revisits": "rule=state-game revisits=none",
    "run-3": "rule=turns set=max_angle=90 set=max_run=3",
    "run-10": "rule=turns set=max_angle=90 set=min_run=4 set=max_run=10",
    "walk": "moves=8 charge=mean corners=cut terrain=r.walk",
    "knights": "moves=16 charge=mean corners=cut cell-size=1",
    "road": f"{ROAD} rule=turns set=max_angle=45",
    "road-runs": f"{ROAD} rule=turns set=max_angle=45 set=min_run=3 set=turn=60",
    "curves": f"{ROAD} rule=curves set=radius=100",
    "rolling": "rule=rolling.py",
    "portals": "charge=steps link=letters",
    "volume": "moves=26 charge=cells",
}


@dataclass
class Job:
    """Jobs of one name must get the same answer.

    The question says what the queries are:

    - `route`: a start and a goal each. By default there is one, from corner to corner.
    - `via`: the legs of one route. `corridor`: its two ends.
    - `field` and `nearest` run from all their starts, and `towards` to all their goals.
    - `reach`: a unit, and a door that is shut while the paths within its `max-cost` are found.
    """

    name: str
    # One of MODELS. The peers and the released build know a job by this alone.
    kind: str
    board: Board
    queries: list[Pair] = field(default_factory=list)
    heights: Board | None = None
    question: Question = "route"
    # Added to the model's. Of two words with one name the later counts, unless the flag repeats.
    more_words: str = ""
    # How long a contestant goes on repeating the job, in each round.
    seconds: float = 0.3

    def __post_init__(self) -> None:
        rows, cols = self.board.shape
        self.queries = self.queries or [((0, 0), (rows - 1, cols - 1))]

    @property
    def words(self) -> str:
        return f"{MODELS[self.kind]} {self.more_words}"

    def write(self, folder: Path) -> Path:
        path = folder / "job.json"
        self.board.tofile(path.with_suffix(".raw"))
        if self.heights is not None:
            self.heights.tofile(path.with_suffix(".heights"))
        facts = {
            it: getattr(self, it) for it in ("kind", "words", "question", "queries", "seconds")
        }
        path.write_text(
            json.dumps(facts | {"shape": self.board.shape, "dtype": self.board.dtype.name})
        )
        return path

    @classmethod
    def read(cls, path: Path) -> "Job":
        """As much as the contestants in Python need."""
        facts = json.loads(path.read_text())
        board = np.fromfile(path.with_suffix(".raw"), facts["dtype"]).reshape(facts["shape"])
        queries = [((a, b), (c, d)) for (a, b), (c, d) in facts["queries"]]
        job = cls(path.stem, facts["kind"], board, queries, seconds=facts["seconds"])
        job.more_words = facts["words"].removeprefix(MODELS[job.kind])
        if (heights := path.with_suffix(".heights")).exists():
            job.heights = np.fromfile(heights, np.float32).reshape(board.shape)
        return job
