//! A small board: every value is shown, and the arrows go in the gaps between cells. A step that
//! has no gap to go in, being a link or a change of floor, puts its sign on both its cells.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;
use wayfare::Position;

use super::signs::{self, sign};
use super::{Terminal, joined};
use crate::Scene;
use crate::colour::{FLOOR, Rgb, WALL};
use crate::shading::Shading;
use crate::states::StateColours;
use crate::text::{left_aligned, right_aligned};

const BETWEEN_FLOORS: &str = "  ";

/// A floor, and a line and a place on its drawing. Cells have odd lines and places, and the gaps
/// around them have even ones, so that an arrow over a joined edge lies outside the board.
type Slot = (usize, usize, usize);

/// The drawing, unless it does not fit.
pub(super) fn draw(terminal: &Terminal, scene: &Scene) -> Option<String> {
    let floors = scene.board.floors().unwrap_or(1);
    let (rows, cols) = (scene.board.rows() / floors, scene.board.cols());
    if scene.board.rows().saturating_mul(cols) > terminal.height * terminal.width {
        return None;
    }
    let labels = scene.board.positions().map(|at| scene.label(at).width());
    let width = labels.max()?.max(1);
    let margin = (rows - 1 + scene.origin).to_string().len();
    let arrows = arrows(scene);
    let is_outside = |index: usize, side: usize| index.is_multiple_of(2 * side);
    let edge = (
        usize::from(arrows.keys().any(|slot| is_outside(slot.1, rows))),
        usize::from(arrows.keys().any(|slot| is_outside(slot.2, cols))),
    );
    let caption = scene.board.floors().map(|_| scene.floor_name(floors - 1));
    let grid_width = margin + cols * (width + 3) + edge.1;
    let full_width = grid_width.max(caption.as_ref().map_or(0, String::len));
    let across = (terminal.width + BETWEEN_FLOORS.len()) / (full_width + BETWEEN_FLOORS.len());
    let height = 2 * (rows + edge.0 + usize::from(caption.is_some()));
    if across == 0 || floors.div_ceil(across) * height > terminal.height {
        return None;
    }

    let colours = StateColours::new(scene).along_path;
    let drawing = Drawing {
        terminal,
        scene,
        shading: Shading::new(scene),
        on_route: scene.path().iter().copied().zip(colours).collect(),
        arrows,
        leaps: leaps(scene),
        rows,
        cols,
        width,
        margin,
        edge,
    };
    let padding = " ".repeat(full_width - grid_width);
    let floor = |floor: usize| -> Vec<String> {
        let caption = caption.as_ref().map(|_| scene.floor_name(floor));
        let above = caption.into_iter().chain([drawing.heading()]);
        let above = above
            .map(|text| terminal.faint(&text) + &" ".repeat(full_width.saturating_sub(text.len())));
        above.chain(drawing.lines(floor).map(|line| line + &padding)).collect()
    };
    let mut lines = Vec::new();
    for band in (0..floors).map(floor).collect::<Vec<_>>().chunks(across) {
        lines.extend((!lines.is_empty()).then(String::new));
        let line = |line: usize| band.iter().map(|it| &*it[line]).collect::<Vec<_>>();
        lines.extend((0..band[0].len()).map(|it| line(it).join(BETWEEN_FLOORS)));
    }
    let key = signs::key(scene);
    lines.extend((!key.is_empty()).then(|| terminal.faint(&key.join("  "))));
    Some(joined(lines))
}

struct Drawing<'a> {
    terminal: &'a Terminal,
    scene: &'a Scene<'a>,
    shading: Shading<'a>,
    on_route: HashMap<Position, Rgb>,
    arrows: HashMap<Slot, char>,
    leaps: HashMap<Position, [Option<char>; 2]>,
    /// The rows and columns of a floor.
    rows: usize,
    cols: usize,
    /// The columns of text for a value, and for the number of a row.
    width: usize,
    margin: usize,
    /// 1 or 0, for whether the gaps above and below the board are drawn, and that on its right.
    edge: (usize, usize),
}

