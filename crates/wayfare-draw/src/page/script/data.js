// The page's data, and the names of places in it. A pair is always [down, across].

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { board } = data;
const { sheet } = board;

function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** The numbers that have these differences. */
function sums(differences) {
  let sum = 0;
  return differences.map((difference) => (sum += difference));
}

const picture = Object.assign(new Image(), { src: board.picture.url });
await new Promise((resolve) => picture.addEventListener("load", resolve));
/** The value of each tile, if a tile is one cell. */
const values = board.values && (await unpacked(board.values));
for (const method of data.methods) method.playback = await unpacked(method.playback);

/** An element that holds text. Nothing here is ever parsed as markup. */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const pair = (ofAxis) => [ofAxis(0), ofAxis(1)];
const clamp = (number, least, most) => Math.max(least, Math.min(most, number));
const count = (number) => number.toLocaleString("en");
const toneOf = (verdict) =>
  ({ right: "right", "too dear": "wrong", "missed the route": "wrong" })[verdict] ?? "";

/** A number to so many significant digits. Only decimals are ever rounded away. */
function rounded(number, digits = 7) {
  const hasNoDecimals = Math.abs(number) >= 10 ** digits;
  return String(hasNoDecimals ? Math.round(number) : Number(number.toPrecision(digits)));
}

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

/** Cells along a tile, the unit that is shaded and pointed at. */
const TILE = board.tile;
const TILES = board.sides.map((cells) => Math.ceil(cells / TILE));
const tileIndex = (at, axis) =>
  clamp(Math.floor((at[axis] - board.corner[axis]) / TILE), 0, TILES[axis] - 1);
/** The tile that holds a spot, or the nearest one. */
const tileOf = (at) => tileIndex(at, 0) * TILES[1] + tileIndex(at, 1);
const cornerOf = (tile) => [
  board.corner[0] + Math.floor(tile / TILES[1]) * TILE,
  board.corner[1] + (tile % TILES[1]) * TILE,
];
