//! A comparison in words and tables, for the terminal and the page alike.

use std::collections::HashSet;

use wayfare::{Position, Revisits};
use wayfare_io::{Mention, Message, message};
use wayfare_lab::{Comparison, Entry, Fate, Loss, Method, Verdict};

use crate::Scene;
use crate::text::{rounded, shortened};

const DIGITS: usize = 9;
const STATE_COLUMNS: usize = 24;
/// The cells listed at the end of a label's path.
const PATH_END: usize = 5;

pub(crate) const ENTRY_HEADINGS: [&str; 5] = ["method", "cost", "verdict", "expanded", "time"];
pub(crate) const FATE_HEADINGS: [&str; 5] =
    ["label", "state", "paid", "goes on to cost", "came by"];

/// What there is to say of a method beyond its verdict: why it gave up, or why it differs through
/// no fault of its own. It is one line, safe for a terminal.
pub fn remark(comparison: &Comparison, entry: &Entry) -> Option<String> {
    remark_message(comparison, entry).map(|message| message.to_string())
}

/// As [`remark`], with the options that it names as data.
pub fn remark_message(comparison: &Comparison, entry: &Entry) -> Option<Message> {
    let reading = comparison.revisits;
    Some(match (&entry.run.outcome, entry.verdict) {
        (Err(stop), _) => {
            // The cause comes first in a limit, and last in a rule's traceback.
            let text = stop.to_string();
            let ends = [text.lines().next(), text.lines().skip(1).last()];
            let cause = ends.into_iter().flatten().map(str::trim).collect::<Vec<_>>().join(" ... ");
            format!("gave up: {}", shortened(&cause, 300)).into()
        }
        (_, Verdict::Revisits) if reading == Revisits::Any => {
            "the best route enters a cell twice, and dfs tries only simple paths. The difference \
             comes from revisits, not from a fault"
                .into()
        }
        (_, Verdict::Revisits) => message!(
            "the cheapest walk enters a cell twice, which `revisits={}` rules out. The \
             difference comes from revisits, not from a fault",
            reading
        ),
        (_, Verdict::Cheaper) => "this beats a route that was proved cheapest, so the rule is \
                                  impure or breaks the promise of its rank"
            .into(),
        _ => return None,
    })
}

/// Each remark once, after the methods that it is about.
pub(crate) fn remarks(comparison: &Comparison, spell: fn(&Mention) -> String) -> Vec<String> {
    let mut groups: Vec<(Vec<&str>, String)> = Vec::new();
    for entry in &comparison.entries {
        let Some(remark) = remark_message(comparison, entry) else { continue };
        let remark = remark.spelt(spell);
        match groups.iter_mut().find(|group| group.1 == remark) {
            Some(group) => group.0.push(entry.name()),
            None => groups.push((vec![entry.name()], remark)),
        }
    }
    groups.into_iter().map(|(names, remark)| format!("{}: {remark}.", names.join(", "))).collect()
}

pub(crate) fn entry_row(entry: &Entry) -> [String; 5] {
    let cost = match &entry.run.outcome {
        Ok(route) => cost(route.as_ref().map(|route| route.cost)),
        Err(_) => "?".to_owned(),
    };
    let is_uncounted = entry.method.is_none() && entry.run.outcome.is_err();
    let expanded = if is_uncounted { "?".to_owned() } else { entry.run.expanded.to_string() };
    let time = format!("{:.2} ms", entry.run.time.as_secs_f64() * 1e3);
    [entry.name().to_owned(), cost, entry.verdict.name().to_owned(), expanded, time]
}

/// Why `stateless` is wrong.
pub(crate) struct Explanation {
    pub(crate) opening: String,
    pub(crate) rows: [[String; 5]; 2],
    pub(crate) moral: String,
}

impl Explanation {
    pub(crate) fn new(scene: &Scene, comparison: &Comparison) -> Option<Self> {
        let loss = comparison.loss.as_ref()?;
        let row = |name: &str, fate: &Fate| {
            let total = fate.total.as_ref().map_or("unknown".to_owned(), |&total| cost(total));
            [name.to_owned(), state(fate), cost(Some(fate.paid)), total, path(scene, &fate.path)]
        };
        let stateless =
            comparison.entries.iter().find(|it| it.method == Some(Method::Stateless))?;
        let answer = stateless.run.route().map(|route| route.cost);
        let sentences = [Some(moral(loss)), return_visit(loss), sequel(loss, answer)];
        Some(Self {
            opening: format!(
                "stateless went wrong at cell {}, where it threw away the label that the best \
                 route needed.",
                scene.place(loss.at)
            ),
            rows: [row("kept", &loss.kept), row("thrown away", &loss.dropped)],
            moral: sentences.into_iter().flatten().collect::<Vec<_>>().join(" "),
        })
    }
}

fn moral(Loss { kept, dropped, .. }: &Loss) -> String {
    let (extra, needed) = (dropped.paid - kept.paid, state(dropped));
    let arriving = match extra > 0.0 {
        true => format!("Arriving in state {needed} costs {} more", rounded(extra, DIGITS)),
        false => format!("Arriving in state {needed} costs no more"),
    };
    let but = if extra > 0.0 { "but" } else { "and" };
    match (&kept.total, &dropped.total) {
        (Ok(Some(dear)), Ok(Some(best))) if dear > best => {
            let saving = rounded(dear - best + extra, DIGITS);
            format!("{arriving}, {but} saves {saving} on the rest of the way.")
        }
        (Ok(Some(_)), _) => {
            "The kept label could do as well, but it too needs a cell that another label holds."
                .to_owned()
        }
        (Ok(None), _) => format!(
            "{arriving}, {but} leads to the goal. The kept label cannot get there without stepping \
             back on its own path."
        ),
        (Err(_), _) => format!("{arriving}, {but} leads on to the best route."),
    }
}

fn return_visit(loss: &Loss) -> Option<String> {
    let mut entered = HashSet::new();
    let returns = !loss.dropped.path.iter().all(|at| entered.insert(at));
    returns.then(|| {
        "The best route comes back to a cell in a new state, which one label per cell can never do."
            .to_owned()
    })
}

/// What `stateless` answered, if that is not what the kept label could have become.
fn sequel(loss: &Loss, answer: Option<f64>) -> Option<String> {
    let total = *loss.kept.total.as_ref().ok().filter(|&&total| cost(total) != cost(answer))?;
    Some(match answer {
        Some(answer) if total.is_none_or(|total| answer < total) => {
            format!("The {} that stateless found is by another way.", cost(Some(answer)))
        }
        _ => format!("Further on, stateless lost more labels, and ended with {}.", cost(answer)),
    })
}

fn cost(cost: Option<f64>) -> String {
    cost.map_or("no route".to_owned(), |cost| rounded(cost, DIGITS))
}

fn state(fate: &Fate) -> String {
    shortened(&fate.state, STATE_COLUMNS)
}

fn path(scene: &Scene, cells: &[Position]) -> String {
    let hidden = cells.len().saturating_sub(PATH_END);
    let shown: Vec<_> = cells[hidden..].iter().map(|&at| scene.place(at)).collect();
    format!("{}{}", if hidden > 0 { "… " } else { "" }, shown.join(" "))
}
