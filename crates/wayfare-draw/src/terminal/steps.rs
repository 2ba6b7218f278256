//! The table of a route's steps.

use unicode_width::UnicodeWidthStr;
use wayfare::Route;

use super::signs::sign;
use super::{Terminal, joined};
use crate::Scene;
use crate::states::StateColours;
use crate::text::{self, left_aligned, right_aligned};

const HEADINGS: [&str; 6] = ["step", "  cell", "value", "state", "price", "total"];
const CELL: usize = 1;
const STATE: usize = 3;
const DIGITS: usize = 7;

pub(super) fn list(terminal: &Terminal, scene: &Scene, route: &Route) -> String {
    let totals: Vec<_> = wayfare_io::totals(route).collect();
    let signs: Vec<_> = scene.legs().map(|leg| sign(&leg)).collect();
    let row = |step: usize| {
        let at = route.path[step];
        let before = step.checked_sub(1);
        let way = before.map_or(' ', |before| signs[before]);
        [
            step.to_string(),
            format!("{way} {}", scene.place(at)),
            scene.label(at),
            text::shortened(&route.states[step], terminal.width.saturating_sub(50).max(12)),
            before.map(|it| text::rounded(route.step_costs[it], DIGITS)).unwrap_or_default(),
            text::rounded(totals[step], DIGITS),
        ]
    };
    let count = route.path.len();
    let kept = (terminal.height / 3).max(1);
    let hidden = if count > terminal.height.max(3) { kept..count - kept } else { count..count };
    let rows: Vec<_> = (0..hidden.start).chain(hidden.end..count).map(|it| (it, row(it))).collect();

    let width = |column: usize| {
        rows.iter().map(|(_, row)| row[column].width()).fold(HEADINGS[column].len(), usize::max)
    };
    let widths: [usize; 6] = std::array::from_fn(width);
    let aligned = |row: &[String; 6]| -> [String; 6] {
        std::array::from_fn(|column| match column {
            CELL | STATE => left_aligned(&row[column], widths[column]),
            _ => right_aligned(&row[column], widths[column]),
        })
    };

    let colours = StateColours::new(scene);
    let mut lines = vec![terminal.faint(&aligned(&HEADINGS.map(String::from)).join("  "))];
    for (step, row) in &rows {
        if *step == hidden.end {
            lines.push(terminal.faint(&format!("   ⋮  {} more steps", hidden.len())));
        }
        let mut fields = aligned(row);
        if colours.legend.len() > 1 {
            fields[STATE] = terminal.on(colours.along_path[*step], &fields[STATE]);
        }
        lines.push(fields.join("  "));
    }
    joined(lines)
}
