//! A web page that plays the searches of a comparison.
//!
//! The markup, style and script are fixed files. All that varies goes in as one block of JSON,
//! which the script shows only as text, so nothing that a user wrote can become markup. It knows
//! cells by their spots on the [`Sheet`].

mod legend;
mod packing;
mod playback;
mod window;

use playback::Playback;
use serde_json::{Value as Json, json};
use wayfare_lab::{Comparison, Entry, Method, Verdict};
use window::Window;

use crate::Scene;
use crate::remarks::{ENTRY_HEADINGS, Explanation, FATE_HEADINGS, entry_row, remarks};
use crate::sheet::Sheet;
use crate::text::shortened;

const MARKUP: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("script/data.js"),
    include_str!("script/search.js"),
    include_str!("script/view.js"),
    include_str!("script/painter.js"),
    include_str!("script/pane.js"),
    include_str!("script/player.js"),
    include_str!("script/gestures.js"),
    include_str!("script/prose.js"),
    include_str!("script/main.js"),
);

const OWN_SUMMARY: &str = "tuned engines; this pane only walks the route";
const MOST_BYTES: usize = 4_500_000;
/// The visits shown of each method, unless the page would be too large.
const MOST_VISITS: usize = 1 << 17;
const MOST_ENDS: usize = 500;
/// Floors are laid out for a pane this many times as wide as it is high.
const ASPECT: f64 = 1.3;

/// One self-contained HTML page, under 5 MB, that shows the board and plays two searches side by
/// side. A method can be played if it has a trace. `first` is the one that the page opens with,
/// where `None` is wayfare itself. Each method's route is drawn in place of the scene's.
pub fn page(scene: &Scene, comparison: &Comparison, title: &str, first: Option<Method>) -> String {
    let sheet = Sheet::new(scene.board, ASPECT);
    let playback = |entry| Playback::new(entry, scene.board, sheet);
    let playbacks: Vec<_> = comparison.entries.iter().map(playback).collect();
    let reached = playbacks.iter().flat_map(Playback::arrivals).map(|(spot, _)| spot);
    let window = Window::new(sheet, reached);
    let ends = |cells: &[_]| -> Json {
        thinned(cells, MOST_ENDS).map(|&at| json!(sheet.spot(at))).collect()
    };
    let explanation = Explanation::new(scene, comparison).zip(comparison.loss.as_ref());
    let mut data = json!({
        "title": shortened(title, 200),
        "rule": scene.statement.and_then(|it| it.0.as_ref()).unwrap_or(&json!({})),
        "origin": scene.origin,
        "board": window.to_json(scene),
        "starts": ends(scene.starts),
        "goals": ends(scene.goals),
        "headings": ENTRY_HEADINGS,
        "remarks": remarks(comparison, ToString::to_string),
        "loss": explanation.map(|(Explanation { opening, rows, moral }, loss)| json!({
            "at": sheet.spot(loss.at), "turn": loss.turn, "method": Method::Stateless.name(),
            "opening": opening, "moral": moral,
            "headings": FATE_HEADINGS, "rows": rows,
        })),
        "panes": panes(comparison, first),
    });

    let template = MARKUP.replacen("/* style */", STYLE, 1).replacen("/* script */", SCRIPT, 1);
    let mut most = MOST_VISITS;
    loop {
        let method = |(entry, playback): (&Entry, &Playback)| {
            json!({
                "row": entry_row(entry),
                "summary": entry.method.map_or(OWN_SUMMARY, Method::summary),
                "playback": playback.pack(&window, most),
            })
        };
        data["methods"] = comparison.entries.iter().zip(&playbacks).map(method).collect::<Json>();
        // Only `<` can end a script element, and in JSON it occurs only inside strings.
        let page = template.replacen("/* data */", &data.to_string().replace('<', r"\u003c"), 1);
        if page.len() <= MOST_BYTES || most <= 2 {
            return page;
        }
        most = (most * 3 / 5).max(2);
    }
}

/// The entry asked for, and the one that is the most instructive beside it.
fn panes(comparison: &Comparison, first: Option<Method>) -> [usize; 2] {
    let find = |method| comparison.entries.iter().position(|it| it.method == method).unwrap_or(0);
    let is_lossy = matches!(
        comparison.entries[find(Some(Method::Stateless))].verdict,
        Verdict::TooDear | Verdict::Missed
    );
    let second = match first {
        Some(Method::Heap) if is_lossy => Method::Stateless,
        Some(Method::Heap) => Method::DfsPruned,
        _ => Method::Heap,
    };
    [find(first), find(Some(second))]
}

/// At most `most` items, 2 or more, evenly spread, with the first and the last among them.
fn thinned<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let (count, last) = (items.len().min(most) as u64, items.len().saturating_sub(1) as u64);
    (0..count).map(move |index| &items[(index * last / (count - 1).max(1)) as usize])
}
