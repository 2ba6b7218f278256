"""Checks wayfare against GRASS itself. Run it through scripts/check-grass."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]

WAYFARE = sys.argv[1]
ROWS, COLS, CELL = 60, 80, 30
START = (22, 31)
TARGETS = [(0, 0), (0, COLS - 1), (ROWS - 1, 0), (ROWS - 1, COLS - 1), (25, 3), (50, 40)]
NODATA = -9999


def run(command: str) -> str:
    program, *arguments = command.split()
    if program == "wayfare":
        program = WAYFARE
    done = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{command}\n{done.stderr}")
    return done.stdout


def point(cell: tuple[int, int], cell_height: int = CELL) -> str:
    return f"{(cell[1] + 0.5) * CELL},{(ROWS - cell[0] - 0.5) * cell_height}"


def to_grass(name: str, file: str) -> None:
    run(f"r.in.gdal -o input={file} output={name} --overwrite")


def from_grass(name: str) -> Grid:
    """A raster with every digit, and `inf` for null."""
    run(f"r.out.bin -f input={name} output=out.bin bytes=8 null={NODATA} --overwrite")
    cells = np.fromfile("out.bin").reshape(ROWS, COLS)
    return np.where(cells == NODATA, np.inf, cells)


def make_land(cell_height: int = CELL) -> None:
    """Hills with slopes on both sides of r.walk's bend, and friction with a lake of nodata."""
    rng = np.random.default_rng(1)
    rows, cols = np.indices((ROWS, COLS))
    heights = 60 * np.sin(rows / 6) * np.cos(cols / 9) + rng.uniform(0, 4, (ROWS, COLS))
    friction = rng.uniform(0.5, 3, (ROWS, COLS))
    friction[np.hypot(rows - 35, cols - 55) < 7] = NODATA
    header = f"ncols {COLS}\nnrows {ROWS}\nxllcorner 0\nyllcorner 0\ndx {CELL}\ndy {cell_height}\n"
    for name, cells in {"heights": heights, "friction": friction}.items():
        # These fractions are exact in GDAL's single precision, and fine enough that no routes tie.
        lines = (" ".join(map(str, row)) for row in (np.round(cells * 2**16) / 2**16).tolist())
        Path(f"{name}.asc").write_text(f"{header}NODATA_value {NODATA}\n" + "\n".join(lines))
        to_grass(name, f"{name}.asc")
    run("g.region raster=friction")


def differs(name: str, ours: Grid, theirs: Grid) -> bool:
    are_alike = np.isclose(ours, theirs, rtol=1e-9, atol=0)
    both = np.isfinite(ours) & np.isfinite(theirs) & (theirs > 0)
    worst = np.abs(ours[both] / theirs[both] - 1).max()
    print(f"{name}: {np.sum(~are_alike)} of {ours.size} cells differ; at most by {worst:.1e}")
    return not are_alike.all()


def strays(name: str, model: str) -> bool:
    """Whether r.path, led by direction.tif, leaves the route that wayfare finds."""
    to_grass("direction", "direction.tif")
    wrong = 0
    for row, col in TARGETS:
        start = f"start_coordinates={point((row, col))}"
        run(f"r.path input=direction format=degree raster_path=path {start} --overwrite")
        run(f"wayfare route {model} --to {row},{col} --profile route.csv")
        route = np.loadtxt("route.csv", int, delimiter=",", skiprows=1, usecols=(1, 2))
        wrong += np.argwhere(np.isfinite(from_grass("path"))).tolist() != sorted(route.tolist())
    print(f"{name}: {wrong} of {len(TARGETS)} paths differ")
    return wrong > 0


def differs_on_oblong_cells(moves: int, knight: str) -> bool:
    """r.cost counts lengths in cell widths."""
    height = 45
    make_land(height)
    start = f"start_coordinates={point(START, height)}"
    run(f"r.cost{knight} input=friction output=cost {start} --overwrite")
    model = f"--moves {moves} --charge mean --corners cut --cell-size {height / CELL},1"
    run(f"wayfare field friction.asc --from {START[0]},{START[1]} {model} -o cost.npy")
    return differs(f"r.cost{knight}, oblong cells", np.load("cost.npy"), from_grass("cost"))


def main() -> bool:
    failed = False
    for moves, knight in ((8, ""), (16, " -k")):
        failed |= differs_on_oblong_cells(moves, knight)
        make_land()
        model = f"friction.asc --from {START[0]},{START[1]} --moves {moves} --charge mean"
        model += " --corners cut"
        both = f"{knight} output=cost outdir=way start_coordinates={point(START)} --overwrite"
        walk = f"{model} --elevation heights.asc --terrain r.walk"
        for tool, inputs, flags in (
            ("r.cost", "input=friction", f"{model} --cell-size 1"),
            ("r.walk", "elevation=heights friction=friction", walk),
        ):
            run(f"{tool} {inputs}{both}")
            run(f"wayfare field {flags} -o cost.npy --direction direction.tif")
            failed |= differs(f"{tool}{knight}, costs", np.load("cost.npy"), from_grass("cost"))
            failed |= strays(f"{tool}{knight}, r.path", flags)
            ours = from_grass("direction")
            failed |= differs(f"{tool}{knight}, directions", ours, from_grass("way"))
    return failed


if __name__ == "__main__":
    sys.exit(main())
