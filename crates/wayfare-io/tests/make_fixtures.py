"""Writes tests/fixtures with NumPy, rasterio and Pillow, as witnesses for the readers.

A file whose name starts with `ramp` holds RAMP; `real` holds REAL; `hole` holds RAMP with the cell
HOLE blocked. Among several bands, that is the second. The tests compute the same numbers.
"""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import rasterio  # type: ignore[import-untyped]
import rasterio.warp  # type: ignore[import-untyped]
from numpy.typing import NDArray
from PIL import Image

FOLDER = Path(__file__).parent / "fixtures"

# Larger than the smallest tile, 16 x 16, so that tiles are cut off on both sides.
ROWS, COLS = np.indices((17, 18))
RAMP = (3 * ROWS + 5 * COLS) % 16
REAL = RAMP * 1.25 - 4
HOLE = (1, 2)

UTM = {"crs": "EPSG:32633", "transform": rasterio.Affine(10, 0, 500_000, 0, -30, 4_000_000)}
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 16}


def with_hole(value: float) -> NDArray[np.float64]:
    cells: NDArray[np.float64] = RAMP.astype(np.float64)
    cells[HOLE] = value
    return cells


def raster(name: str, cells: NDArray[Any], dtype: str, **options: Any) -> None:
    bands = cells.reshape(-1, *RAMP.shape).astype(dtype)
    count, height, width = bands.shape
    profile = {"compress": "deflate", **UTM, **options} if name.endswith(".tif") else options
    with rasterio.open(
        FOLDER / name, "w", count=count, height=height, width=width, dtype=dtype, **profile
    ) as file:
        file.write(bands)


def arrays() -> None:
    np.save(FOLDER / "ramp-u1.npy", RAMP.astype("u1"))
    np.save(FOLDER / "ramp-i8-fortran.npy", np.asfortranarray(RAMP.astype("<i8")))
    np.save(FOLDER / "ramp-u2-big-endian.npy", RAMP.astype(">u2"))
    np.save(FOLDER / "real-f2.npy", REAL.astype("f2"))
    np.save(FOLDER / "real-f8-big-endian.npy", REAL.astype(">f8"))
    np.save(FOLDER / "real-long-double.npy", REAL.astype(np.longdouble))
    np.save(FOLDER / "hole-f4.npy", with_hole(np.nan).astype("f4"))
    np.save(FOLDER / "ramp-bands-first.npy", np.stack([ROWS, RAMP]).astype("i1"))
    np.save(FOLDER / "ramp-bands-last.npy", np.dstack([ROWS, RAMP, COLS]).astype("u1"))
    np.save(FOLDER / "bool.npy", np.array([True, False]))
    np.save(FOLDER / "complex.npy", np.array([[1j]]))
    with (FOLDER / "ramp-version-3.npy").open("wb") as file:
        np.lib.format.write_array(file, RAMP.astype("u1"), version=(3, 0))


def encodings() -> None:
    raster("ramp-plain.tif", RAMP, "uint8", compress="none", blockysize=5)
    raster("ramp-packbits.tif", RAMP, "uint16", compress="packbits")
    raster("ramp-zstd.tif", RAMP, "uint32", compress="zstd", predictor=2)
    raster("ramp-lzw-tiles.tif", RAMP, "int16", compress="lzw", predictor=2, **TILES)
    raster("ramp-bigtiff.tif", RAMP, "int64", bigtiff="yes", endianness="big", predictor=2)
    raster("ramp-4-bits.tif", RAMP, "uint8", nbits=4, **TILES)
    raster("ramp-11-bits.tif", RAMP, "uint16", nbits=11)
    raster("ramp-white-is-zero.tif", RAMP, "uint8", photometric="miniswhite")
    raster("real-predictor.tif", REAL, "float32", predictor=3, **TILES)
    raster("real-big-endian.tif", REAL, "float64", endianness="big")
    raster("real-half.tif", REAL, "float32", nbits=16)
    bands = np.stack([ROWS, RAMP, COLS])
    raster("ramp-bands-pixel.tif", bands, "uint16", interleave="pixel", predictor=2)
    raster("ramp-bands-planar.tif", bands, "uint8", interleave="band", **TILES)
    raster("lerc.tif", RAMP, "uint8", compress="lerc")
    raster("sparse.tif", np.where(ROWS < 16, 255, RAMP), "uint8", nodata=255, sparse_ok=1, **TILES)

    raster("ramp-palette-overview.tif", RAMP, "uint8", nbits=4, photometric="palette")
    with rasterio.open(FOLDER / "ramp-palette-overview.tif", "r+") as file:
        file.write_colormap(1, {value: (255 - value, 0, value) for value in range(16)})
        file.build_overviews([2])


