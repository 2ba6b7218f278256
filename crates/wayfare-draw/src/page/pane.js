// One pane: a method's search, drawn up to some turn, and the labels of the cell in hand.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const { board } = data;
const { sheet } = board;
const picture = Object.assign(new Image(), { src: board.picture });

const COLOURS = {
  ink: "#1c2230",
  paper: "#fff",
  route: "#d5380b",
  path: "#f0a000",
  lost: "#d0006f",
};
const SEARCHED = [112, 66, 214];
/** Cells along a tile, the unit that is shaded and pointed at. */
const TILE = Math.ceil(Math.max(board.rows, board.cols) / 128);
const [TILE_ROWS, TILE_COLS] = [board.rows, board.cols].map((cells) => Math.ceil(cells / TILE));
const SMALLEST_WRITTEN_CELL = 26;
const MOST_LABELS = 12;
const SMALLEST_CAPTION = 8;

/** An element that holds text. Nothing here is ever parsed as markup. */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const count = (number) => number.toLocaleString("en");
/** Floors lie side by side, each under a gutter. A board without them has no gutter. */
const hasFloors = sheet.gutter > 0;
const PITCH = sheet.floor.map((cells) => cells + sheet.gutter);
const floorOf = ([row, col]) =>
  Math.floor(row / PITCH[0]) * sheet.across + Math.floor(col / PITCH[1]);
const onFloor = ([row, col]) => [(row % PITCH[0]) - sheet.gutter, col % PITCH[1]];
const isCell = (at) =>
  floorOf(at) < sheet.floors && onFloor(at)[0] >= 0 && onFloor(at)[1] < sheet.floor[1];
const place = (at) =>
  [...(hasFloors ? [floorOf(at)] : []), ...onFloor(at)].map((it) => it + data.origin).join();
const tileOf = ([row, col]) =>
  Math.floor((row - board.top) / TILE) * TILE_COLS + Math.floor((col - board.left) / TILE);
const cornerOf = (tile) => [
  board.top + Math.floor(tile / TILE_COLS) * TILE,
  board.left + (tile % TILE_COLS) * TILE,
];
const isShown = ([row, col]) =>
  row >= board.top &&
  row < board.top + board.rows &&
  col >= board.left &&
  col < board.left + board.cols;
const toneOf = (verdict) =>
  ({ right: "right", "too dear": "wrong", "missed the route": "wrong" })[verdict] ?? "";

