//! The space for a rule with a lazy table: forwards, with no estimate.

use std::iter;

use super::{Space, Visit, search};
use crate::compile::Table;
use crate::context::Context;
use crate::node::Node;
use crate::scratch::Scratch;
use crate::search::{Task, Walk};
use crate::{Result, Revisits};

pub(in crate::search) fn route(
    cx: &Context,
    table: &mut Table,
    task: &Task,
) -> Result<Option<Walk>> {
    let nodes = search(cx, Forward { cx, table, task, steps: Vec::new() }, task.max_cost)?;
    nodes.map(|nodes| Walk::through(cx, table, &task.starts, nodes)).transpose()
}

struct Forward<'a> {
    cx: &'a Context<'a>,
    table: &'a mut Table,
    task: &'a Task,
    steps: Vec<(Node, f64)>,
}

impl Space for Forward<'_> {
    fn visits(&mut self, from: Option<Node>, visits: &mut Vec<Visit>) -> Result<()> {
        let Self { cx, table, task, steps } = self;
        match from {
            Some(node) => table.expand(cx, node, iter::empty, steps)?,
            None => {
                let starts = table.starts(cx, &task.starts, task.start_state)?;
                *steps = starts.iter().map(|start| (start.node, start.cost)).collect();
            }
        }
        let uses_cell = from.is_some() || task.revisits == Revisits::None;
        for &(node, price) in &*steps {
            let ends = task.is_goal(node.at) && table.accepts(cx, node)?;
            visits.push(Visit { node, price, uses_cell, ends });
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.table.bytes() + self.cx.asker.memory()
    }
}
