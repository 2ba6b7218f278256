// Draws the parts of a picture. The colours are the style sheet's, so the legend has the same.

const rootStyle = getComputedStyle(document.documentElement);
const [DARK, PAPER, SEARCHED, TINT, TRIED, ROUTE, LOST] =
  "dark paper searched tint tried route lost"
    .split(" ")
    .map((name) => rootStyle.getPropertyValue(`--${name}`));
/** The least pixels along a tile for each kind of detail. */
const SMALLEST = { dotted: 3.5, ruled: 10, lettered: 11, costed: 17, roomy: 40 };
const SMALLEST_TYPE = 8;
/** Values that the cell's colour tells well enough. */
const UNWRITTEN = new Set(
  board.legend.kinds.filter((it) => ["blank", "blocked"].includes(it.note)).map((it) => it.value),
);
const isNumeric = (text) => String(Number(text)) === text;
const isWritten = (value) => value !== "" && !UNWRITTEN.has(value);
const hasWriting = Boolean(values?.some(isWritten));
/** For each pixel of the picture, a colour of text that shows on it. */
function inks() {
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const samples = pen.getImageData(0, 0, picture.width, picture.height).data;
  return Array.from({ length: samples.length / 4 }, (_, pixel) => {
    const [red, green, blue] = samples.subarray(4 * pixel);
    return 0.3 * red + 0.59 * green + 0.11 * blue > 130 ? DARK : PAPER;
  });
}
/** Where values are written, a pixel of the picture is a tile. */
const INKS = hasWriting && inks();

/** Whether a searched tile has room for a dot, which leaves its own colour to be seen. */
const hasDots = (view) => TILE * view.cell >= SMALLEST.dotted;

class Painter {
  /** Clears the view's canvas. */
  constructor(view) {
    const { canvas } = view;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    Object.assign(this, { view, cell: view.cell, pen: canvas.getContext("2d") });
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    /** The share of a cell by which marks make way for the value in its corner. */
    this.shift = this.hasCosts && this.cell < SMALLEST.roomy && hasWriting ? 0.13 : 0;
  }

  get hasCosts() {
    return TILE === 1 && this.cell >= SMALLEST.costed;
  }

  /** Where a cell's marks go. */
  anchor([row, col]) {
    return this.view.centre([row + this.shift, col + this.shift]);
  }

  setType(size, weight = 400, textAlign = "center", textBaseline = "middle") {
    const font = `${weight} ${size}px system-ui, sans-serif`;
    Object.assign(this.pen, { font, textAlign, textBaseline });
  }

  /**
   * Sets type that fits a text into `room`, and returns the text. A number may lose decimals, and
   * what is still too long is not written.
   */
  fit(text, size, weight, room) {
    const forms = isNumeric(text) ? [5, 4, 3, 2].map((it) => rounded(Number(text), it)) : [text];
    this.setType(size, weight);
    for (const form of forms) {
      const fitted = Math.min(size, (size * room) / this.pen.measureText(form).width);
      if (fitted < SMALLEST_TYPE) continue;
      this.setType(fitted, weight);
      return form;
    }
    return "";
  }

  /** The numbers of rows and columns, at round intervals, as many as fit. */
  rulers() {
    const { pen, view } = this;
    pen.fillStyle = getComputedStyle(view.canvas).color;
    for (const axis of [0, 1]) {
      const end = view.first[axis] + view.span[axis];
      const room = axis ? 8 + 7 * String(Math.ceil(Math.min(end, sheet.floor[1]))).length : 14;
      const least = Math.max(1, room / view.cells[axis]);
      const power = 10 ** Math.floor(Math.log10(least));
      const every = power * [1, 2, 5, 10].find((it) => it * power >= least);
      this.setType(10, 400, axis ? "center" : "right");
      let written = -Infinity;
      for (let start = axis ? 0 : sheet.gutter; start < end; start += PITCH[axis]) {
        const first = Math.max(0, view.first[axis] - 0.5 - start) + data.origin;
        const limit = Math.min(sheet.floor[axis], end - 0.5 - start) + data.origin;
        for (let number = Math.ceil(first / every) * every; number < limit; number += every) {
          const pixel = view.pixel(start + number - data.origin + 0.5, axis);
          if (pixel - written < room) continue;
          written = pixel;
          if (axis) pen.fillText(number, pixel, view.corner[0] - 7);
          else pen.fillText(number, view.corner[1] - 4, pixel);
        }
      }
    }
  }

