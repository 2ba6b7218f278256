//! Writes requests as pickles, which Python turns into tuples and strings at the speed of C.
//!
//! Data only ever travels this way to Python. Nothing that a rule sends back is unpickled.

use wayfare::Value;

/// The opcodes used, by their names in Python's `pickletools`.
mod op {
    pub(super) const BINFLOAT: u8 = b'G';
    pub(super) const BININT: u8 = b'J';
    pub(super) const BININT1: u8 = b'K';
    pub(super) const BINUNICODE8: u8 = 0x8d;
    pub(super) const DICT: u8 = b'd';
    pub(super) const FROZENSET: u8 = 0x91;
    pub(super) const GLOBAL: u8 = b'c';
    pub(super) const LIST: u8 = b'l';
    pub(super) const LONG: u8 = b'L';
    pub(super) const MARK: u8 = b'(';
    pub(super) const NEWFALSE: u8 = 0x89;
    pub(super) const NEWTRUE: u8 = 0x88;
    pub(super) const NONE: u8 = b'N';
    pub(super) const PROTO: u8 = 0x80;
    pub(super) const SHORT_BINUNICODE: u8 = 0x8c;
    pub(super) const STOP: u8 = b'.';
    pub(super) const TUPLE: u8 = b't';
    pub(super) const TUPLE2: u8 = 0x86;
}

pub(crate) struct Pickle(Vec<u8>);

impl Pickle {
    /// The pickle of a tuple of the items that `fill` writes.
    pub(crate) fn of(fill: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut pickle = Self(vec![op::PROTO, 4]);
        pickle.tuple(fill);
        pickle.0.push(op::STOP);
        pickle.0
    }

    pub(crate) fn tuple(&mut self, fill: impl FnOnce(&mut Self)) {
        self.collection(op::TUPLE, fill);
    }

    pub(crate) fn frozenset(&mut self, fill: impl FnOnce(&mut Self)) {
        self.collection(op::FROZENSET, fill);
    }

    /// A dict of the keys and values that `fill` writes in turn.
    pub(crate) fn dict(&mut self, fill: impl FnOnce(&mut Self)) {
        self.collection(op::DICT, fill);
    }

    pub(crate) fn pair<T>(&mut self, (first, second): (T, T), write: impl Fn(&mut Self, T)) {
        write(self, first);
        write(self, second);
        self.0.push(op::TUPLE2);
    }

    /// `(floor, row, col)`, or on a flat board `(row, col)`.
    pub(crate) fn axes<T>(&mut self, floor: Option<T>, flat: (T, T), write: impl Fn(&mut Self, T)) {
        match floor {
            Some(floor) => {
                self.tuple(|all| [floor, flat.0, flat.1].into_iter().for_each(|it| write(all, it)));
            }
            None => self.pair(flat, write),
        }
    }

    pub(crate) fn none(&mut self) {
        self.0.push(op::NONE);
    }

    pub(crate) fn bool(&mut self, flag: bool) {
        self.0.push(if flag { op::NEWTRUE } else { op::NEWFALSE });
    }

    pub(crate) fn int<T: TryInto<i32> + Copy + ToString>(&mut self, number: T) {
        match number.try_into() {
            Ok(small @ 0..=255) => self.put(op::BININT1, &[small as u8]),
            Ok(medium) => self.put(op::BININT, &medium.to_le_bytes()),
            Err(_) => self.long(&number.to_string()),
        }
    }

    pub(crate) fn float(&mut self, number: f64) {
        if number.is_nan() {
            // NaN equals nothing, so a state that holds it is known again only by identity.
            self.put(op::GLOBAL, b"math\nnan\n");
        } else {
            self.put(op::BINFLOAT, &number.to_be_bytes());
        }
    }

    pub(crate) fn str(&mut self, text: &str) {
        match u8::try_from(text.len()) {
            Ok(length) => self.put(op::SHORT_BINUNICODE, &[length]),
            Err(_) => self.put(op::BINUNICODE8, &(text.len() as u64).to_le_bytes()),
        }
        self.0.extend(text.as_bytes());
    }

    /// A cell's value: a `str` for a symbol, an `int` for a whole number, or else a `float`.
    pub(crate) fn value(&mut self, value: &Value) {
        match *value {
            Value::Symbol(ref symbol) => self.str(symbol),
            Value::Number(number) if f64::from(number as i32) == number => self.int(number as i32),
            Value::Number(number) if number.fract() == 0.0 => self.long(&format!("{number:.0}")),
            Value::Number(number) => self.float(number),
        }
    }

    pub(crate) fn optional_value(&mut self, value: Option<&Value>) {
        match value {
            Some(value) => self.value(value),
            None => self.none(),
        }
    }

    /// What Python's `json` would make of it.
    pub(crate) fn json(&mut self, value: &serde_json::Value) {
        use serde_json::Value::{Array, Bool, Null, Number, Object, String};
        match value {
            Null => self.none(),
            Bool(flag) => self.bool(*flag),
            Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
                Some(float) => self.float(float),
                None => self.long(&number.to_string()),
            },
            String(text) => self.str(text),
            Array(items) => {
                self.collection(op::LIST, |list| items.iter().for_each(|item| list.json(item)));
            }
            Object(entries) => self.json_dict(entries),
        }
    }

    pub(crate) fn json_dict<'a>(
        &mut self,
        entries: impl IntoIterator<Item = (&'a String, &'a serde_json::Value)>,
    ) {
        self.dict(|dict| {
            for (key, value) in entries {
                dict.str(key);
                dict.json(value);
            }
        });
    }

    fn long(&mut self, digits: &str) {
        self.put(op::LONG, digits.as_bytes());
        self.0.push(b'\n');
    }

    fn collection(&mut self, opcode: u8, fill: impl FnOnce(&mut Self)) {
        self.0.push(op::MARK);
        fill(self);
        self.0.push(opcode);
    }

    fn put(&mut self, opcode: u8, argument: &[u8]) {
        self.0.push(opcode);
        self.0.extend(argument);
    }
}
