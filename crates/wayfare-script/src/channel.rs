//! Calls a driver's functions in batches, and keeps what every reply tells of the states.

use std::time::Duration;

use wayfare::Result;
use wayfare::rule::Step;
use wayfare::rule::oracle::{Rank, Reply, StateId, Watch};

use crate::facts::STATE;
use crate::near::{self, Near, Origin};
use crate::pickle::Pickle;
use crate::reply::{Reader, garbled};
use crate::transport::Transport;

/// The state of a call, and where its `near` would look from.
type Question<'a> = (StateId, Option<Origin<'a>>);

pub(crate) fn about_step<'a>((state, step): &'a (StateId, Step)) -> Question<'a> {
    (*state, Some(Origin::Step(step)))
}

pub(crate) struct Channel {
    transport: Box<dyn Transport>,
    /// The rank of every state so far. Each comes with the reply that makes its state.
    ranks: Vec<Reply<Option<Rank>>>,
    state_bytes: u64,
    /// Each function that reads `near`, by name.
    pub(crate) near: Vec<(String, Near)>,
}

impl Channel {
    pub(crate) fn new(transport: impl Transport) -> Self {
        Self { transport: Box::new(transport), ranks: Vec::new(), state_bytes: 0, near: Vec::new() }
    }

    /// One round trip.
    pub(crate) fn exchange<T>(
        &mut self,
        request: &[u8],
        time_left: Option<Duration>,
        read: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        let reply = self.transport.exchange(request, time_left)?;
        let mut reader = Reader::new(&reply, &mut *self.transport)?;
        self.state_bytes = reader.number()? as u64;
        read(&mut reader)
    }

    /// Calls `function` on each question. `columns` writes each other fact's name and values.
    pub(crate) fn ask<'a, T>(
        &mut self,
        function: &str,
        questions: impl ExactSizeIterator<Item = Question<'a>> + Clone,
        columns: impl Fn(&mut Pickle),
        watch: &Watch,
        read: impl Fn(&mut Reader) -> Result<T>,
    ) -> Result<Vec<Reply<T>>> {
        let read_all = |reader: &mut Reader| reader.list(|reader| reader.reply(&read));
        self.batch(("ask", function), questions, columns, watch, read_all)
    }

    /// Has the driver do `operation` with `function` on each question. It is asked again for as
    /// long as `near` is called with new offsets.
    pub(crate) fn batch<'a, T>(
        &mut self,
        (operation, function): (&str, &str),
        questions: impl ExactSizeIterator<Item = Question<'a>> + Clone,
        columns: impl Fn(&mut Pickle),
        watch: &Watch,
        read: impl Fn(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        let near = self.near.iter().position(|it| it.0 == function);
        loop {
            let request = Pickle::of(|request| {
                request.str("batch");
                request.str(operation);
                request.str(function);
                request.int(questions.len());
                request.int(self.ranks.len());
                request.dict(|all| {
                    all.str(STATE);
                    all.tuple(|column| questions.clone().for_each(|it| column.int(it.0)));
                    columns(all);
                });
                if let Some(index) = near {
                    self.near[index].1.write(request, questions.clone().filter_map(|it| it.1));
                }
            });
            let reply = self.exchange(&request, watch.time_left(), |reader| {
                let missed = near::read_missed(reader)?;
                if !missed.is_empty() {
                    return Ok(Err(missed));
                }
                Ok(Ok((read(reader)?, reader.list(|reader| reader.reply(read_rank))?)))
            })?;
            match reply {
                Ok((answer, ranks)) => {
                    self.ranks.extend(ranks);
                    return Ok(answer);
                }
                Err(missed) => self.near[near.ok_or_else(near::kept)?].1.learn(missed)?,
            }
        }
    }

    pub(crate) fn rank(&self, state: StateId) -> Result<Reply<Option<Rank>>> {
        self.ranks.get(state as usize).cloned().ok_or_else(garbled)
    }

    /// About how many bytes the states take, on both sides.
    pub(crate) fn memory(&self) -> u64 {
        self.state_bytes + size_of_val(&self.ranks[..]) as u64
    }
}

fn read_rank(reader: &mut Reader) -> Result<Option<Rank>> {
    Ok(if reader.flag()? { Some((reader.id()?, reader.number()?)) } else { None })
}