  /** The board. All that is drawn later is clipped to it. */
  ground() {
    const { pen, view } = this;
    const { corner, stride } = board.picture;
    pen.beginPath();
    pen.rect(view.corner[1], view.corner[0], view.size[1], view.size[0]);
    pen.clip();
    pen.imageSmoothingEnabled = stride * this.cell * devicePixelRatio < 1.5;
    const [height, width] = [picture.height, picture.width].map(
      (pixels, axis) => pixels * stride * view.cells[axis],
    );
    pen.drawImage(picture, view.pixel(corner[1], 1), view.pixel(corner[0], 0), width, height);
    if (this.cell >= SMALLEST.ruled) this.grid();
    if (hasFloors) this.captions();
  }

  grid() {
    const { pen, view } = this;
    const [height, width] = view.cells;
    pen.fillStyle = "#8b909c44";
    for (let row = Math.floor(view.first[0]); row < view.first[0] + view.span[0]; row++) {
      for (let col = Math.floor(view.first[1]); col < view.first[1] + view.span[1]; col++) {
        if (!isCell([row, col])) continue;
        const [x, y] = [view.pixel(col, 1), view.pixel(row, 0)].map(Math.round);
        pen.fillRect(x, y, width, 1);
        pen.fillRect(x, y, 1, height);
      }
    }
  }

  captions() {
    const { pen, view } = this;
    const size = Math.min(14, 0.9 * sheet.gutter * view.cells[0]);
    if (size < SMALLEST_TYPE) return;
    this.setType(size, 400, "left", "bottom");
    pen.fillStyle = DARK;
    for (let floor = 0; floor < sheet.floors; floor++) {
      const y = view.pixel(Math.floor(floor / sheet.across) * PITCH[0] + sheet.gutter, 0);
      const x = view.pixel((floor % sheet.across) * PITCH[1], 1);
      pen.fillText(`floor ${floor + data.origin}`, x + 2, y, PITCH[1] * view.cells[1] - 4);
    }
  }

