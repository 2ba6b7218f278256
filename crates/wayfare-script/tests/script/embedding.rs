//! The driver behind a transport of the caller's own, serving live objects.

use std::error::Error;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use wayfare::{AnyRule, Board, Result};
use wayfare_script::driver::{self, MODULES, Transport};

const HOST: &str = "
import sys
sys.path.remove('')
for name, source in zip(sys.argv[2::2], sys.argv[3::2]):
    sys.modules[name] = type(sys)(name)
    exec(source, vars(sys.modules[name]))
class Tolls:
    START = 10
    def step(self, state, there, k=1): return state, k * state // there
RuleFile = sys.modules['wayfare_driver.rule'].RuleFile
driver = sys.modules['wayfare_driver.driver'].Driver(*eval(sys.argv[1]))
while length := int.from_bytes(sys.stdin.buffer.read(8), 'little'):
    reply = driver.answer(sys.stdin.buffer.read(length))
    sys.stdout.buffer.write(len(reply).to_bytes(8, 'little') + reply)
    sys.stdout.flush()
";

/// With a count of the round trips.
struct Host(Child, Arc<AtomicUsize>);

impl Transport for Host {
    fn exchange(&mut self, request: &[u8], _: Option<Duration>) -> Result<Vec<u8>> {
        self.1.fetch_add(1, Ordering::Relaxed);
        let (input, output) = (self.0.stdin.as_mut().unwrap(), self.0.stdout.as_mut().unwrap());
        let mut length = (request.len() as u64).to_le_bytes();
        input.write_all(&[&length, request].concat()).unwrap();
        output.read_exact(&mut length).unwrap();
        let mut reply = vec![0; u64::from_le_bytes(length) as usize];
        output.read_exact(&mut reply).unwrap();
        Ok(reply)
    }

    fn cause(&mut self, index: usize) -> Option<Box<dyn Error + Send + Sync>> {
        Some(format!("exception {index}").into())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

/// `arguments` are those of the driver, in Python.
fn connect(arguments: &str, trips: &Arc<AtomicUsize>) -> Result<AnyRule> {
    let mut command = Command::new("python3");
    command
        .args(["-c", HOST, arguments])
        .args(MODULES.iter().flat_map(|&(name, text)| [name, text]));
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    driver::connect(Host(child, trips.clone()))
}

/// The rule of this text, which counts its round trips.
pub(crate) fn counted(text: &str, trips: &Arc<AtomicUsize>) -> AnyRule {
    connect(&format!("RuleFile('rule.py', {text:?}), {{}}"), trips).unwrap()
}

fn cost(rule: &str, board: &str) -> Result<f64> {
    let rule = connect(&format!("({rule}), {{'k': 2}}"), &Arc::default())?;
    let route = wayfare::route(Board::from_chars(board)?, rule, (0, 0), (0, 1));
    Ok(route?.unwrap().cost)
}

#[test]
fn a_rule_is_an_object_or_a_function() {
    assert_eq!(cost("Tolls()", "15").unwrap(), 4.0);
    assert_eq!(cost("lambda terrain, k=1: (None, k * terrain)", "15").unwrap(), 10.0);
}

#[test]
fn a_fault_carries_the_transports_cause() {
    let error = cost("Tolls()", "10").unwrap_err();
    assert_eq!(error.source().unwrap().to_string(), "exception 0");
}
