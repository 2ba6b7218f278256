//! Calls a driver's functions in batches, and keeps what every reply tells of the states.

use std::time::Duration;

use wayfare::Result;
use wayfare::rule::oracle::{Rank, Reply, StateId, Watch};

use crate::facts::STATE;
use crate::pickle::Pickle;
use crate::reply::{Reader, garbled};
use crate::transport::Transport;

pub(crate) struct Link {
    transport: Box<dyn Transport>,
    /// The rank of every state so far. Each comes with the reply that makes its state.
    ranks: Vec<Reply<Option<Rank>>>,
    state_bytes: u64,
}

impl Link {
    pub(crate) fn new(transport: impl Transport) -> Self {
        Self { transport: Box::new(transport), ranks: Vec::new(), state_bytes: 0 }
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

    /// Calls `function` on each of `states`. `columns` writes each other fact's name and values.
    pub(crate) fn ask<T>(
        &mut self,
        function: &str,
        states: impl ExactSizeIterator<Item = StateId>,
        columns: impl FnOnce(&mut Pickle),
        watch: &Watch,
        read: impl Fn(&mut Reader) -> Result<T>,
    ) -> Result<Vec<Reply<T>>> {
        let read_all = |reader: &mut Reader| reader.list(|reader| reader.reply(&read));
        self.batch(("ask", function), states, columns, watch, read_all)
    }

    /// Has the driver do `operation` with `function` on each of `states`.
    pub(crate) fn batch<T>(
        &mut self,
        (operation, function): (&str, &str),
        states: impl ExactSizeIterator<Item = StateId>,
        columns: impl FnOnce(&mut Pickle),
        watch: &Watch,
        read: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        let request = Pickle::of(|request| {
            request.str(operation);
            request.str(function);
            request.int(states.len());
            request.int(self.ranks.len());
            request.dict(|all| {
                all.str(STATE);
                all.tuple(|column| states.for_each(|state| column.int(state)));
                columns(all);
            });
        });
        let (answer, ranks) = self.exchange(&request, watch.time_left(), |reader| {
            Ok((read(reader)?, reader.list(|reader| reader.reply(read_rank))?))
        })?;
        self.ranks.extend(ranks);
        Ok(answer)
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