class Pane {
  constructor(root) {
    this.root = root;
    this.canvas = root.querySelector("canvas");
    this.pen = this.canvas.getContext("2d");
    this.shade = Object.assign(document.createElement("canvas"), {
      width: TILE_COLS,
      height: TILE_ROWS,
    });
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  choose(method) {
    const { turns, frames, states, route, routeLength } = method.playback;
    const [name, cost, verdict] = method.row;
    Object.assign(this, { turns, route, isSearch: method.isSearch });
    this.frames = frames.map(([turn, parent, state, cost, at]) => ({
      turn,
      parent,
      at,
      tile: tileOf(at),
      state: states[state],
      cost,
    }));
    this.byTurn = new Map(this.frames.map((frame) => [frame.turn, frame]));

    const outcome = cost === "?" ? verdict : `${route.length ? "cost " : ""}${cost} · ${verdict}`;
    this.part("verdict").replaceChildren(element("span", outcome, toneOf(verdict)));
    this.part("summary").textContent = method.summary;
    this.part("thinned").textContent = [
      frames.length < turns &&
        `Thinned to ${count(frames.length)} of ${count(turns)} steps, so some labels are missing.`,
      route.length < routeLength &&
        `The route is thinned to ${count(route.length)} of ${count(routeLength)} cells.`,
    ]
      .filter(Boolean)
      .join(" ");
    this.canvas.setAttribute(
      "aria-label",
      `The board under ${name}. Arrow keys move from cell to cell.`,
    );
  }

  /** Sizes the canvas to its pane. A very thin board is stretched, so that it stays visible. */
  fit() {
    const room = this.part("pane-head").clientWidth;
    const cell = Math.min(96, room / board.cols, Math.max(280, innerHeight - 390) / board.rows);
    [this.width, this.height] = [board.cols, board.rows].map((cells) =>
      Math.max(24, Math.floor(cells * cell)),
    );
    [this.cellWidth, this.cellHeight] = [this.width / board.cols, this.height / board.rows];
    this.cell = Math.min(this.cellWidth, this.cellHeight);
    Object.assign(this.canvas.style, { width: `${this.width}px`, height: `${this.height}px` });
    this.canvas.width = Math.round(this.width * devicePixelRatio);
    this.canvas.height = Math.round(this.height * devicePixelRatio);
    this.pen.scale(devicePixelRatio, devicePixelRatio);
  }

  tileUnder({ offsetX, offsetY }) {
    const along = (pixels, cell, tiles) =>
      Math.max(0, Math.min(tiles - 1, Math.floor(pixels / cell / TILE)));
    return (
      along(offsetY, this.cellHeight, TILE_ROWS) * TILE_COLS +
      along(offsetX, this.cellWidth, TILE_COLS)
    );
  }

  /** Shows the search after `turn` steps. `cursor` is the tile in hand, or null. */
  show(turn, cursor) {
    const past = this.frames.filter((frame) => frame.turn <= turn);
    const isOver = turn >= this.turns;
    this.drawGround(past);
    if (hasFloors) this.drawCaptions();
    if (isOver) this.drawLine(this.route, COLOURS.route);
    else this.drawLine(this.pathTo(past.at(-1)), COLOURS.path);
    this.drawEnds();
    if (board.values && this.cell >= SMALLEST_WRITTEN_CELL) this.drawText(past);
    if (cursor !== null) this.drawBox(cursor, COLOURS.ink, 1.5, []);
    if (data.loss) this.drawBox(tileOf(data.loss.at), COLOURS.lost, 4, [7, 5]);

    const now = !isOver && past.at(-1);
    this.part("status").textContent =
      `${count(turn)} of ${count(this.turns)} ${this.isSearch ? "nodes expanded" : "cells of the route"}` +
      (now ? ` · at ${place(now.at)}` : "");
    this.listLabels(past, cursor);
  }

  /** The cells that led to a frame, as far back as they were recorded. */
  pathTo(last) {
    const cells = [];
    for (let frame = last; frame; frame = this.byTurn.get(frame.parent)) cells.push(frame.at);
    return cells.reverse();
  }

  centre([row, col]) {
    return [(col - board.left + 0.5) * this.cellWidth, (row - board.top + 0.5) * this.cellHeight];
  }

  /** The board, with each expanded tile tinted: the more lately, the more deeply. */
  drawGround(past) {
    const { pen, cellWidth, cellHeight } = this;
    const tints = new ImageData(TILE_COLS, TILE_ROWS);
    past.forEach(({ tile }, index) => {
      tints.data.set(SEARCHED, 4 * tile);
      tints.data[4 * tile + 3] = 45 + 65 * ((index + 1) / past.length) ** 6;
    });
    this.shade.getContext("2d").putImageData(tints, 0, 0);
    pen.fillStyle = COLOURS.paper;
    pen.fillRect(0, 0, this.width, this.height);
    // The board is paled, so that the search stands out.
    for (const [image, stride, globalAlpha] of [
      [picture, board.stride, 0.7],
      [this.shade, TILE, 1],
    ]) {
      const [across, down] = [image.width * cellWidth, image.height * cellHeight];
      Object.assign(pen, { globalAlpha, imageSmoothingEnabled: stride * this.cell < 1.5 });
      pen.drawImage(image, 0, 0, stride * across, stride * down);
    }
    if (this.cell < 10) return;
    pen.fillStyle = "#fff9";
    for (let row = 1; row < board.rows; row++)
      pen.fillRect(0, Math.round(row * cellHeight), this.width, 1);
    for (let col = 1; col < board.cols; col++)
      pen.fillRect(Math.round(col * cellWidth), 0, 1, this.height);
  }

  drawCaptions() {
    const { pen } = this;
    const size = Math.min(14, 0.9 * sheet.gutter * this.cellHeight);
    if (size < SMALLEST_CAPTION) return;
    const font = `${size}px system-ui, sans-serif`;
    Object.assign(pen, { font, fillStyle: COLOURS.ink, textAlign: "left", textBaseline: "bottom" });
    for (let floor = 0; floor < sheet.floors; floor++) {
      const top = Math.floor(floor / sheet.across) * PITCH[0] + sheet.gutter;
      const [x, y] = this.centre([top - 0.5, (floor % sheet.across) * PITCH[1] - 0.5]);
      pen.fillText(`floor ${floor + data.origin}`, x + 2, y, PITCH[1] * this.cellWidth - 4);
    }
  }

  /**
   * A path. Each point is a row, a column, and perhaps how it was reached. A link is a dashed arc,
   * a change of floor is a dotted one, and at a joined edge the line leaves the board.
   */
  drawLine(points, colour) {
    if (!points.length) return;
    const [ground, links, stairs] = [new Path2D(), new Path2D(), new Path2D()];
    points.forEach((to, index) => {
      const [from, way] = index ? [points[index - 1], to[2]] : [to];
      if (way === "link" || floorOf(from) !== floorOf(to)) {
        const [[x, y], [toX, toY]] = [this.centre(from), this.centre(to)];
        const arc = way === "link" ? links : stairs;
        arc.moveTo(x, y);
        const bend = [(x + toX) / 2 + (toY - y) / 5, (y + toY) / 2 - (toX - x) / 5];
        arc.quadraticCurveTo(...bend, toX, toY);
        ground.moveTo(toX, toY);
      } else if (way) {
        ground.lineTo(...this.edge(from, way));
        ground.moveTo(...this.edge(to, [-way[0], -way[1]]));
      } else if (!index) ground.moveTo(...this.centre(to));
      // A line to a first cell itself makes a dot of a path with no steps.
      ground.lineTo(...this.centre(to));
    });
    const width = Math.max(2.5, this.cell / 10);
    this.stroke(ground, colour, width, []);
    this.stroke(links, colour, 2.5, [7, 7]);
    this.stroke(stairs, colour, 2.5, [0.1, 6]);
  }

  /** Where a move from a cell meets the edge of its floor. */
  edge(at, move) {
    const room = (index, axis) => (move[axis] > 0 ? sheet.floor[axis] - 1 - index : index) + 0.5;
    const shares = onFloor(at).map((index, axis) => room(index, axis) / Math.abs(move[axis]));
    return this.centre(move.map((change, axis) => at[axis] + change * Math.min(...shares)));
  }

  stroke(path, colour, width, dashes) {
    const { pen } = this;
    pen.setLineDash(dashes);
    for (const [strokeStyle, lineWidth] of [
      [COLOURS.paper, width + 2],
      [colour, width],
    ]) {
      Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
      pen.stroke(path);
    }
    pen.setLineDash([]);
  }

  drawDisc(at, radius, fillStyle, strokeStyle) {
    const { pen } = this;
    Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 2 });
    const inside = (pixels, size) => Math.max(radius, Math.min(size - radius, pixels));
    const [x, y] = this.centre(at);
    pen.beginPath();
    pen.arc(inside(x, this.width), inside(y, this.height), radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }

