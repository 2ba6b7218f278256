"""Reads a pane as a person would: by its colours, its text, and the numbers along its edges."""

import re

PHONE = (390, 720)

NOTE_WRITING = """
const pen = CanvasRenderingContext2D.prototype, { scale, clip, fillText } = pen;
// Each drawing is scaled, given its rulers, and then clipped to the board.
pen.scale = function (...args) {
  Object.assign(this.canvas, { writing: [], isClipped: false });
  scale.apply(this, args);
};
pen.clip = function () {
  this.canvas.isClipped = true;
  clip.call(this);
};
pen.fillText = function (text, x, y, ...rest) {
  const ruler = this.canvas.isClipped ? null : Number(this.textAlign === "center");
  this.canvas.writing.push({ text: String(text), at: [y, x], ruler });
  fillText.call(this, text, x, y, ...rest);
};
"""
COLOURS_AT = """(canvas, points) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const firsts = points.map(({ x, y }) => 4 * (Math.floor(y) * canvas.width + Math.floor(x)));
  return firsts.map((first) => [...data.slice(first, first + 3)]);
}"""
HAS_COLOUR = """(canvas, colour) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((_, at) => at % 4 === 0 && colour.every((it, part) => data[at + part] === it));
}"""


class Pane:
    def __init__(self, root):
        self.root = root
        self.canvas, self.status, self.panel = map(root.locator, ["canvas", ".status", ".labels"])

    def choose(self, method):
        self.root.get_by_label("Method").select_option(label=method)

    def texts(self):
        """What is written on the board."""
        return {it["text"] for it in self._writing() if it["ruler"] is None}

    def rulers(self):
        """The pixel of each row that is numbered, and of each column."""
        writing = self._writing()
        return [
            {int(it["text"]): it["at"][axis] for it in writing if it["ruler"] == axis}
            for axis in (0, 1)
        ]

    def points(self, cells):
        """Where the middles of cells lie on the canvas."""

        def along(ruler, number):
            (first, start), *_, (last, end) = ruler.items()
            return start + (number - first) * (end - start) / (last - first)

        rows, cols = self.rulers()
        return [{"x": along(cols, col), "y": along(rows, row)} for row, col in cells]

    def hover(self, *cell):
        self.canvas.hover(position=self.points([cell])[0])

    def click(self, *cell):
        self.canvas.click(position=self.points([cell])[0])

    def tap(self, *cell):
        self.canvas.tap(position=self.points([cell])[0])

    def colours(self, cells):
        return [tuple(it) for it in self.canvas.evaluate(COLOURS_AT, self.points(cells))]

    def has(self, colour):
        return self.canvas.evaluate(HAS_COLOUR, list(colour))

    def swatch(self, selector, part="backgroundColor"):
        """A colour in the legend."""
        swatch = self.root.page.locator(f".legend {selector}")
        colour = swatch.evaluate(f"it => getComputedStyle(it).{part}")
        return tuple(map(int, re.findall(r"\d+", colour)))

    def _writing(self):
        return self.canvas.evaluate("canvas => canvas.writing")


def panes(page):
    return [Pane(root) for root in page.locator(".pane").all()]
