//! The oracle for a rule in Python. A batch of questions is one round trip to the driver.

use std::time::Duration;

use wayfare::Result;
use wayfare::rule::oracle::{Oracle, Rank, Reply, StateId, Successors, Watch};
use wayfare::rule::{Defaults, Place, Price, Step};

use crate::declaration::Declaration;
use crate::facts::{self, Parameter};
use crate::link::Link;
use crate::pickle::Pickle;
use crate::reply::Reader;
use crate::trace::Tracer;
use crate::transport::Transport;

/// About how many bytes a constant takes in Python, for each byte of its pickle.
const UNPICKLED_BYTES: u64 = 4;

pub(crate) struct Script {
    link: Link,
    declaration: Declaration,
    parameters: Vec<Parameter>,
    tracer: Tracer,
    /// `None` until the constants are sent.
    constant_bytes: Option<u64>,
}

impl Script {
    pub(crate) fn load(
        transport: impl Transport,
        layers: &[String],
        timeout: Option<Duration>,
    ) -> Result<Self> {
        let mut link = Link::new(transport);
        let request = Pickle::of(|request| {
            request.str("load");
            request.tuple(|names| layers.iter().for_each(|name| names.str(name)));
        });
        let mut declaration =
            link.exchange(&request, timeout, |it| Declaration::read(it, layers))?;
        let parameters = Parameter::list(layers, |name| declaration.reads("step", name));
        let read_layers = parameters.iter().filter(|it| it.is_layer());
        declaration.defaults.layers = read_layers.map(|it| it.name.clone()).collect();
        Ok(Self { link, declaration, parameters, tracer: Tracer::default(), constant_bytes: None })
    }

    /// Sends the constants that the rule reads, once for each board.
    fn define(&mut self, place: &Place, watch: &Watch) -> Result<()> {
        if self.constant_bytes.is_some() {
            return Ok(());
        }
        let mut bytes = 0;
        for constant in facts::CONSTANTS.iter().filter(|it| self.declaration.any_reads(it.0)) {
            facts::check_size(constant, place)?;
            let request = Pickle::of(|request| {
                request.str("define");
                request.str(constant.0);
                constant.1(request, place);
            });
            self.link.exchange(&request, watch.time_left(), |_| Ok(()))?;
            bytes += UNPICKLED_BYTES * request.len() as u64;
        }
        self.constant_bytes = Some(bytes);
        Ok(())
    }

    /// Calls `function` on each of `states`, with those of the places' facts that it reads.
    fn ask_about<'a, 'b: 'a, T>(
        &mut self,
        function: &str,
        states: impl ExactSizeIterator<Item = StateId>,
        places: impl Iterator<Item = &'a Place<'b>> + Clone,
        watch: &Watch,
        read: impl Fn(&mut Reader) -> Result<T>,
    ) -> Result<Vec<Reply<T>>> {
        let facts = facts::OF_PLACE.iter().filter(|it| self.declaration.reads(function, it.0));
        let columns = |columns: &mut Pickle| {
            for (name, write) in facts {
                columns.str(name);
                columns.tuple(|column| places.clone().for_each(|it| write(column, it)));
            }
        };
        self.link.ask(function, states, columns, watch, read)
    }
}

impl Oracle for Script {
    fn defaults(&self) -> Defaults {
        self.declaration.defaults.clone()
    }

    fn start(&mut self, places: &[Place], watch: &Watch) -> Result<Vec<Reply<Vec<StateId>>>> {
        let Some(first) = places.first() else { return Ok(Vec::new()) };
        self.define(first, watch)?;
        let unread = std::iter::repeat_n(0, places.len());
        self.ask_about("start", unread, places.iter(), watch, |reader| reader.list(Reader::id))
    }

    fn step(
        &mut self,
        questions: &[(StateId, Step)],
        watch: &Watch,
    ) -> Result<Vec<Reply<Successors>>> {
        questions.iter().take(1).try_for_each(|(_, step)| self.define(step.place(), watch))?;
        if let Some(traced) =
            self.tracer.answer(&mut self.link, &self.parameters, questions, watch)?
        {
            return Ok(traced.into_iter().map(Ok).collect());
        }
        let columns = |columns: &mut Pickle| {
            for parameter in &self.parameters {
                parameter.write_column(columns, questions.iter().map(|it| &it.1));
            }
        };
        self.link.ask("step", questions.iter().map(|it| it.0), columns, watch, |reader| {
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
        questions.iter().take(1).try_for_each(|(_, place)| self.define(place, watch))?;
        let (states, places) = (questions.iter().map(|it| it.0), questions.iter().map(|it| &it.1));
        self.ask_about("accept", states, places, watch, |reader| reader.flag())
    }

    fn rank(&mut self, states: &[StateId], watch: &Watch) -> Result<Vec<Reply<Option<Rank>>>> {
        if !self.declaration.has("rank") {
            return Ok(vec![Ok(None); states.len()]);
        }
        // A state that the host numbered has had no reply yet to bring its rank.
        if states.iter().any(|&state| self.link.rank(state).is_err()) {
            self.describe(&[], watch)?;
        }
        states.iter().map(|&state| self.link.rank(state)).collect()
    }

    fn describe(&mut self, states: &[StateId], watch: &Watch) -> Result<Vec<String>> {
        let states = states.iter().copied();
        let replies = self.link.ask("describe", states, |_| {}, watch, |reader| reader.text())?;
        Ok(replies.into_iter().collect::<Reply<_>>()?)
    }

    fn board_changed(&mut self) {
        self.constant_bytes = None;
        self.tracer.begin_anew();
    }

    fn memory(&self) -> u64 {
        self.link.memory() + self.constant_bytes.unwrap_or(0)
    }
}
