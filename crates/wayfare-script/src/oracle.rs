//! The oracle for a rule in Python. A batch of questions is one round trip to the driver.

use std::collections::HashMap;
use std::time::Duration;

use wayfare::Result;
use wayfare::rule::oracle::{Oracle, Rank, Reply, StateId, Successors, Watch};
use wayfare::rule::{Defaults, Passage, Place, Price, Step};

use crate::channel::{Channel, about_step};
use crate::declaration::Declaration;
use crate::facts::{self, Parameter};
use crate::near::Origin;
use crate::pickle::Pickle;
use crate::reply::Reader;
use crate::trace::Tracer;
use crate::transport::Transport;

/// About how many bytes a constant takes in Python, for each byte of its pickle.
const UNPICKLED_BYTES: u64 = 4;

pub(crate) struct Script {
    channel: Channel,
    declaration: Declaration,
    parameters: Vec<Parameter>,
    tracer: Tracer,
    /// Each constant that has been sent for this board, with the bytes that it takes.
    constants: HashMap<&'static str, u64>,
}

impl Script {
    pub(crate) fn load(
        transport: impl Transport,
        layers: &[String],
        timeout: Option<Duration>,
    ) -> Result<Self> {
        let mut channel = Channel::new(transport);
        let request = Pickle::of(|request| {
            request.str("load");
            request.tuple(|names| layers.iter().for_each(|name| names.str(name)));
        });
        let mut declaration =
            channel.exchange(&request, timeout, |it| Declaration::read(it, layers))?;
        channel.near = declaration.near();
        let parameters = Parameter::list(layers, |name| declaration.reads("step", name));
        let read_layers = parameters.iter().filter(|it| it.is_layer());
        declaration.defaults.layers = read_layers.map(|it| it.name.clone()).collect();
        Ok(Self {
            channel,
            declaration,
            parameters,
            tracer: Tracer::default(),
            constants: HashMap::new(),
        })
    }

    /// Sends the constants that `function` needs, once for each board.
    fn define(&mut self, function: &str, place: &Place, watch: &Watch) -> Result<()> {
        for &(name, write) in facts::CONSTANTS {
            if !self.declaration.needs(function, name) || self.constants.contains_key(name) {
                continue;
            }
            facts::check_size(name, place)?;
            let request = Pickle::of(|request| {
                request.str("define");
                request.str(name);
                write(request, place);
            });
            self.channel.exchange(&request, watch.time_left(), |_| Ok(()))?;
            self.constants.insert(name, UNPICKLED_BYTES * request.len() as u64);
        }
        Ok(())
    }

    /// Calls `function` on each state, with those of its place's facts that it reads.
    fn ask_about<'a, T>(
        &mut self,
        function: &str,
        questions: impl ExactSizeIterator<Item = (StateId, &'a Place<'a>)> + Clone,
        watch: &Watch,
        read: impl Fn(&mut Reader) -> Result<T>,
    ) -> Result<Vec<Reply<T>>> {
        let places = questions.clone().map(|it| it.1);
        places.clone().take(1).try_for_each(|place| self.define(function, place, watch))?;
        let facts = facts::OF_PLACE.iter().filter(|it| self.declaration.reads(function, it.0));
        let columns = |columns: &mut Pickle| {
            for (name, write) in facts.clone() {
                columns.str(name);
                columns.tuple(|column| places.clone().for_each(|it| write(column, it)));
            }
        };
        let questions = questions.map(|(state, place)| (state, Some(Origin::Place(place))));
        self.channel.ask(function, questions, columns, watch, read)
    }
}

fn read_successors(reader: &mut Reader) -> Result<Successors> {
    let outcomes = reader.list(|it| Ok((it.id()?, Price::new(it.number()?, it.number()?))))?;
    Ok(Successors::from_iter(outcomes))
}

impl Oracle for Script {
    fn defaults(&self) -> Defaults {
        self.declaration.defaults.clone()
    }

    fn start(&mut self, places: &[Place], watch: &Watch) -> Result<Vec<Reply<Vec<StateId>>>> {
        // `start` reads no state, so any will do.
        let questions = places.iter().map(|place| (0, place));
        self.ask_about("start", questions, watch, |reader| reader.list(Reader::id))
    }

    fn step(
        &mut self,
        questions: &[(StateId, Step)],
        watch: &Watch,
    ) -> Result<Vec<Reply<Successors>>> {
        questions.iter().take(1).try_for_each(|it| self.define("step", it.1.place(), watch))?;
        if let Some(traced) =
            self.tracer.answer(&mut self.channel, &self.parameters, questions, watch)?
        {
            return Ok(traced.into_iter().map(Ok).collect());
        }
        let columns = |columns: &mut Pickle| {
            for parameter in &self.parameters {
                parameter.write_column(columns, questions.iter().map(|it| &it.1));
            }
        };
        self.channel.ask("step", questions.iter().map(about_step), columns, watch, read_successors)
    }

    fn link(
        &mut self,
        questions: &[(StateId, Passage)],
        watch: &Watch,
    ) -> Result<Vec<Reply<Successors>>> {
        self.declaration.link_error.clone().map_or(Ok(()), Err)?;
        if !self.declaration.has("link") {
            let kept = questions.iter().map(|(state, link)| [(*state, link.terrain())]);
            return Ok(kept.map(|it| Ok(Successors::from_iter(it))).collect());
        }
        questions.iter().take(1).try_for_each(|it| self.define("link", it.1.place(), watch))?;
        let facts = facts::OF_LINK.iter().filter(|it| self.declaration.reads("link", it.0));
        let columns = |columns: &mut Pickle| {
            for (name, write) in facts.clone() {
                columns.str(name);
                columns.tuple(|column| questions.iter().for_each(|it| write(column, &it.1)));
            }
        };
        let states = questions.iter().map(|it| (it.0, None));
        self.channel.ask("link", states, columns, watch, read_successors)
    }

    fn accept(
        &mut self,
        questions: &[(StateId, Place)],
        watch: &Watch,
    ) -> Result<Vec<Reply<bool>>> {
        if !self.declaration.has("accept") {
            return Ok(vec![Ok(true); questions.len()]);
        }
        let questions = questions.iter().map(|(state, place)| (*state, place));
        self.ask_about("accept", questions, watch, |reader| reader.flag())
    }

    fn rank(&mut self, states: &[StateId], watch: &Watch) -> Result<Vec<Reply<Option<Rank>>>> {
        if !self.declaration.has("rank") {
            return Ok(vec![Ok(None); states.len()]);
        }
        // A state that the host numbered has had no reply yet to bring its rank.
        if states.iter().any(|&state| self.channel.rank(state).is_err()) {
            self.describe(&[], watch)?;
        }
        states.iter().map(|&state| self.channel.rank(state)).collect()
    }

    fn describe(&mut self, states: &[StateId], watch: &Watch) -> Result<Vec<String>> {
        let states = states.iter().map(|&state| (state, None));
        let replies =
            self.channel.ask("describe", states, |_| {}, watch, |reader| reader.text())?;
        Ok(replies.into_iter().collect::<Reply<_>>()?)
    }

    fn board_changed(&mut self) {
        self.constants.clear();
        self.tracer = Tracer::default();
    }

    fn memory(&self) -> u64 {
        self.channel.memory() + self.constants.values().sum::<u64>()
    }
}
