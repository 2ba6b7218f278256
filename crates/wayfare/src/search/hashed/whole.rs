//! Every label of a lazy rule, with no rank to drop any, from the starts or from the goals.
//!
//! A rule can only be asked what comes next. So to search backwards, the steps that a walker can
//! take are first listed, by a search forwards.

use crate::compile::Table;
use crate::context::Context;
use crate::hubs::Hubs;
use crate::node::{Node, Seed, Terminal};
use crate::scratch::Scratch;
use crate::search::Task;
use crate::search::dijkstra::dijkstra;
use crate::search::tree::Tree;
use crate::{Error, Limit, Result};

/// With more nodes than this for each cell, a search for each cell is likely to be faster.
const NODES_PER_CELL: u64 = 256;
const FREE_NODES: u64 = 1 << 16;

type Note<'a> = &'a mut dyn FnMut(u32, &[(Node, f64)]) -> u64;

/// Hands any `note` all of each label's steps, and takes the bytes that those have come to use.
pub(super) fn forward(
    cx: &Context,
    table: &mut Table,
    task: &Task,
    mut note: Option<Note>,
) -> Result<Option<Tree>> {
    let (seeds, mut asked) = (table.starts(cx, &task.starts, task.start_state)?, 0);
    let max_labels = cx.grid.board.area().saturating_mul(NODES_PER_CELL).saturating_add(FREE_NODES);
    let mut hubs = Hubs::default();
    dijkstra(cx, &seeds, (task.max_cost, 0.0, max_labels), |tree, label, steps| {
        let (from, cost) = tree.label(label);
        let upcoming = || {
            let new = std::mem::replace(&mut asked, tree.len())..tree.len();
            new.map(|label| tree.label(label)).filter(|it| it.1 >= cost).map(|it| it.0)
        };
        let held = if let Some(note) = &mut note {
            table.expand(cx, from, upcoming, steps)?;
            note(label, steps)
        } else {
            table.expand_moves(cx, from, upcoming, steps)?;
            table.expand_links(cx, from, steps, |joint, state, price| {
                hubs.exits(joint, (from, false), state.into(), cost + price)
            })?;
            hubs.bytes()
        };
        table.forget(cx.grid, from);
        Ok(held + table.bytes() + cx.asker.memory())
    })
}

/// `None` if the rule has too many states to list its steps.
pub(super) fn backward(
    cx: &Context,
    table: &mut Table,
    task: &Task,
    goal_costs: &[f64],
) -> Result<Option<Tree>> {
    let mut outward = task.clone();
    if task.starts.is_empty() {
        cx.afford(
            cx.grid.board.area().saturating_mul(64),
            "a lazy rule is searched from every cell",
        )?;
        outward.starts = cx.grid.open_cells().map(|at| Terminal { at, cost: 0.0 }).collect();
    }
    let mut steps = Vec::new();
    let mut note = |from, listed: &[(Node, f64)]| {
        steps.extend(listed.iter().map(|&(to, price)| (to, from, price)));
        size_of_val(&steps[..]) as u64
    };
    let reached = match forward(cx, table, &outward, Some(&mut note)) {
        Ok(Some(reached)) => reached,
        Ok(None) | Err(Error::Limit { limit: Limit::Memory { .. }, .. }) => return Ok(None),
        Err(error) => return Err(error),
    };
    steps.sort_unstable_by_key(|&(to, from, _)| (to, from));

    let mut seeds = Vec::new();
    for (node, _) in (0..reached.len()).map(|label| reached.label(label)) {
        if let Ok(goal) = task.goals.binary_search(&node.at)
            && table.accepts(cx, node)?
        {
            seeds.push(Seed { node, cost: goal_costs[goal] });
        }
    }
    let held = reached.bytes() + size_of_val(&steps[..]) as u64;
    let mut tree = dijkstra(cx, &seeds, (task.max_cost, 0.0, u64::MAX), |tree, label, listed| {
        let (node, _) = tree.label(label);
        let into =
            steps[steps.partition_point(|it| it.0 < node)..].iter().take_while(|it| it.0 == node);
        listed.extend(into.map(|&(_, from, price)| (reached.label(from).0, price)));
        Ok(held)
    })?;
    if let (Some(tree), true) = (&mut tree, task.starts.is_empty()) {
        tree.choose_ends(cx.grid, |node| task.may_end(cx, table, node))?;
    }
    Ok(tree)
}
