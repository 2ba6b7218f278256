"""Land for walks and roads: heights, and the cost of crossing each cell."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from inputs import SEED
from jobs import Board, Job

SIDE = 1024
CELL_SIZE = 30.0


@dataclass
class Ground:
    name: str
    heights: Board
    costs: Board
    cell_size: float = CELL_SIZE

    def sized(self, side: int) -> "Ground":
        return replace(self, heights=mirrored(self.heights, side), costs=mirrored(self.costs, side))

    def job(self, kind: str) -> Job:
        """A field from near the middle for `walk` and `knights`, or else a route across."""
        side = len(self.costs)
        job = Job(
            f"{kind}, {self.name}, {side}²", kind, self.costs, [((5, 5), (side - 6, side - 6))]
        )
        if kind != "knights":
            job = replace(job, heights=self.heights, more_words=f"cell-size={self.cell_size}")
        if kind in ("walk", "knights"):
            middle = (side * 500 // SIDE,) * 2
            job = replace(job, question="field", queries=[(middle, job.queries[0][1])])
        return job


def fractal(exponent: float, rng: np.random.Generator) -> Board:
    """Noise of mean 0 and deviation 1, which is smoother for a larger exponent."""
    frequency = np.hypot(*np.meshgrid(np.fft.rfftfreq(SIDE), np.fft.fftfreq(SIDE)))
    spectrum = np.fft.rfft2(rng.standard_normal((SIDE, SIDE)))
    noise: Board = np.fft.irfft2(spectrum / np.maximum(frequency, 1 / 256) ** exponent)
    return np.asarray((noise - noise.mean()) / noise.std())


def mirrored(cells: Board, side: int) -> Board:
    """Cut down, or reflected at its edges, to a square."""
    missing = [(0, max(0, side - length)) for length in cells.shape]
    return np.ascontiguousarray(np.pad(cells, missing, "symmetric")[:side, :side])


def gentle() -> Ground:
    rng = np.random.default_rng(SEED)
    heights = (1000 + 100 * fractal(2.2, rng)).astype(np.float32)
    cover = np.digitize(fractal(1.4, rng), [-1, -0.3, 0.3, 1, 1.8])
    return Ground("gentle", heights, np.array([1, 1.5, 2, 3, 5, 12], np.float32)[cover])


def steep(dem: Path | None, cell_size: float) -> Ground:
    """The gentle ground's costs over real heights, or else over its own made steeper."""
    ground = gentle()
    if dem is None:
        return replace(ground, name="steep", heights=ground.heights * 1.25)
    import rasterio

    with rasterio.open(dem) as raster:
        heights = raster.read(1, masked=True)
    if heights.mask.any():
        raise SystemExit(f"{dem} has cells with no height")
    return Ground(
        dem.stem, mirrored(heights.data.astype(np.float32), SIDE), ground.costs, cell_size
    )
