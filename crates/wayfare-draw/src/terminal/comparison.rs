//! A comparison of methods, and their tables of best costs.

use std::iter;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;
use wayfare::Position;
use wayfare_lab::Comparison;

use super::{Terminal, joined};
use crate::Scene;
use crate::remarks::{ENTRY_HEADINGS, Explanation, FATE_HEADINGS, entry_row, remarks};
use crate::text::{align, rounded};

/// The most rows and columns of a best-cost table. The judges' boards fit.
const TABLE_SIDE: usize = 100;
const WIDEST_PROSE: usize = 100;

impl Terminal {
    /// A line for each method, the remarks on them, and why `stateless` is wrong if it is.
    pub fn comparison(&self, scene: &Scene, comparison: &Comparison) -> String {
        let rows = comparison.entries.iter().map(entry_row);
        let mut parts = vec![self.table(ENTRY_HEADINGS.map(String::from), rows, &[0, 2])];
        parts.extend(remarks(comparison, self.spell).iter().map(|remark| self.wrapped(remark)));
        if let Some(Explanation { opening, rows, moral }) = Explanation::new(scene, comparison) {
            let labels = self.table(FATE_HEADINGS.map(String::from), rows.into_iter(), &[0, 1, 4]);
            parts.extend([self.wrapped(&opening), labels, self.wrapped(&moral)]);
        }
        parts.join("\n")
    }

    /// The board's values, and then for each method that has a trace, the least cost at which it
    /// expanded each cell. A large board is cut to the part round its first start.
    pub fn cost_tables(&self, scene: &Scene, comparison: &Comparison) -> String {
        let (rows, cols) = (scene.board.rows(), scene.board.cols());
        let start = scene.ends()[0].first().copied().unwrap_or_default();
        let window = [around(start.0, rows), around(start.1, cols)];
        let part = match rows.max(cols) > TABLE_SIDE {
            true => format!(", cut to {} x {} cells", window[0].len(), window[1].len()),
            false => String::new(),
        };
        let mut parts =
            vec![format!("board{part}\n{}", self.grid(scene, &window, |at| scene.label(at)))];
        for entry in &comparison.entries {
            let Some(trace) = &entry.run.trace else { continue };
            let cost = |at| match trace.costs.get(&at) {
                Some(&cost) => rounded(cost, 6),
                None => if scene.level(at).is_some() { "-" } else { "#" }.to_owned(),
            };
            let when = if entry.run.outcome.is_err() { ", when it gave up" } else { "" };
            let grid = self.grid(scene, &window, cost);
            parts.push(format!("{}: best cost per cell{when}\n{grid}", entry.name()));
        }
        parts.join("\n")
    }

    fn grid(
        &self,
        scene: &Scene,
        [rows, cols]: &[Range<usize>; 2],
        text: impl Fn(Position) -> String,
    ) -> String {
        let number = |index: usize| (index + scene.origin).to_string();
        let headings = iter::once(String::new()).chain(cols.clone().map(number));
        let line = |row| {
            let cells = cols.clone().map(|col| text((row, col)));
            iter::once(scene.row_name(row) + ":").chain(cells).collect::<Vec<_>>()
        };
        self.table(headings.collect(), rows.clone().map(line), &[])
    }

    /// Columns under faint headings. All but the `left` ones are aligned to the right.
    fn table<Row: Into<Vec<String>>>(
        &self,
        headings: Row,
        rows: impl Iterator<Item = Row>,
        left: &[usize],
    ) -> String {
        let mut rows: Vec<_> = iter::once(headings).chain(rows).map(Row::into).collect();
        align(&mut rows, left);
        let mut lines = rows.iter().map(|row| row.join("  "));
        joined(
            lines.next().map(|headings| self.faint(headings.trim_end())).into_iter().chain(lines),
        )
    }

    fn wrapped(&self, text: &str) -> String {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if line.width() + word.width() < self.width.min(WIDEST_PROSE) => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        joined(lines)
    }
}

/// As much of `0..length` as a table shows, with `index` near its middle.
fn around(index: usize, length: usize) -> Range<usize> {
    let end = length.min(index.saturating_sub(TABLE_SIDE / 2) + TABLE_SIDE);
    end.saturating_sub(TABLE_SIDE)..end
}
