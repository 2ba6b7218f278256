//! Flags, built from the options that `wayfare-job` declares.

use std::ffi::{OsStr, OsString};
use std::marker::PhantomData;

use clap::builder::{OsStringValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};
use wayfare_io::{Mention, Operand};
use wayfare_job::read::{self, Choice, Parsed};
use wayfare_job::{Declaration, Given, Group, OPTIONS, ProblemName, Spec};
use wayfare_lab::Problem;

/// A subcommand that takes options.
pub(crate) trait Takes {
    const GROUPS: &[Group];
}

/// The flags of subcommand `C`.
pub(crate) struct Flags<C> {
    pub(crate) spec: Spec,
    /// The flags that the user typed, each with its group.
    pub(crate) given: Vec<(String, Group)>,
    subcommand: PhantomData<C>,
}

/// Each flag of a subcommand: its option, and whether it turns that on, as all but opposites do.
fn flags<C: Takes>() -> impl Iterator<Item = (&'static Declaration, bool)> {
    let options = OPTIONS.iter().filter(|option| C::GROUPS.contains(&option.group));
    options.flat_map(|it| {
        [(it, true)].into_iter().chain(it.syntax.has_opposite.then_some((it, false)))
    })
}

/// A flag without its dashes, which is also its id.
fn long(name: &'static str, on: bool) -> String {
    Mention { name, operand: Operand::Switch(on) }.to_string().split_off(2)
}

fn heading(group: Group) -> Option<&'static str> {
    Some(match group {
        Group::Starts | Group::Goals | Group::Names | Group::State | Group::Course => "Ends",
        Group::Model => "Rule and moves",
        Group::Map => "Map",
        Group::Judge => return None,
        Group::Raster | Group::Handover | Group::Field | Group::Corridor | Group::Output => {
            "Output"
        }
        _ => "Search",
    })
}

fn flag((option, on): (&'static Declaration, bool)) -> Arg {
    let (syntax, name) = (option.syntax, long(option.name, on));
    let flag = Arg::new(&name)
        .long(name)
        .short(syntax.short)
        .help(option.help)
        .help_heading(heading(option.group))
        .hide(syntax.is_hidden || !on)
        .visible_aliases(syntax.aliases)
        .conflicts_with_all(syntax.excludes.iter().map(|other| long(other, true)))
        .conflicts_with_all((!on).then(|| long(option.name, true)));
    let flag = syntax.needs.iter().fold(flag, |flag, other| flag.requires(long(other, true)));
    if syntax.value.is_empty() {
        return flag.action(ArgAction::SetTrue);
    }
    // Each value is tried here, where clap can name the flag, and stored once all are known.
    let tried = |given: &Given| option.store(&mut Spec::default(), given).map(|()| given.clone());
    flag.action(if option.is_repeatable { ArgAction::Append } else { ArgAction::Set })
        .value_name(syntax.value)
        .value_parser(Word { read: tried, choices: syntax.choices })
        .allow_negative_numbers(true)
        .allow_hyphen_values(syntax.takes_hyphens)
}

impl<C: Takes> Args for Flags<C> {
    fn augment_args(command: Command) -> Command {
        command.args(flags::<C>().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C: Takes> FromArgMatches for Flags<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut all = Self { spec: Spec::default(), given: Vec::new(), subcommand: PhantomData };
        // A library takes one thread unless it is asked for more, but a command has the machine.
        all.spec.threads = std::thread::available_parallelism().ok();
        all.update_from_arg_matches(matches).map(|()| all)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        let mut typed = Vec::new();
        for (option, on) in flags::<C>() {
            let name = long(option.name, on);
            let values: Vec<_> = match option.syntax.value {
                "" => matches.get_flag(&name).then_some(Given::Switch(on)).into_iter().collect(),
                _ => matches.get_many(&name).into_iter().flatten().cloned().collect(),
            };
            let places = matches.indices_of(&name).into_iter().flatten();
            typed.extend(places.zip(values).map(|it| (it, option, format!("--{name}"))));
        }
        typed.sort_by_key(|((place, _), ..)| *place);
        for ((_, value), option, flag) in typed {
            let invalid = |it| Error::raw(clap::error::ErrorKind::ValueValidation, it);
            option.store(&mut self.spec, &value).map_err(invalid)?;
            self.spec.gather_ends();
            self.given.push((flag, option.group));
        }
        Ok(())
    }
}

/// Reads a word with one of `wayfare-job`'s readers, and lists any choices in the help.
#[derive(Clone)]
pub(crate) struct Word<F> {
    read: F,
    choices: fn() -> Vec<&'static str>,
}

pub(crate) fn word<T>(read: fn(&Given) -> Parsed<T>) -> Word<fn(&Given) -> Parsed<T>> {
    Word { read, choices: Vec::new }
}

pub(crate) fn choice<T: Choice>() -> Word<fn(&Given) -> Parsed<T>> {
    Word { read: read::choice, choices: T::names }
}

pub(crate) fn problem() -> Word<fn(&Given) -> Parsed<ProblemName>> {
    Word { read: read::problem, choices: Problem::names }
}

impl<T, F> TypedValueParser for Word<F>
where
    T: Clone + Send + Sync + 'static,
    F: Fn(&Given) -> Parsed<T> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, word: &OsStr) -> Result<T, Error> {
        let read = self.read.clone();
        let parser = OsStringValueParser::new().try_map(move |it: OsString| read(&Given::Word(it)));
        parser.parse_ref(command, flag, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let choices = Some((self.choices)()).filter(|choices| !choices.is_empty())?;
        Some(Box::new(choices.into_iter().map(PossibleValue::new)))
    }
}
