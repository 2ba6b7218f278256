//! A larger board: two columns of text for a cell or, if that does not fit, for a block of cells.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;
use wayfare::Position;

use super::signs::{self, arrow, sign};
use super::{Terminal, joined};
use crate::Scene;
use crate::colour::{DISTINCT, INK, Rgb};
use crate::shading::Shading;
use crate::sheet::Sheet;
use crate::states::StateColours;
use crate::text::{left_aligned, right_aligned};

/// The start and the goal. No map is likely to hold these.
const ENDS: [char; 2] = ['●', '◎'];
const STRIDES_TRIED: usize = 32;

pub(super) fn draw(terminal: &Terminal, scene: &Scene) -> String {
    let floor_rows = scene.board.rows() / scene.board.floors().unwrap_or(1);
    let margin = (floor_rows - 1 + scene.origin).to_string().len();
    let room = (terminal.height.max(1), (terminal.width.saturating_sub(margin + 1) / 2).max(1));
    let (sheet, stride) = fitted(scene, room);
    let (rows, cols) = sheet.size();
    let shows_values = stride == 1 && scene.board.positions().all(|it| scene.label(it).width() < 3);

    let shading = Shading::new(scene);
    let marks = marks(scene, &sheet, stride);
    let first_cell = |(row, col): Position| sheet.cell((row * stride, col * stride));
    let block = |block: Position| {
        let colour = shading.block(&sheet, block, stride);
        match (marks.get(&block), first_cell(block)) {
            (Some(&(mark, colour)), _) => terminal.on(colour, &format!("{mark} ")),
            (_, None) => "  ".to_owned(),
            (_, Some(at)) if shows_values => {
                terminal.on(colour, &left_aligned(&scene.label(at), 2))
            }
            _ if terminal.colour => terminal.on(colour, "  "),
            _ => shade(colour).to_owned(),
        }
    };
    let line = |row: usize| {
        let name =
            first_cell((row, 0)).map(|at| (scene.board.triple(at).1 + scene.origin).to_string());
        let name = right_aligned(&name.unwrap_or_default(), margin);
        let blocks: String = (0..cols.div_ceil(stride)).map(|col| block((row, col))).collect();
        format!("{} {blocks}", terminal.faint(&name))
    };

    let mut key = format!("{} start  {} goal  {}", ENDS[0], ENDS[1], scene.size());
    if stride > 1 {
        key += &format!(", {stride} x {stride} to a block");
    }
    let order =
        scene.board.floors().map(|_| format!("floors from the left, {} across", sheet.across));
    let more = signs::key(scene).into_iter().chain(order).reduce(|all, next| all + "  " + &next);
    let key = [key].into_iter().chain(more).map(|line| terminal.faint(&line));
    joined((0..rows.div_ceil(stride)).map(line).chain(key).skip_while(|it| it.trim().is_empty()))
}

/// The sheet, and the side of the blocks in which it fits so many lines and blocks to a line.
fn fitted(scene: &Scene, room: (usize, usize)) -> (Sheet, usize) {
    let sheet = Sheet::new(scene.board, room.1 as f64 / room.0 as f64);
    let needed = |(rows, cols): (usize, usize)| rows.div_ceil(room.0).max(cols.div_ceil(room.1));
    let least = needed(sheet.size());
    // Floors are kept apart, unless there are so many that the gutters would take the room.
    let apart = (0..STRIDES_TRIED).map(|it| least + it * least.div_ceil(STRIDES_TRIED));
    let mut apart = apart.map(|stride| (sheet.in_blocks(stride), stride));
    apart.find(|(sheet, stride)| needed(sheet.size()) <= *stride).unwrap_or((sheet, least))
}

/// For each block on the route, the way that the walker last left it, and then the two ends.
fn marks(scene: &Scene, sheet: &Sheet, stride: usize) -> HashMap<Position, (char, Rgb)> {
    let block = |&at: &Position| (sheet.spot(at).0 / stride, sheet.spot(at).1 / stride);
    let arrows = scene.legs().zip(StateColours::new(scene).along_path).map(|(leg, colour)| {
        let (from, to) = (block(&leg.from), block(&leg.to));
        let between = arrow(to.0 as i64 - from.0 as i64, to.1 as i64 - from.1 as i64);
        (from, (if leg.is_direct() { between } else { sign(&leg) }, colour))
    });
    let ends = scene.ends().into_iter().zip(ENDS).zip([DISTINCT[4], INK]);
    let ends = ends.flat_map(|((cells, mark), colour)| {
        cells.iter().map(move |at| (block(at), (mark, colour)))
    });
    arrows.chain(ends).collect()
}

/// More ink for a darker colour.
fn shade(colour: Rgb) -> &'static str {
    match colour.lightness() {
        0.85.. => "· ",
        0.65.. => "░░",
        0.5.. => "▒▒",
        0.3.. => "▓▓",
        _ => "██",
    }
}