impl Drawing<'_> {
    fn number(&self, index: usize) -> String {
        (index + self.scene.origin).to_string()
    }

    fn heading(&self) -> String {
        let numbers = (0..self.cols).map(|col| right_aligned(&self.number(col), self.width + 3));
        " ".repeat(self.margin - 1) + &numbers.collect::<String>()
    }

    fn lines(&self, floor: usize) -> impl Iterator<Item = String> {
        (1 - self.edge.0..2 * self.rows + self.edge.0).map(move |line| {
            let piece = |place: usize| match (line % 2, place % 2) {
                (1, 1) => self.cell((floor * self.rows + line / 2, place / 2)),
                _ => self.gap((floor, line, place)),
            };
            let name = if line % 2 == 1 { self.number(line / 2) } else { String::new() };
            let pieces: String = (0..2 * self.cols + self.edge.1).map(piece).collect();
            self.terminal.faint(&right_aligned(&name, self.margin)) + &pieces
        })
    }

    fn cell(&self, at: Position) -> String {
        let colour = self.on_route.get(&at).copied();
        let [open, close] = match self.scene.ends().iter().any(|cells| cells.contains(&at)) {
            true => ['(', ')'],
            false if colour.is_some() => ['[', ']'],
            false => [' ', ' '],
        };
        let [entered, left] = self.leaps.get(&at).copied().unwrap_or_default();
        let label = right_aligned(&self.scene.label(at), self.width);
        let text = format!("{}{label}{}", entered.unwrap_or(open), left.unwrap_or(close));
        self.terminal.on(colour.unwrap_or_else(|| self.shading.cell(at)), &text)
    }

    fn gap(&self, slot @ (floor, line, place): Slot) -> String {
        let arrow = self.arrows.get(&slot).unwrap_or(&' ').to_string();
        let text = match place % 2 {
            1 => left_aligned(&right_aligned(&arrow, self.width + 1), self.width + 2),
            _ => arrow,
        };
        if !(1..2 * self.rows).contains(&line) || !(1..2 * self.cols).contains(&place) {
            return text;
        }
        // Blocked cells join up into walls.
        let sides = |index: usize| [(index - 1) / 2, index / 2].into_iter();
        let is_blocked = |row, col| self.scene.level((floor * self.rows + row, col)).is_none();
        let is_wall = sides(line).all(|row| sides(place).all(|col| is_blocked(row, col)));
        self.terminal.on(if is_wall { WALL } else { FLOOR }, &text)
    }
}

/// The arrows between neighbours. One over a joined edge is shown on both sides of the board.
fn arrows(scene: &Scene) -> HashMap<Slot, char> {
    let mut arrows = HashMap::new();
    for leg in scene.legs().filter(|leg| !leg.leaps()) {
        let Some(offset) = leg.offset.filter(|it| it.rows.abs().max(it.cols.abs()) == 1) else {
            continue;
        };
        let new = sign(&leg);
        for (at, way) in [(leg.from, 1), (leg.to, -1)] {
            let (floor, row, col) = scene.board.triple(at);
            let beside = |index: usize, by: i32| 2 * index + (1 + way * by) as usize;
            let slot = (floor, beside(row, offset.rows), beside(col, offset.cols));
            let arrow = arrows.entry(slot).or_insert(new);
            *arrow = match new {
                _ if *arrow == new => new,
                '←' | '→' => '↔',
                '↑' | '↓' => '↕',
                _ => '╳',
            };
        }
    }
    arrows
}

/// For a cell, the sign of a leap into it, and of one out of it.
fn leaps(scene: &Scene) -> HashMap<Position, [Option<char>; 2]> {
    let mut leaps = HashMap::<_, [_; 2]>::new();
    for leg in scene.legs().filter(|leg| leg.leaps()) {
        leaps.entry(leg.to).or_default()[0] = Some(sign(&leg));
        leaps.entry(leg.from).or_default()[1] = Some(sign(&leg));
    }
    leaps
}
