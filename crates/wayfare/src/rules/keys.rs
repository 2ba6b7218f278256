use crate::Value;
use crate::rule::{Outcomes, Place, Rule, Step};

/// A small letter is a key. If it is on the board, its capital is a door that only the key opens.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Keys {
    /// Whether a route must hold every key at its end.
    pub collect_all: bool,
}

impl Rule for Keys {
    /// The keys held, with `a` as the lowest bit.
    type State = u32;

    fn start(&self, place: &Place) -> Vec<u32> {
        vec![key_on(place.here())]
    }

    fn step(&self, &held: &u32, step: &Step) -> impl Outcomes<u32> {
        let door = step.there().character().filter(char::is_ascii_uppercase);
        let locked = door.is_some_and(|door| lacks(held, door.to_ascii_lowercase(), step.place()));
        (!locked).then(|| (held | key_on(step.there()), step.terrain()))
    }

    fn accept(&self, &held: &u32, place: &Place) -> bool {
        !self.collect_all || !('a'..='z').any(|key| lacks(held, key, place))
    }

    fn describe(&self, &held: &u32) -> String {
        let keys: String = ('a'..='z').filter(|&key| held & bit(key) != 0).collect();
        if keys.is_empty() { "-".to_owned() } else { keys }
    }

    fn parse(&self, keys: &str) -> Option<u32> {
        Some(keys.chars().filter(char::is_ascii_lowercase).fold(0, |held, key| held | bit(key)))
    }
}

fn bit(key: char) -> u32 {
    1 << (key as u8 - b'a')
}

fn key_on(cell: &Value) -> u32 {
    cell.character().filter(char::is_ascii_lowercase).map_or(0, bit)
}

/// Whether `key` is on the board but not held.
fn lacks(held: u32, key: char, place: &Place) -> bool {
    held & bit(key) == 0 && place.holds(key)
}
