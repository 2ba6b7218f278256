//! The oracle for a rule in Python. A batch of questions is one round trip to the driver.

use std::time::Duration;

use wayfare::rule::oracle::{Oracle, Rank, Reply, StateId, Successors, Watch};
use wayfare::rule::{Defaults, Place, Price, Step};
use wayfare::{Board, Result};

use crate::declaration::Declaration;
use crate::facts::{self, STATE};
use crate::pickle::Pickle;
use crate::reply::{Reader, garbled};
use crate::transport::Transport;

/// About how many bytes a constant takes in Python, for each byte of its pickle.
const UNPICKLED_BYTES: u64 = 4;

pub(crate) struct Script {
    transport: Box<dyn Transport>,
    declaration: Declaration,
    /// The rank of every state so far. Each comes with the reply that makes its state.
    ranks: Vec<Reply<Option<Rank>>>,
    state_bytes: u64,
    /// `None` until the constants are sent.
    constant_bytes: Option<u64>,
}

impl Script {
    pub(crate) fn load(mut transport: impl Transport, timeout: Option<Duration>) -> Result<Self> {
        let reply = transport.exchange(&Pickle::of(|request| request.str("load")), timeout)?;
        let mut reader = Reader::new(&reply, &mut transport)?;
        let state_bytes = reader.number()? as u64;
        let declaration = Declaration::read(&mut reader)?;
        let transport = Box::new(transport);
        Ok(Self { transport, declaration, ranks: Vec::new(), state_bytes, constant_bytes: None })
    }

    /// Sends the constants that the rule reads, once. No state exists before `start` has done so.
    fn define(&mut self, board: &Board, cell_size: (f64, f64), watch: &Watch) -> Result<()> {
        if self.constant_bytes.is_some() {
            return Ok(());
        }
        let mut bytes = 0;
        for constant in facts::CONSTANTS.iter().filter(|it| self.declaration.any_reads(it.0)) {
            facts::check_size(constant, board)?;
            let request = Pickle::of(|request| {
                request.str("define");
                request.str(constant.0);
                constant.1(request, board, cell_size);
            });
            self.transport.exchange(&request, watch.time_left())?;
            bytes += UNPICKLED_BYTES * request.len() as u64;
        }
        self.constant_bytes = Some(bytes);
        Ok(())
    }

    /// The request to call `function` on each of `states`, with those of `facts` that it reads.
    fn request<'a, Subject: 'a>(
        &self,
        function: &str,
        states: impl ExactSizeIterator<Item = StateId>,
        subjects: impl Iterator<Item = &'a Subject> + Clone,
        facts: &[(&str, impl Fn(&mut Pickle, &Subject))],
    ) -> Vec<u8> {
        Pickle::of(|request| {
            request.str("ask");
            request.str(function);
            request.int(states.len());
            request.int(self.ranks.len());
            request.dict(|columns| {
                columns.str(STATE);
                columns.tuple(|column| states.for_each(|state| column.int(state)));
                for (name, write) in
                    facts.iter().filter(|it| self.declaration.reads(function, it.0))
                {
                    columns.str(name);
                    columns.tuple(|column| subjects.clone().for_each(|it| write(column, it)));
                }
            });
        })
    }

    fn ask<T>(
        &mut self,
        request: &[u8],
        watch: &Watch,
        read: impl Fn(&mut Reader) -> Result<T>,
    ) -> Result<Vec<Reply<T>>> {
        let reply = self.transport.exchange(request, watch.time_left())?;
        let mut reader = Reader::new(&reply, &mut *self.transport)?;
        self.state_bytes = reader.number()? as u64;
        let replies = reader.list(|reader| reader.reply(&read))?;
        self.ranks.extend(reader.list(|reader| reader.reply(read_rank))?);
        Ok(replies)
    }
}

impl Oracle for Script {
    fn defaults(&self) -> Defaults {
        self.declaration.defaults.clone()
    }

    fn start(&mut self, places: &[Place], watch: &Watch) -> Result<Vec<Reply<Vec<StateId>>>> {
        let Some(first) = places.first() else { return Ok(Vec::new()) };
        self.define(first.board(), first.cell_size(), watch)?;
        let unread = std::iter::repeat_n(0, places.len());
        let request = self.request("start", unread, places.iter(), facts::OF_PLACE);
        self.ask(&request, watch, |reader| reader.list(Reader::id))
    }

    fn step(
        &mut self,
        questions: &[(StateId, Step)],
        watch: &Watch,
    ) -> Result<Vec<Reply<Successors>>> {
        let (states, steps) = (questions.iter().map(|it| it.0), questions.iter().map(|it| &it.1));
        let request = self.request("step", states, steps, facts::OF_STEP);
        self.ask(&request, watch, |reader| {
            reader
                .list(|it| Ok((it.id()?, Price::new(it.number()?, it.number()?))))
                .map(Successors::from_iter)
        })
    }

    fn accept(
        &mut self,
        questions: &[(StateId, Place)],
        watch: &Watch,
    ) -> Result<Vec<Reply<bool>>> {
        if !self.declaration.has("accept") {
            return Ok(vec![Ok(true); questions.len()]);
        }
        let (states, places) = (questions.iter().map(|it| it.0), questions.iter().map(|it| &it.1));
        let request = self.request("accept", states, places, facts::OF_PLACE);
        self.ask(&request, watch, |reader| reader.flag())
    }

    fn rank(&mut self, states: &[StateId], _: &Watch) -> Result<Vec<Reply<Option<Rank>>>> {
        if !self.declaration.has("rank") {
            return Ok(vec![Ok(None); states.len()]);
        }
        let rank = |&state| self.ranks.get(state as usize).cloned().ok_or_else(garbled);
        states.iter().map(rank).collect()
    }

    fn describe(&mut self, states: &[StateId], watch: &Watch) -> Result<Vec<String>> {
        let no_facts: &[facts::PlaceFact] = &[];
        let request = self.request("describe", states.iter().copied(), [].iter(), no_facts);
        let replies = self.ask(&request, watch, |reader| reader.text())?;
        Ok(replies.into_iter().collect::<Reply<_>>()?)
    }

    fn memory(&self) -> u64 {
        self.state_bytes + self.constant_bytes.unwrap_or(0) + size_of_val(&self.ranks[..]) as u64
    }
}

fn read_rank(reader: &mut Reader) -> Result<Option<Rank>> {
    Ok(if reader.flag()? { Some((reader.id()?, reader.number()?)) } else { None })
}
