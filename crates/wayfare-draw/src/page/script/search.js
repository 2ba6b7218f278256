// One method's search, and what it knew after any turn. A frame is one label being expanded.

const NO_PARENT = -1;

function framesOf(columns) {
  const [turns, parents, rows, cols] = ["turns", "parents", "rows", "cols"].map((name) =>
    sums(columns[name]),
  );
  const frames = [];
  turns.forEach((turn, index) => {
    const [parent, at] = [frames[parents[index]], [rows[index], cols[index]]];
    frames.push({
      turn,
      parent,
      at,
      tile: tileOf(at),
      way: columns.ways[index],
      state: columns.names[columns.states[index]],
      cost: (parent?.cost ?? 0) + columns.prices[index],
      hasWholePath: parent?.hasWholePath ?? parents[index] === NO_PARENT,
    });
  });
  return frames;
}

class Search {
  constructor({ turns, firstTurns, search, route, routeLength }) {
    Object.assign(this, { turns, routeLength, isWalk: !search });
    this.firstTurns = sums(firstTurns);
    this.route = framesOf(route);
    this.frames = search ? framesOf(search) : this.route;
  }

  get isThinned() {
    return this.frames.length < this.turns;
  }

  hasReached(tile, turn) {
    return this.firstTurns[tile] > 0 && this.firstTurns[tile] <= turn;
  }

  /** The frames of the path being tried or, if thinning has cut that, of the last one before it. */
  pathAt(turn) {
    const path = [];
    const last = this.frames.findLast((frame) => frame.turn <= turn && frame.hasWholePath);
    for (let frame = last; frame; frame = frame.parent) path.push(frame);
    return path.reverse();
  }

  /** The least cost so far for each key. Frames whose key is null are passed over. */
  leastCosts(turn, keyOf) {
    const least = new Map();
    for (const frame of this.frames) {
      if (frame.turn > turn) break;
      const key = keyOf(frame);
      if (key !== null) least.set(key, Math.min(frame.cost, least.get(key) ?? Infinity));
    }
    return least;
  }
}
