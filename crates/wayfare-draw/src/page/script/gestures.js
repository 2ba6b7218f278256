// What a mouse, fingers and the arrow keys do on a board: choose a tile, zoom and drag.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** A press that moves fewer pixels than this is a click. */
const WOBBLE = 6;
const WHEEL_PIXELS_TO_DOUBLE = 100;

/** The tile in hand, in both panes. It follows the mouse, unless a click has kept it. */
const cursor = { tile: data.loss ? tileOf(data.loss.at) : null, isKept: false };

const pixelOf = (event) => [event.offsetY, event.offsetX];
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function followPointers(pane, draw) {
  /** Where each pointer that is down was last seen. */
  const pressed = new Map();
  let isDrag = false;
  const tileUnder = (event) => tileOf(pane.view.spotAt(pixelOf(event)));

  const hover = (event) => {
    if (cursor.isKept || cursor.tile === tileUnder(event)) return;
    cursor.tile = tileUnder(event);
    draw();
  };
  const drag = (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    isDrag ||= distance(from, to) >= WOBBLE;
    if (!isDrag) return;
    const other = [...pressed.values()].find((it) => it !== from);
    pressed.set(event.pointerId, to);
    if (other)
      pane.view.zoom(distance(to, other) / (distance(from, other) || 1), pane.view.spotAt(other));
    else pane.view.drag(pair((axis) => to[axis] - from[axis]));
    draw();
  };
  const listeners = {
    pointerdown(event) {
      pressed.set(event.pointerId, pixelOf(event));
      isDrag = pressed.size > 1;
      pane.canvas.setPointerCapture(event.pointerId);
    },
    pointermove: (event) => (pressed.has(event.pointerId) ? drag : hover)(event),
    lostpointercapture: (event) => pressed.delete(event.pointerId),
    click(event) {
      if (isDrag) return;
      const tile = tileUnder(event);
      Object.assign(cursor, { tile, isKept: !cursor.isKept || tile !== cursor.tile });
      draw();
    },
    // A pinch on a touchpad comes as this too. The wheel alone scrolls the page.
    wheel(event) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const factor = 2 ** clamp(-event.deltaY / WHEEL_PIXELS_TO_DOUBLE, -0.5, 0.5);
      pane.view.zoom(factor, pane.view.spotAt(pixelOf(event)));
      draw();
    },
  };
  for (const [type, listener] of Object.entries(listeners)) {
    pane.canvas.addEventListener(type, listener);
  }
}

function followArrows(pane, draw) {
  pane.canvas.addEventListener("focus", () => {
    cursor.tile ??= pane.search.frames[0]?.tile ?? 0;
    draw();
  });
  pane.canvas.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(ARROWS, event.key) || event.altKey) return;
    event.preventDefault();
    const stride = TILE * (event.shiftKey ? 10 : 1);
    const moved = cornerOf(cursor.tile).map((it, axis) => it + ARROWS[event.key][axis] * stride);
    Object.assign(cursor, { tile: tileOf(moved), isKept: true });
    pane.view.reveal(cursor.tile);
    draw();
  });
}
