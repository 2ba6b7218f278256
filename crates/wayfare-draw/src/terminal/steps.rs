//! The table of a route's steps.

use wayfare::Route;

use super::signs::sign;
use super::{Terminal, joined};
use crate::Scene;
use crate::states::StateColours;
use crate::text::{self, align};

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
        vec![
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
    let shown = (0..hidden.start).chain(hidden.end..count);
    let mut rows = vec![HEADINGS.map(String::from).to_vec()];
    rows.extend(shown.clone().map(row));
    align(&mut rows, &[CELL, STATE]);

    let colours = StateColours::new(scene);
    let mut lines = vec![terminal.faint(&rows[0].join("  "))];
    for (step, fields) in shown.zip(&mut rows[1..]) {
        if step == hidden.end {
            lines.push(terminal.faint(&format!("   ⋮  {} more steps", hidden.len())));
        }
        if colours.legend.len() > 1 {
            fields[STATE] = terminal.on(colours.along_path[step], &fields[STATE]);
        }
        lines.push(fields.join("  "));
    }
    joined(lines)
}
