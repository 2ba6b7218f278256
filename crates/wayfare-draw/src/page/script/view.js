// Where the board lies on a canvas. Spots here may have fractions, and pixels are CSS pixels.

const LAST_ROW = Math.min(board.corner[0] + board.sides[0], sheet.floor[0]) - 1 + data.origin;
/** The pixels above the board and to its left, for the numbers of columns and rows. */
const RULERS = [15, 6 + 7 * String(LAST_ROW).length];
/** A very thin board is stretched to this, so that it stays visible. */
const THINNEST = 24;
const LARGEST_TILE = 96;

/** What all the views look at. */
const lens = { zoom: 1, centre: pair((axis) => board.corner[axis] + board.sides[axis] / 2) };

class View {
  constructor(canvas) {
    const room = [canvas.clientHeight - RULERS[0], canvas.clientWidth - RULERS[1]];
    const fitted = Math.min(...pair((axis) => room[axis] / board.sides[axis]));
    this.canvas = canvas;
    this.mostZoom = Math.max(1, LARGEST_TILE / TILE / fitted);
    this.cells = board.sides.map((cells) => Math.max(fitted * lens.zoom, THINNEST / cells));
    this.cell = Math.min(...this.cells);
    /** The box that the board fills. */
    this.size = pair((axis) => Math.min(room[axis], board.sides[axis] * this.cells[axis]));
    this.corner = pair((axis) => Math.round(RULERS[axis] + (room[axis] - this.size[axis]) / 2));
    /** How many spots are in sight, and the first of them. */
    this.span = pair((axis) => this.size[axis] / this.cells[axis]);
    this.first = board.corner.map((least, axis) => {
      const most = least + board.sides[axis] - this.span[axis];
      return clamp(lens.centre[axis] - this.span[axis] / 2, least, most);
    });
  }

  get middle() {
    return pair((axis) => this.first[axis] + this.span[axis] / 2);
  }

  pixel(spot, axis) {
    return this.corner[axis] + (spot - this.first[axis]) * this.cells[axis];
  }

  /** The middle of a cell, as x and y for drawing. */
  centre([row, col]) {
    return [this.pixel(col + 0.5, 1), this.pixel(row + 0.5, 0)];
  }

  spotAt(pixel) {
    return pair((axis) => this.first[axis] + (pixel[axis] - this.corner[axis]) / this.cells[axis]);
  }

  /** The tiles in sight. */
  *tiles() {
    const last = pair((axis) => this.first[axis] + this.span[axis]);
    for (let row = tileIndex(this.first, 0); row <= tileIndex(last, 0); row++) {
      for (let col = tileIndex(this.first, 1); col <= tileIndex(last, 1); col++) {
        yield row * TILES[1] + col;
      }
    }
  }

  sees(at) {
    return at.every(
      (it, axis) => it + 1 > this.first[axis] && it < this.first[axis] + this.span[axis],
    );
  }

  /** Zooms the lens, so that `spot` stays where it is. */
  zoom(factor, spot) {
    const zoom = clamp(lens.zoom * factor, 1, this.mostZoom);
    lens.centre = this.middle.map(
      (it, axis) => spot[axis] + ((it - spot[axis]) * lens.zoom) / zoom,
    );
    lens.zoom = zoom;
  }

  /** Moves the lens, so that the board follows a drag of these pixels. */
  drag(pixels) {
    lens.centre = this.middle.map((it, axis) => it - pixels[axis] / this.cells[axis]);
  }

  /** Moves the lens as little as will bring a tile into sight. */
  reveal(tile) {
    lens.centre = cornerOf(tile).map((it, axis) =>
      clamp(this.middle[axis], it + TILE - this.span[axis] / 2, it + this.span[axis] / 2),
    );
  }
}