  drawEnds() {
    const radius = Math.max(5, 0.28 * this.cell);
    data.starts
      .filter(isShown)
      .forEach((at) => this.drawDisc(at, radius, COLOURS.paper, COLOURS.ink));
    data.goals
      .filter(isShown)
      .forEach((at) => this.drawDisc(at, radius, COLOURS.ink, COLOURS.paper));
  }

  /** Each cell's value in its corner, and its best cost so far in the middle. */
  drawText(past) {
    const { pen, cell } = this;
    const write = (text, x, y, font, [fillStyle, strokeStyle]) => {
      Object.assign(pen, { font: `${font}px system-ui, sans-serif`, fillStyle, strokeStyle });
      pen.strokeText(text, x, y, 0.85 * cell);
      pen.fillText(text, x, y, 0.85 * cell);
    };
    const [dark, light] = [
      [COLOURS.ink, "#fffd"],
      [COLOURS.paper, COLOURS.ink],
    ];
    Object.assign(pen, { textAlign: "left", textBaseline: "top", lineWidth: 2, lineJoin: "round" });
    board.values.forEach((value, tile) => {
      const [x, y] = this.centre(cornerOf(tile)).map((middle) => middle - 0.43 * cell);
      if (value !== "." && value !== "#") write(value, x, y, Math.max(8, 0.19 * cell), dark);
    });

    const best = new Map();
    past.forEach(({ tile, cost }) => best.set(tile, Math.min(cost, best.get(tile) ?? Infinity)));
    const goals = new Set(data.goals.filter(isShown).map(tileOf));
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 4 });
    best.forEach((cost, tile) => {
      const text = Number.isInteger(cost) ? cost : Number(cost.toPrecision(3));
      const [x, y] = this.centre(cornerOf(tile));
      write(text, x, y + 1, `600 ${Math.max(11, 0.28 * cell)}`, goals.has(tile) ? light : dark);
    });
  }

  drawBox(tile, strokeStyle, lineWidth, dashes) {
    const { pen } = this;
    const [x, y] = this.centre(cornerOf(tile).map((first) => first + (TILE - 1) / 2));
    const side = Math.max(9, TILE * this.cell - 3);
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "butt" });
    pen.setLineDash(dashes);
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
    pen.setLineDash([]);
  }

  /** The best label so far for each state in a tile, the cheapest first. */
  listLabels(past, tile) {
    const panel = this.part("labels");
    if (tile === null) {
      panel.replaceChildren(
        element("p", "Point at a cell, or focus the board, to list its labels.", "quiet"),
      );
      return;
    }
    const best = new Map();
    for (const { at, state, cost } of past.filter((frame) => frame.tile === tile)) {
      const name = `${TILE > 1 ? `${place(at)} ` : ""}state ${state}`;
      best.set(name, Math.min(cost, best.get(name) ?? Infinity));
    }
    const labels = [...best]
      .sort((a, b) => a[1] - b[1])
      .map(([name, cost]) => `${name}: cost ${cost}`);
    if (labels.length > MOST_LABELS)
      labels.splice(MOST_LABELS, Infinity, `${labels.length - MOST_LABELS} more`);

    const corner = cornerOf(tile);
    const where = `${TILE > 1 ? `${TILE} × ${TILE} cells from` : "Cell"} ${place(corner)}`;
    const title = board.values ? `${where}, value ${board.values[tile]}` : where;
    const heading = element("p", isCell(corner) ? title : "Between floors");
    const list = element("ul", "");
    list.append(...(labels.length ? labels : ["no label"]).map((label) => element("li", label)));
    panel.replaceChildren(heading, list);
  }
}