def holes() -> None:
    lowest = float(np.finfo("float32").min)
    raster("hole-byte.tif", with_hole(255), "uint8", nodata=255)
    raster("hole-nan.tif", with_hole(np.nan), "float32", nodata=np.nan)
    raster("hole-imprecise.tif", with_hole(lowest), "float32", nodata=-3.4e38)
    raster("hole-alpha.tif", np.stack([RAMP, 255 * (with_hole(-1) >= 0)]), "uint8", alpha="yes")
    raster("hole.asc", with_hole(-1), "int16", driver="AAIGrid", nodata=-1, **UTM)
    raster("hole-mask.tif", RAMP, "uint8")
    with rasterio.open(FOLDER / "hole-mask.tif", "r+") as file:
        file.write_mask(with_hole(-1) >= 0)


def places() -> None:
    raster("ramp-rotated.tif", RAMP, "uint8", transform=rasterio.Affine(3, 8, 100, 4, -6, 200))
    degrees = {"crs": "EPSG:4326", "transform": rasterio.Affine(0.01, 0, 10, 0, -0.01, 60.085)}
    raster("ramp-degrees.tif", RAMP, "uint8", **degrees)
    raster("ramp-degrees.asc", RAMP, "uint8", driver="AAIGrid", **degrees)
    raster("ramp-identity.tif", RAMP, "uint8", crs=None, transform=rasterio.Affine.identity())
    raster("ramp-point.tif", RAMP, "uint8")
    with rasterio.open(FOLDER / "ramp-point.tif", "r+") as file:
        file.update_tags(AREA_OR_POINT="Point")


def systems() -> None:
    """Cells one unit wide, of which (8, 9) is at 4 degrees east and 51 north."""
    for name, crs in {
        "conic.tif": "+proj=lcc +lat_1=45 +lat_2=55 +lat_0=50 +lon_0=3 +x_0=5 +datum=WGS84",
        "feet.tif": "+proj=utm +zone=31 +ellps=intl +towgs84=-87,-98,-121 +units=ft",
        "mercator.tif": "+proj=merc +lat_ts=20 +datum=WGS84",
        "web.asc": "EPSG:3857",
        "mollweide.tif": "ESRI:54009",
        "dutch.asc": "EPSG:28992",
    }.items():
        (x,), (y,) = rasterio.warp.transform("EPSG:4326", crs, [4], [51])
        transform = rasterio.Affine(1, 0, x - 9.5, 0, -1, y + 8.5)
        raster(f"system-{name}", RAMP, "uint8", crs=crs, transform=transform)
    grads = {"crs": "EPSG:4807", "transform": rasterio.Affine(1, 0, 0, 0, -1, 0.5)}
    raster("angles-grads.tif", RAMP, "uint8", **grads)
    raster("angles-mars.tif", RAMP, "uint8", **{**grads, "crs": "+proj=longlat +R=3396190"})


def heights() -> None:
    raster("heights-vertical.tif", RAMP, "uint8", crs="EPSG:32633+6360")
    raster("heights-tagged.tif", RAMP, "uint8")
    with rasterio.open(FOLDER / "heights-tagged.tif", "r+") as file:
        file.scales, file.offsets, file.units = [0.5], [100], ["ft"]


def images() -> None:
    grey = Image.fromarray(RAMP.astype("u1"))
    grey.save(FOLDER / "ramp-grey.png")
    grey.save(FOLDER / "ramp-pillow.tif", compression="tiff_lzw")
    grey.convert("RGB").save(FOLDER / "ramp-rgb.png")
    Image.fromarray(RAMP.astype("u2")).save(FOLDER / "ramp-16-bits.png")
    grey.save(FOLDER / "ramp-grey.pgm")
    Image.fromarray(RAMP.astype("u2")).save(FOLDER / "ramp-16-bits.pgm")
    grey.copy().save(FOLDER / "lossy-grey.jpg", quality=100)
    grey.convert("RGB").save(FOLDER / "lossy-progressive.jpg", quality=100, progressive=True)
    Image.fromarray(np.dstack([ROWS, RAMP, COLS]).astype("u1")).save(FOLDER / "ramp-bands.png")
    Image.fromarray(np.array([[True, False]])).save(FOLDER / "black-and-white.png")
    Image.new("RGB", (1, 1), (200, 100, 50)).save(FOLDER / "orange.png")
    Image.fromarray(with_hole(99).astype("u1")).save(FOLDER / "hole.png", transparency=99)
    Image.fromarray(ROWS.astype("u1")).save(
        FOLDER / "ramp-bands-pages.tif", save_all=True, append_images=[grey]
    )
    reversed_palette = Image.fromarray((15 - RAMP).astype("u1"))
    reversed_palette.putpalette([15 - index for index in range(16) for _ in "rgb"])
    reversed_palette.save(FOLDER / "ramp-palette.png")


if __name__ == "__main__":
    warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
    FOLDER.mkdir(exist_ok=True)
    with rasterio.Env(GDAL_PAM_ENABLED=False, GDAL_TIFF_INTERNAL_MASK=True):
        for write in (arrays, encodings, holes, places, systems, heights, images):
            write()
