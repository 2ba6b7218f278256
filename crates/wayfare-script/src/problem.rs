//! Problem files: rule files that also read, generate and answer a judge's inputs.
//!
//! Stress testing solves thousands of cases, so one child process serves them all in turn.
//! `wayfare_driver/problem.py` is the other end.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wayfare::rule::Fault;
use wayfare::{AnyRule, Result, Value};

use crate::child::Child;
use crate::file::RuleFile;
use crate::oracle::Script;
use crate::pickle::Pickle;
use crate::reply::{Reader, garbled};
use crate::transport::Transport;

/// A value from Python.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Item {
    /// `None`.
    None,
    /// A `bool`.
    Flag(bool),
    /// Any real number.
    Number(f64),
    /// A string or a path.
    Text(String),
    /// A list, a tuple, a set or an array.
    List(Vec<Item>),
    /// The keys and values of a dict.
    Dict(Vec<(Item, Item)>),
}

impl Item {
    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(match reader.id()? {
            0 => Self::None,
            1 => Self::Flag(reader.flag()?),
            2 => Self::Number(reader.number()?),
            3 => Self::Text(reader.text()?),
            4 => Self::List(reader.list(Self::read)?),
            5 => Self::List(reader.list(|it| it.number().map(Self::Number))?),
            6 => Self::Dict(reader.list(|it| Ok((Self::read(it)?, Self::read(it)?)))?),
            _ => return Err(garbled()),
        })
    }

    fn into_text(self) -> Option<String> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Names a case of the input that was read last.
#[derive(Clone, Copy, Debug)]
pub struct CaseId(u64);

/// The keywords of `wayfare.route` for one case. `rule` and `settings` are among them only if the
/// rule is a built-in one.
pub type Keywords = Vec<(Item, Item)>;

/// A problem file that is running. Its process ends when it and its rules are dropped.
///
/// Each call fails, with the traceback, if the file's function raises, hangs or is missing.
pub struct ProblemFile {
    session: Arc<Mutex<Session>>,
    timeout: Option<Duration>,
}

struct Session {
    child: Child,
    /// How many rules have been made. The driver holds only the latest.
    rules: u64,
}

impl ProblemFile {
    /// Runs the file, which must define `read`. Its `settings` and `layers` are not used.
    pub fn load(file: &RuleFile) -> Result<Self> {
        let child = file.spawn(("wayfare_driver.problem", "ProblemDriver"))?;
        let session = Arc::new(Mutex::new(Session { child, rules: 0 }));
        let problem = Self { session, timeout: file.timeout };
        problem.call("open", problem.timeout, |_| {})?;
        Ok(problem)
    }

    /// The cases of an input.
    pub fn read(&self, text: &str) -> Result<Vec<(CaseId, Keywords)>> {
        let Item::Dict(cases) = self.call("read", self.timeout, |it| it.str(text))? else {
            return Err(garbled());
        };
        let case = |case| match case {
            (Item::Number(id), Item::Dict(keywords)) => Some((CaseId(id as u64), keywords)),
            _ => None,
        };
        cases.into_iter().map(case).collect::<Option<_>>().ok_or_else(garbled)
    }

    /// The rule in Python of a case that has these layers. Any earlier rule stops answering.
    pub fn rule(&self, case: CaseId, layers: &[String]) -> Result<AnyRule> {
        self.call("begin", self.timeout, |it| it.int(case.0))?;
        let number = {
            let mut session = lock(&self.session);
            session.rules += 1;
            session.rules
        };
        let turn = Turn { session: Arc::clone(&self.session), number };
        Script::load(turn, layers, self.timeout).map(AnyRule::from_oracle)
    }

    /// What the judge expects for a cost in case `number`, if the file defines `answer`.
    pub fn answer(&self, cost: Option<f64>, number: usize) -> Result<Option<String>> {
        let answer = self.call("answer", self.timeout, |arguments| {
            arguments.optional_value(cost.map(Value::Number).as_ref());
            arguments.int(number);
        });
        answer.map(Item::into_text)
    }

    /// The input that `generate` makes of a size and a seed.
    pub fn generate(&self, size: u64, seed: &str) -> Result<String> {
        let text = self.call("generate", None, |arguments| {
            arguments.int(size);
            arguments.str(seed);
        });
        text?.into_text().ok_or_else(garbled)
    }

    /// Offers inputs that `generate` can make, each smaller than `text`, which it made of this size
    /// and seed, and than any accepted since. `accepts` gives `None` to stop.
    pub fn shrink(
        &self,
        (size, seed, text): (u64, &str, &str),
        mut accepts: impl FnMut(String) -> Option<bool>,
    ) -> Result<()> {
        let mut proposal = self.call("shrink", None, |arguments| {
            arguments.int(size);
            arguments.str(seed);
            arguments.str(text);
        })?;
        while let Some(is_accepted) = proposal.into_text().and_then(&mut accepts) {
            proposal = self.call("propose", None, |it| it.bool(is_accepted))?;
        }
        Ok(())
    }

    fn call(
        &self,
        operation: &str,
        timeout: Option<Duration>,
        arguments: impl FnOnce(&mut Pickle),
    ) -> Result<Item> {
        let request = Pickle::of(|request| {
            request.str("problem");
            request.str(operation);
            arguments(request);
        });
        let child = &mut lock(&self.session).child;
        let reply = child.exchange(&request, timeout)?;
        let mut reader = Reader::new(&reply, child)?;
        let _state_bytes = reader.number()?;
        Ok(reader.reply(Item::read)??)
    }
}

/// The way to the driver, for as long as a rule is the latest.
struct Turn {
    session: Arc<Mutex<Session>>,
    number: u64,
}

impl Transport for Turn {
    fn exchange(&mut self, request: &[u8], time_left: Option<Duration>) -> Result<Vec<u8>> {
        let mut session = lock(&self.session);
        if session.rules != self.number {
            return Err(Fault::new("the problem file has gone on to another case").into());
        }
        session.child.exchange(request, time_left)
    }
}

fn lock(session: &Mutex<Session>) -> MutexGuard<'_, Session> {
    session.lock().unwrap_or_else(PoisonError::into_inner)
}
