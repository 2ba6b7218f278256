// One pane: a method's search, drawn up to some turn, and the labels of the tile in hand.

const MOST_LABELS = 12;
const ENDS = [
  ...data.starts.map((at) => [at, { fill: PAPER, rim: DARK }]),
  ...data.goals.map((at) => [at, { fill: DARK, ink: PAPER, rim: PAPER }]),
];

class Pane {
  constructor(chosen) {
    this.root = byId("pane").content.firstElementChild.cloneNode(true);
    this.note = element("p", "", "thinned quiet");
    this.canvas = this.root.querySelector("canvas");
    this.menu = this.root.querySelector("select");
    this.menu.append(...data.methods.map((method, index) => new Option(method.row[0], index)));
    this.menu.value = chosen;
    this.load();
  }

  get view() {
    return new View(this.canvas);
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  /** Takes up the method that the menu names. */
  load() {
    const { row, summary, playback } = data.methods[this.menu.value];
    const [name, cost, verdict] = row;
    Object.assign(this, { name, search: new Search(playback) });
    const { frames, turns, route, routeLength, isThinned } = this.search;

    const outcome = cost === "?" ? verdict : `${route.length ? "cost " : ""}${cost} · ${verdict}`;
    this.part("verdict").replaceChildren(element("span", outcome, toneOf(verdict)));
    this.part("summary").textContent = summary;
    this.note.textContent = [
      isThinned &&
        `${name} is thinned to ${count(frames.length)} of ${count(turns)} steps. All that it ` +
          "searched is shaded, but some labels and paths are missing.",
      route.length < routeLength &&
        `The route of ${name} is thinned to ${count(route.length)} of ${count(routeLength)} cells.`,
    ]
      .filter(Boolean)
      .join(" ");
    this.canvas.ariaLabel = `The board under ${name}. Arrow keys move from cell to cell.`;
  }

  /** Shows the search after `turn` steps. `cursor` is the tile in hand, or null. */
  show(turn, cursor, isKept) {
    const { turns, isWalk, isThinned, route } = this.search;
    const path = turn < turns ? this.search.pathAt(turn) : route;
    this.paint(turn, path, cursor, isKept);
    const last = turn < turns && path.at(-1);
    this.part("status").textContent = [
      `${count(turn)} of ${count(turns)} ${isWalk ? "cells of the route" : "nodes expanded"}`,
      last && `at ${place(last.at)}${last.turn < turn ? ` in step ${count(last.turn)}` : ""}`,
      isThinned && "thinned",
    ]
      .filter(Boolean)
      .join(" · ");
    this.part("labels").replaceChildren(...this.labels(turn, cursor));
  }

  paint(turn, path, cursor, isKept) {
    const { search, view } = this;
    const painter = new Painter(view);
    const reached = [...view.tiles()].filter((tile) => search.hasReached(tile, turn));
    const costs = painter.hasCosts ? search.leastCosts(turn, (frame) => frame.tile) : new Map();
    const isOver = turn >= search.turns;
    const colour = isOver ? ROUTE : TRIED;
    painter.rulers();
    painter.ground();
    painter.searched(reached);
    painter.line(path, colour);

    // Of those for one tile, the last is drawn.
    const badges = [
      ...(painter.hasCosts ? reached.map((tile) => [cornerOf(tile), { fill: SEARCHED }]) : []),
      ...(painter.hasCosts ? path.map(({ at }) => [at, { fill: SEARCHED, rim: colour }]) : []),
      ...(isOver ? [] : path.slice(-1).map(({ at }) => [at, { fill: TRIED, rim: DARK }])),
      ...ENDS,
    ].filter(([at]) => view.sees(at));
    for (const [tile, [at, style]] of new Map(badges.map((badge) => [tileOf(badge[0]), badge]))) {
      painter.badge(at, String(costs.get(tile) ?? ""), style);
    }
    painter.values();
    if (data.loss?.method === this.name && turn >= data.loss.turn) {
      painter.box(tileOf(data.loss.at), LOST, 2.5, [4, 5], 2.5);
    }
    if (cursor !== null) painter.box(cursor, DARK, isKept ? 2.5 : 1, [], -1);
  }

  /** The best label so far for each state in a tile, the cheapest first. */
  labels(turn, tile) {
    if (tile === null) return [element("p", "Tap or point at a cell to list its labels.", "quiet")];
    const name = (frame) =>
      frame.tile === tile ? `${TILE > 1 ? `${place(frame.at)} ` : ""}state ${frame.state}` : null;
    const labels = [...this.search.leastCosts(turn, name)]
      .sort((a, b) => a[1] - b[1])
      .map(([name, cost]) => `${name}: cost ${rounded(cost)}`);
    if (labels.length > MOST_LABELS) {
      labels.splice(MOST_LABELS, Infinity, `${labels.length - MOST_LABELS} more`);
    }
    if (!labels.length)
      labels.push(this.search.hasReached(tile, turn) ? "thinned away" : "no label");

    const corner = cornerOf(tile);
    const where = `${TILE > 1 ? `${TILE} × ${TILE} cells from` : "Cell"} ${place(corner)}`;
    const title = values ? `${where}, value ${values[tile]}` : where;
    const list = element("ul", "");
    list.append(...labels.map((label) => element("li", label)));
    return [element("p", isCell(corner) ? title : "Between floors"), list];
  }
}
