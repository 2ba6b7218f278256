// All that stays the same while the searches play: the puzzle, the legends and the tables.

function statePuzzle() {
  const { summary = "", state, settings = [] } = data.rule;
  const named = (cells, noun) => (cells.length === 1 ? place(cells[0]) : `any ${noun}`);
  const isCropped = board.size.some((side, axis) => side > board.sides[axis]);
  const sides = hasFloors ? [sheet.floors, ...sheet.floor] : sheet.floor;
  const part = `the ${board.sides.map(count).join(" × ")} from ${place(board.corner)} `;
  document.title = `${data.title} · wayfare`;
  byId("title").textContent = data.title;
  byId("task").textContent =
    `Find the cheapest route from ${named(data.starts, "start")} to ${named(data.goals, "goal")}.`;
  const pieces = summary.split(/`([^`]+)`/);
  byId("rule").append(...pieces.map((text, index) => (index % 2 ? element("code", text) : text)));
  byId("size").textContent =
    `${sides.map(count).join(" × ")} cells` +
    (isCropped ? `, cropped to ${hasFloors ? "" : part}where the searches went` : "");
  byId("naming").textContent = `${hasFloors ? "floor," : ""}row,column`;
  fillTerms(byId("settings"), settings);
  if (state) {
    byId("state").textContent = state === "none" ? "This rule needs none." : `Here: ${state}.`;
  }
  byId("terrain").hidden = !/terrain/.test(summary + settings);
}

function legendItem(swatch, style, text) {
  const item = element("li", text ?? "");
  Object.assign(swatch.style, style);
  item.prepend(swatch);
  return item;
}

function fillLegends() {
  const { kinds, more, scale, usual } = board.legend;
  const items = kinds.map(({ value, colour, ink, note }) =>
    legendItem(element("span", value), { background: colour, color: ink }, note),
  );
  if (more) items.push(element("li", `and ${count(more)} more`));
  if (scale) {
    const background = `linear-gradient(to right, ${scale.colours})`;
    const item = legendItem(element("span", "", "scale"), { background }, scale.ends[1]);
    item.prepend(`weight ${scale.ends[0]}`);
    items.unshift(item);
  }
  byId("kinds").append(...items);
  byId("marks").style.setProperty("--usual", usual);
  byId("floor-key").hidden = !hasFloors;
  byId("lost-key").hidden = !data.loss;
  byId("link-key").hidden = !data.methods.some(({ playback: { search, route } }) =>
    [search, route].some((columns) => columns?.ways.includes("link")),
  );
}

function fillTerms(list, terms) {
  for (const [term, meaning] of terms) {
    const entry = element("div", "");
    entry.append(element("dt", term), " ", element("dd", meaning));
    list.append(entry);
  }
}

function fillTable(table, headings, rows) {
  const head = table.createTHead().insertRow();
  head.append(...headings.map((heading) => element("th", heading)));
  const body = table.createTBody();
  for (const row of rows) body.insertRow().append(...row.map((text) => element("td", text)));
}

function fillCards() {
  const rows = data.methods.map((method) => method.row);
  const summaries = data.methods.map((method) => [method.row[0], method.summary]);
  fillTable(byId("methods"), data.headings, rows);
  for (const { cells } of byId("methods").tBodies[0].rows) {
    cells[2].className = toneOf(cells[2].textContent);
  }
  fillTerms(byId("summaries"), summaries);
  byId("remarks").append(...data.remarks.map((remark) => element("p", remark, "quiet")));
  if (!data.loss) return;
  byId("loss").hidden = false;
  byId("loss-opening").textContent = data.loss.opening;
  fillTable(byId("loss-labels"), data.loss.headings, data.loss.rows);
  byId("loss-moral").textContent = data.loss.moral;
}
