// The page round the panes: the tables, the player and the keys.

const byId = (id) => document.getElementById(id);
const [play, scrub, speed, race] = ["play", "scrub", "speed", "race"].map(byId);
const STEPS_PER_SECOND = 4;
const LONGEST_PLAY_SECONDS = 15;
/** Searches of more different lengths than this are not raced: the shorter would be a blink. */
const FAIR_RACE = 10;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Steps of the longer search. It has a fraction while playing. */
let position = 0;
/** The tile in hand, in both panes. */
let cursor = data.loss ? tileOf(data.loss.at) : null;
let animation = null;

const panes = data.panes.map(addPane);
const length = () => Math.max(...panes.map((pane) => pane.turns));

function fillTable(table, headings, rows) {
  table
    .createTHead()
    .insertRow()
    .append(...headings.map((heading) => element("th", heading)));
  const body = table.createTBody();
  for (const row of rows) body.insertRow().append(...row.map((text) => element("td", text)));
}

function describe() {
  const [rows, cols] = board.size;
  const isCropped = rows > board.rows || cols > board.cols;
  const sides = hasFloors ? [sheet.floors, ...sheet.floor] : sheet.floor;
  const corner = place([board.top, board.left]);
  const part = `the ${count(board.rows)} × ${count(board.cols)} from ${corner} `;
  byId("title").textContent = data.title;
  document.title = `${data.title} · wayfare`;
  byId("size").textContent =
    `${sides.map(count).join(" × ")} cells` +
    (isCropped ? `, cropped to ${hasFloors ? "" : part}where the searches went` : "");
  byId("floor-key").hidden = !hasFloors;
  byId("link-key").hidden = !data.methods.some(({ playback: { frames, route } }) =>
    [...frames.map((frame) => frame.at(-1)), ...route].some((point) => point[2] === "link"),
  );
  fillTable(
    byId("methods"),
    data.headings,
    data.methods.map((method) => method.row),
  );
  for (const { cells } of byId("methods").tBodies[0].rows)
    cells[2].className = toneOf(cells[2].textContent);
  byId("remarks").append(...data.remarks.map((remark) => element("p", remark, "quiet")));
  if (!data.loss) return;
  byId("loss").hidden = byId("lost-key").hidden = false;
  byId("loss-opening").textContent = data.loss.opening;
  fillTable(byId("loss-labels"), data.loss.headings, data.loss.rows);
  byId("loss-moral").textContent = data.loss.moral;
}

function addPane(chosen) {
  const root = byId("pane").content.firstElementChild.cloneNode(true);
  const [pane, menu] = [new Pane(root), root.querySelector("select")];
  menu.append(...data.methods.map((method, index) => new Option(method.row[0], index)));
  menu.value = chosen;
  pane.choose(data.methods[chosen]);
  menu.addEventListener("change", () => {
    pane.choose(data.methods[menu.value]);
    showResults();
  });

  const { canvas } = pane;
  for (const type of ["pointermove", "pointerdown"]) {
    canvas.addEventListener(type, (event) => point(pane.tileUnder(event)));
  }
  canvas.addEventListener("focus", () => point(cursor ?? pane.frames[0]?.tile ?? 0));
  canvas.addEventListener("keydown", moveCursor);
  byId("panes").append(root);
  return pane;
}

function point(tile) {
  if (tile === cursor) return;
  cursor = tile;
  draw();
}

function moveCursor(event) {
  if (!Object.hasOwn(ARROWS, event.key)) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 10 : 1));
  const within = (index, tiles) => Math.max(0, Math.min(tiles - 1, index));
  const row = within(Math.floor(cursor / TILE_COLS) + down, TILE_ROWS);
  point(row * TILE_COLS + within((cursor % TILE_COLS) + right, TILE_COLS));
}

function draw() {
  const steps = Math.floor(position);
  Object.assign(scrub, { max: length(), value: steps });
  for (const pane of panes) {
    const stretched = Math.ceil((steps * pane.turns) / Math.max(1, length()));
    pane.show(Math.min(pane.turns, race.checked ? steps : stretched), cursor);
  }
}

function seek(steps) {
  pause();
  position = Math.max(0, Math.min(length(), steps));
  draw();
}

function showResults() {
  race.checked = panes.every((pane) => pane.isSearch && pane.turns * FAIR_RACE >= length());
  seek(length());
}

function pause() {
  cancelAnimationFrame(animation);
  animation = null;
  play.textContent = "Play";
  panes.forEach((pane) => pane.part("labels").setAttribute("aria-live", "polite"));
}

function playOrPause() {
  if (animation !== null) return pause();
  if (position >= length()) position = 0;
  play.textContent = "Pause";
  // A screen reader could not keep up.
  panes.forEach((pane) => pane.part("labels").setAttribute("aria-live", "off"));
  let before = performance.now();
  const advance = () => {
    const now = performance.now();
    const pace = Math.max(STEPS_PER_SECOND, length() / LONGEST_PLAY_SECONDS) * speed.value;
    position = Math.min(length(), position + (pace * (now - before)) / 1000);
    before = now;
    draw();
    if (position < length()) animation = requestAnimationFrame(advance);
    else pause();
  };
  advance();
}

const step = (by) => () => seek(Math.floor(position) + by);
const KEYS = { " ": playOrPause, ",": step(-1), ".": step(1) };

function press(event) {
  const hasOwnSpace = event.key === " " && event.target.matches("button, select, #race");
  if (!Object.hasOwn(KEYS, event.key) || hasOwnSpace || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
}

function fit() {
  panes.forEach((pane) => pane.fit());
  draw();
}

describe();
play.addEventListener("click", playOrPause);
byId("back").addEventListener("click", step(-1));
byId("forward").addEventListener("click", step(1));
scrub.addEventListener("input", () => seek(scrub.valueAsNumber));
race.addEventListener("change", draw);
addEventListener("keydown", press);
addEventListener("resize", fit);
picture.addEventListener("load", fit);
fit();
showResults();