  /** A dot on each of these tiles or, where there is no room for one, a tint. */
  searched(tiles) {
    const { pen, view } = this;
    const snapped = (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
    const dot = snapped(Math.min(0.55 * TILE * this.cell, 7));
    const extent = (spot, axis) => {
      const [from, to] = [view.pixel(spot, axis), view.pixel(spot + TILE, axis)];
      if (hasDots(view)) return [snapped((from + to - dot) / 2 + this.shift * this.cell), dot];
      return [snapped(from), snapped(to) - snapped(from)];
    };
    pen.fillStyle = hasDots(view) ? SEARCHED : TINT;
    for (const tile of tiles) {
      const [[y, height], [x, width]] = cornerOf(tile).map(extent);
      pen.fillRect(x, y, width, height);
    }
  }

  /**
   * The path of some frames. A link is a dashed arc, a change of floor is a dotted one, and at a
   * joined edge the line leaves the board.
   */
  line(frames, colour) {
    const [ground, links, stairs] = [new Path2D(), new Path2D(), new Path2D()];
    for (const { at: to, way, parent } of frames) {
      const from = parent?.at;
      if (!from) ground.moveTo(...this.anchor(to));
      else if (way === "link" || floorOf(from) !== floorOf(to)) {
        const [[x, y], [toX, toY]] = [this.anchor(from), this.anchor(to)];
        const arc = way === "link" ? links : stairs;
        arc.moveTo(x, y);
        const bend = [(x + toX) / 2 + (toY - y) / 5, (y + toY) / 2 - (toX - x) / 5];
        arc.quadraticCurveTo(this.onBoard(bend[0], 1), this.onBoard(bend[1], 0), toX, toY);
        ground.moveTo(toX, toY);
      } else if (way) {
        ground.lineTo(...this.edge(from, way));
        ground.moveTo(...this.edge(to, [-way[0], -way[1]]));
      }
      // A line to a first cell itself makes a dot of a path with no steps.
      ground.lineTo(...this.anchor(to));
    }
    this.stroke(ground, colour, clamp(this.cell / 7, 2, 8), []);
    this.stroke(links, colour, 2.5, [7, 7]);
    this.stroke(stairs, colour, 2.5, [0.1, 6]);
  }

  onBoard(pixel, axis) {
    const ends = [0, board.sides[axis]].map((it) => this.view.pixel(board.corner[axis] + it, axis));
    return clamp(pixel, ...ends);
  }

  /** Where a move from a cell meets the edge of its floor. */
  edge(at, move) {
    const room = (index, axis) => {
      const before = index + 0.5 + this.shift;
      return move[axis] > 0 ? sheet.floor[axis] - before : before;
    };
    const shares = onFloor(at).map((index, axis) => room(index, axis) / Math.abs(move[axis]));
    return this.anchor(move.map((change, axis) => at[axis] + change * Math.min(...shares)));
  }

  /** A line with a white edge, which shows on any ground. */
  stroke(path, colour, width, dashes) {
    const { pen } = this;
    pen.setLineDash(dashes);
    for (const [strokeStyle, lineWidth] of [
      [PAPER, width + 1.5],
      [colour, width],
    ]) {
      Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
      pen.stroke(path);
    }
    pen.setLineDash([]);
  }

  /** A disc on a cell, drawn out as far as its text needs. */
  badge(at, text, { fill, ink = DARK, rim }) {
    const { pen, view, cell } = this;
    const size = clamp(0.33 * cell, 9.5, 20);
    const written = text && this.fit(text, size, 600, 0.8 * cell);
    const height = this.hasCosts ? 1.4 * size : 10;
    const width = Math.max(height, Math.min(cell - 2, pen.measureText(written).width + 0.6 * size));
    // It stays in its cell or, if it is larger than that, on the board.
    const [y, x] = [height, width].map((extent, axis) => {
      const [first, span] = extent <= cell ? [at[axis], 1] : [view.first[axis], view.span[axis]];
      const [least, most] = [first, first + span].map((spot) => view.pixel(spot, axis));
      return clamp(this.anchor(at)[1 - axis], least + extent / 2, most - extent / 2);
    });
    Object.assign(pen, { fillStyle: fill, strokeStyle: rim ?? fill, lineWidth: 1.5 });
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    pen.fill();
    if (rim) pen.stroke();
    pen.fillStyle = ink;
    pen.fillText(written, x, y + 0.06 * size);
  }

  /** Each cell's value: in its corner, if costs take the middle. */
  values() {
    const { pen, view, cell, hasCosts } = this;
    if (cell < SMALLEST.lettered || !hasWriting) return;
    for (const tile of view.tiles()) {
      if (!isWritten(values[tile])) continue;
      const isNumber = isNumeric(values[tile]);
      const size = isNumber ? clamp(0.22 * cell, 8.5, 16) : clamp(0.33 * cell, 11, 20);
      const text = this.fit(values[tile], size, isNumber ? 400 : 700, 0.75 * cell);
      const [x, y] = view.centre(cornerOf(tile)).map((it) => it - (hasCosts ? 0.44 * cell : 0));
      if (hasCosts) Object.assign(pen, { textAlign: "left", textBaseline: "top" });
      pen.fillStyle = INKS[tile];
      pen.fillText(text, x, y);
    }
  }

  box(tile, colour, width, dashes, outset) {
    const [x, y] = this.view.centre(cornerOf(tile).map((first) => first + (TILE - 1) / 2));
    const side = Math.max(9, TILE * this.cell) + 2 * outset;
    const path = new Path2D();
    path.rect(x - side / 2, y - side / 2, side, side);
    this.stroke(path, colour, width, dashes);
  }
}
