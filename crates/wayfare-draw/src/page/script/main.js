// Puts the page together, and handles the keys that work anywhere on it.

/** The methods are kept in the history, so that Back returns to the same two. */
const panes = (history.state ?? data.panes).map((chosen) => new Pane(chosen));
const player = new Player(panes, draw);

function draw() {
  player.show();
  for (const pane of panes) pane.show(player.turnOf(pane), cursor.tile, cursor.isKept);
  document.body.classList.toggle("zoomed", lens.zoom > 1);
  document.body.classList.toggle("tinted", !hasDots(panes[0].view));
}

/** Zooms towards the tile that is kept, or else the middle. */
function zoom(factor) {
  const { view } = panes[0];
  view.zoom(factor, cursor.isKept ? cornerOf(cursor.tile).map((it) => it + TILE / 2) : view.middle);
  draw();
}

const KEYS = {
  " ": () => player.playOrPause(),
  ",": () => player.step(-1),
  ".": () => player.step(1),
  "+": () => zoom(2),
  "=": () => zoom(2),
  "-": () => zoom(0.5),
  0: () => zoom(0),
  Escape: () => {
    cursor.isKept = false;
    draw();
  },
};

/** Space works a control that was reached with Tab, but not one that was merely clicked. */
let isTabbing = false;

function press(event) {
  isTabbing ||= event.key === "Tab";
  const hasOwnSpace =
    isTabbing && event.key === " " && event.target.matches("button, select, #race");
  if (!Object.hasOwn(KEYS, event.key) || hasOwnSpace || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
}

statePuzzle();
fillLegends();
fillCards();
byId("panes").style.setProperty("--tallness", Math.min(4, board.sides[0] / board.sides[1]));
for (const pane of panes) {
  byId("panes").append(pane.root);
  byId("notes").append(pane.note);
  pane.menu.addEventListener("change", () => {
    player.change(pane);
    history.replaceState(
      panes.map((it) => it.menu.value),
      "",
    );
  });
  followPointers(pane, draw);
  followArrows(pane, draw);
}
for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", KEYS[button.dataset.key]);
}
addEventListener("keydown", press);
addEventListener("pointerdown", () => (isTabbing = false));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
new ResizeObserver(draw).observe(panes[0].canvas);
draw();
