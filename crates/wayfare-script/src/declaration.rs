//! What a loaded rule says about itself, checked before it is asked anything.

use std::str::FromStr;

use wayfare::rule::{Defaults, Fault};
use wayfare::{Error, Moves, Result};

use crate::facts;
use crate::near::Near;
use crate::reply::Reader;

pub(crate) struct Declaration {
    functions: Vec<Function>,
    /// What is wrong with `link`. It may be a mere helper, so this matters only on a link.
    pub(crate) link_error: Option<Error>,
    pub(crate) defaults: Defaults,
}

struct Function {
    name: String,
    /// The name, with its file and line.
    title: String,
    parameters: Vec<String>,
    /// The parameters that have a default.
    settings: Vec<String>,
    /// Whether it only ever tests `near` for `None`.
    reads_only_walls: bool,
}

impl Declaration {
    pub(crate) fn read(reader: &mut Reader, layers: &[String]) -> Result<Self> {
        let mut functions = reader.reply(|reader| reader.list(Function::read))??;
        functions.iter().try_for_each(|function| function.check(layers))?;
        let mut link_error = None;
        for link in reader.list(|reader| reader.reply(Function::read))? {
            match link.map_err(Error::from).and_then(|it| it.check(layers).map(|()| it)) {
                Ok(link) => functions.push(link),
                Err(error) => link_error = Some(error),
            }
        }
        check_settings(&reader.texts()?, &functions)?;
        Ok(Self { functions, link_error, defaults: read_defaults(reader)? })
    }

    pub(crate) fn has(&self, function: &str) -> bool {
        self.functions.iter().any(|it| it.name == function)
    }

    pub(crate) fn reads(&self, function: &str, parameter: &str) -> bool {
        self.functions.iter().any(|it| it.name == function && it.reads(parameter))
    }

    /// Whether a constant must be sent before `function` is called. What only `link` reads waits
    /// for a link, and the rest go at once.
    pub(crate) fn needs(&self, function: &str, constant: &str) -> bool {
        let mut readers = self.functions.iter().filter(|it| it.reads(constant));
        readers.any(|it| it.name != "link" || function == "link")
    }

    /// Each function that reads `near`, by name.
    pub(crate) fn near(&self) -> Vec<(String, Near)> {
        let readers = self.functions.iter().filter(|it| it.reads(facts::NEAR));
        readers
            .map(|it| (it.name.clone(), Near::new(it.reads("move"), it.reads_only_walls)))
            .collect()
    }
}

impl Function {
    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            name: reader.text()?,
            title: reader.text()?,
            parameters: reader.texts()?,
            settings: reader.texts()?,
            reads_only_walls: reader.flag()?,
        })
    }

    fn reads(&self, parameter: &str) -> bool {
        self.parameters.iter().any(|it| it == parameter)
            && !self.settings.iter().any(|it| it == parameter)
    }

    fn check(&self, layers: &[String]) -> Result<()> {
        match self.parameters.iter().find_map(|name| self.problem_with(name, layers)) {
            Some(problem) => Err(Fault::new(format!("{} {problem}", self.title)).into()),
            None => Ok(()),
        }
    }

    fn problem_with(&self, name: &String, layers: &[String]) -> Option<String> {
        let readable = facts::readable_by(&self.name, layers);
        let is_fact = [&readable, &facts::readable_by("step", layers)]
            .iter()
            .any(|facts| facts.contains(&name.as_str()));
        if self.settings.contains(name) {
            let is_reserved = is_fact && !layers.contains(name) && !facts::may_be_setting(name);
            return is_reserved.then(|| {
                format!("gives `{name}` a default, but wayfare supplies it; drop the default or rename it")
            });
        }
        if readable.contains(&name.as_str()) {
            return None;
        }
        let hint = match wayfare::closest(name, readable.iter().copied()) {
            Some(closest) if !is_fact => format!("did you mean `{closest}`?"),
            _ => {
                let others = if self.name == "step" { ", any layer that is given" } else { "" };
                let facts = readable.join(", ");
                format!("it may read {facts}{others}, and settings, which have a default")
            }
        };
        Some(format!("cannot read `{name}`; {hint}"))
    }
}

fn check_settings(given: &[String], functions: &[Function]) -> Result<()> {
    let mut known: Vec<_> =
        functions.iter().flat_map(|function| &function.settings).map(String::as_str).collect();
    known.sort_unstable();
    known.dedup();
    match given.iter().find(|name| !known.contains(&name.as_str())) {
        Some(name) => Err(Error::unknown("setting of the rule", name, &known)),
        None => Ok(()),
    }
}

fn read_defaults(reader: &mut Reader) -> Result<Defaults> {
    let mut defaults = Defaults::default();
    defaults.moves = read_choice(reader, "MOVES")?;
    defaults.corners = read_choice(reader, "CORNERS")?;
    defaults.charge = read_choice(reader, "CHARGE")?;
    defaults.through_walls = reader.flag()?;
    if reader.flag()? {
        let (has_floors, moves) = (reader.flag()?, reader.list(Reader::offset)?);
        defaults.moves = Some(match has_floors {
            true => Moves::Floors(moves),
            false => Moves::List(moves.iter().map(|it| (it.rows, it.cols)).collect()),
        });
    }
    Ok(defaults)
}

fn read_choice<T: FromStr<Err = Error>>(reader: &mut Reader, name: &str) -> Result<Option<T>> {
    let choice = reader.texts()?.pop().map(|text| text.parse()).transpose();
    choice.map_err(|error| match error {
        Error::Invalid { found, expected, .. } => {
            Error::invalid(format!("the rule's {name}"), found, expected)
        }
        other => other,
    })
}
