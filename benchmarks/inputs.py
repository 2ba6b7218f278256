"""The benchmark's boards and queries, all made from one seed."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from jobs import WALL, Board, Job, Pair
from numpy.typing import NDArray

SEED = 1


def digits(side: int, highest: int = 9) -> Board:
    return np.random.default_rng(SEED).integers(1, highest + 1, (side, side), dtype=np.uint8)


def raster(side: int) -> Board:
    return np.random.default_rng(SEED).uniform(1, 10, (side, side)).astype(np.float32)


def with_walls(board: Board, share: float) -> Board:
    """Walls at random, but for the corners where routes start and end."""
    walls = np.random.default_rng(SEED + 1).random(board.shape) < share
    walls[:3, :3] = walls[-3:, -3:] = False
    return np.where(walls, WALL, board).astype(np.uint8)


def chessboard(side: int) -> Board:
    """0 is blank, and 60% of the cells have colour 1 or 2."""
    board = np.random.default_rng(SEED).choice(3, (side, side), p=[0.4, 0.3, 0.3])
    board[0, :3] = board[-1, -3:] = 1
    return board.astype(np.uint8)


WORKLOADS: dict[str, Callable[[], Board]] = {
    "plain": lambda: digits(2048),
    "raster": lambda: raster(2048),
    "chessboard": lambda: chessboard(2000),
    "state-game": lambda: digits(1024, 10),
    "run-3": lambda: digits(1024),
    "run-10": lambda: digits(1024),
}


def workload(name: str) -> Job:
    return Job(name, name, WORKLOADS[name]())


def maze_walls(rooms: int) -> NDArray[np.bool_]:
    """A depth-first maze of `rooms` x `rooms`, with its walls between them."""
    rng = np.random.default_rng(SEED)
    walls = np.ones((2 * rooms - 1, 2 * rooms - 1), bool)
    walls[0, 0] = False
    trail = [(0, 0)]
    while trail:
        row, col = trail[-1]
        around = [(row - 2, col), (row, col + 2), (row + 2, col), (row, col - 2)]
        unseen = [at for at in around if min(at) >= 0 and max(at) < len(walls) and walls[at]]
        if not unseen:
            trail.pop()
            continue
        at = unseen[rng.integers(len(unseen))]
        walls[at] = walls[(row + at[0]) // 2, (col + at[1]) // 2] = False
        trail.append(at)
    return walls


def awkward_boards(side: int = 1025) -> list[Job]:
    """Boards on which tiles do badly."""
    maze, serpentine, spiral, free = (digits(side) for _ in range(4))
    maze[maze_walls(side // 2 + 1)] = WALL
    serpentine[1::4, :-1] = serpentine[3::4, 1:] = WALL
    for ring in range(1, side // 2, 2):
        far = side - 1 - ring
        spiral[ring, ring - 1 : far + 1] = spiral[ring : far + 1, far] = WALL
        spiral[far, ring : far + 1] = spiral[ring + 2 : far + 1, ring] = WALL
    free[np.random.default_rng(SEED + 1).random(free.shape) < 0.6] = 0
    return [
        Job("maze", "plain", maze),
        Job("serpentine", "plain", serpentine),
        Job("spiral", "plain", spiral, [((0, 0), (side // 2, side // 2))]),
        Job("zero-cost", "plain", free),
    ]


def small_board(rule: str) -> Board:
    """10 x 10 cells of the kind that a built-in rule is meant for."""
    if rule == "chessboard":
        return chessboard(10)
    if rule in ("ice", "break-walls"):
        return np.where((digits(10) == 3) & ~np.eye(10, dtype=bool), np.nan, 1.0)
    return digits(10)


def short_queries(side: int = 4096, count: int = 1000, moves: int = 20) -> Job:
    """Goals so many moves from their starts."""
    rng = np.random.default_rng(SEED)
    starts = rng.integers(0, side - moves, (count, 2)).tolist()
    downs = rng.integers(0, moves + 1, count).tolist()
    pairs = [
        ((r, c), (r + down, c + moves - down)) for (r, c), down in zip(starts, downs, strict=True)
    ]
    return Job("short", "plain", digits(side), pairs)


def game_map(name: str, walls: NDArray[np.bool_], queries: list[Pair]) -> Job:
    return Job(name, "octile", np.where(walls, WALL, 1).astype(np.uint8), queries)


def generated_game_maps(count: int = 2000) -> list[Job]:
    """A maze of wide corridors and a town of blocks, for when no Moving AI maps are given."""
    rng = np.random.default_rng(SEED)
    widths = [8, 1] * 56 + [8]
    maze = maze_walls(57).repeat(widths, 0).repeat(widths, 1)
    town = np.zeros((512, 512), bool)
    for row, col, height, width in rng.integers(4, [512, 512, 40, 40], (200, 4)):
        town[row : row + height, col : col + width] = True

    def job(name: str, walls: NDArray[np.bool_]) -> Job:
        ends = rng.choice(np.argwhere(~walls), (count, 2)).tolist()
        return game_map(name, walls, [((a, b), (c, d)) for (a, b), (c, d) in ends])

    return [job("wide-maze", maze), job("town", town)]


def moving_ai_maps(folder: Path) -> list[Job]:
    """Each NAME.map that has a NAME.map.scen, with its queries."""
    jobs = []
    for scenario in sorted(folder.glob("*.map.scen")):
        lines = scenario.with_suffix("").read_text().splitlines()[4:]
        walls = np.array([[cell not in ".GS" for cell in line] for line in lines if line])
        rows = [line.split()[-5:-1] for line in scenario.read_text().splitlines()[1:] if line]
        queries = [((int(y), int(x)), (int(v), int(u))) for x, y, u, v in rows]
        name = scenario.name.removesuffix(".map.scen")
        jobs.append(game_map(name, walls, queries))
    return jobs
