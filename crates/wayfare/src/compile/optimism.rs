//! Whether a rule with endless states can be searched as if it had few.
//!
//! An *optimistic* table puts the first state of each rank's group in place of all the others: no
//! wall is ever counted as broken, and no fuel as burnt. A rank does not promise that this lowers
//! every price: an earlier clock may wait longer. So that is checked, state by state.

use rustc_hash::FxHashSet;

use super::automaton::{Accepts, Automaton, Outcome};
use super::table::Table;
use crate::Result;
use crate::context::Context;
use crate::grid::Basis;
use crate::heap::Heap;
use crate::rule::oracle::StateId;
use crate::rule::{Place, Price, Reads, Step};

/// With more states to check than one for this many cells, a lazy search is as quick.
const CELLS_PER_STATE: u64 = 4;

/// Whether the optimistic `automaton` can match, for no more, each step of each route of the real
/// rule that costs less than `limit`.
pub(crate) fn undercuts(
    cx: &Context,
    optimistic: &mut Table,
    automaton: &Automaton,
    starts: impl Iterator<Item = StateId>,
    limit: f64,
) -> Result<bool> {
    let (grid, classes) = (cx.grid, &automaton.classes);
    // States come in order of the least that it can cost to be in them, on any cell.
    let (mut queue, mut seen) = (Heap::default(), FxHashSet::default());
    starts.for_each(|state| queue.push(0.0, state.into(), ()));
    while let Some((cost, state, ())) = queue.pop().filter(|it| it.0 < limit) {
        let state = state as StateId;
        if !seen.insert(state) {
            continue;
        }
        let mut stand_in =
            |state| Ok::<_, crate::Error>(automaton.number(optimistic.first_of_group(cx, state)?));
        let Some(first) =
            stand_in(state)?.filter(|_| seen.len() as u64 <= grid.board.area() / CELLS_PER_STATE)
        else {
            return Ok(false);
        };
        let first = &automaton.states[first as usize];
        if first.accepts != Accepts::Everywhere && !never_accepts(cx, state)? {
            return Ok(false);
        }

        let kinds = (0..grid.strides.len())
            .flat_map(|stride| (0..classes.count()).map(move |class| (stride, class)));
        let question =
            |(stride, class)| (state, Step::new(grid, classes.example(grid, class, stride)));
        let questions: Vec<_> = kinds.clone().map(question).collect();
        for (((stride, class), (_, step)), reply) in
            kinds.zip(&questions).zip(cx.asker.step(&questions, &cx.watch)?)
        {
            let (Ok(outcomes), true) = (reply, classes.cover(step, stride)) else {
                return Ok(false);
            };
            for &(next, price) in outcomes.iter() {
                let edges = first.edges.iter().filter(|edge| edge.stride == stride);
                let number = stand_in(next)?;
                if !edges
                    .filter_map(|edge| automaton.rows[edge.row][class])
                    .any(|it| Some(it.next) == number && is_no_dearer(it, price))
                {
                    return Ok(false);
                }
                queue.push(cost + price.on(grid.summaries[stride].least), next.into(), ());
            }
        }
    }
    Ok(true)
}

fn is_no_dearer(outcome: Outcome, price: Price) -> bool {
    let Price { toll, rate, .. } = outcome.price();
    outcome.plane == 0 && price.basis == Basis::TERRAIN && toll <= price.toll && rate <= price.rate
}

fn never_accepts(cx: &Context, state: StateId) -> Result<bool> {
    let question = [(state, Place::new(cx.grid, (0, 0), cx.grid.value((0, 0))))];
    let refuses = matches!(cx.asker.accept(&question, &cx.watch)?[..], [Ok(false)]);
    Ok(refuses && question[0].1.reads.get() == Reads::default())
}
