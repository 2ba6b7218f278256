//! One run of the user's program. Nothing that it does can hold the caller past the time limit:
//! each pipe has a thread of its own, and no thread is waited for without a deadline.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::limits::Meter;
use super::process::Group;
use super::{Fault, Stress};

/// An answer is short, so a program that prints more than this is killed.
const MOST_OUTPUT: usize = 1 << 20;
/// The end of standard error that is kept. Debugging output of any length is no fault.
const KEPT_ERRORS: usize = 2000;
const POLL: Duration = Duration::from_micros(500);
/// The wait for the pipes to close, which they never do if a daemon has got away.
const DRAIN: Duration = Duration::from_millis(500);

pub(super) struct Ending {
    /// What went wrong, apart from the answer.
    pub(super) fault: Option<Fault>,
    pub(super) output: String,
    pub(super) errors: String,
    pub(super) time: Duration,
}

/// How the program ended, or `None` if it was still within its limits when the time `left` was up.
pub(super) fn run<P>(
    stress: &Stress<P>,
    input: String,
    limit: Duration,
    left: Duration,
) -> io::Result<Option<Ending>> {
    let mut command = Command::new(&stress.program);
    command.args(&stress.args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::spawn(&mut command)?;
    let (began, mut meter) = (Instant::now(), Meter::new(group.leader.id()));

    let stdin = group.leader.stdin.take();
    // A program need not read its input.
    thread::Builder::new().spawn(move || stdin.map(|mut it| it.write_all(input.as_bytes())))?;
    let (open, closed) = mpsc::channel();
    let output = Tail::of(group.leader.stdout.take(), MOST_OUTPUT + 1, open.clone())?;
    let errors = Tail::of(group.leader.stderr.take(), KEPT_ERRORS, open)?;

    let is_flooding = || output.bytes().len() > MOST_OUTPUT;
    let mut overrun = None;
    while overrun.is_none() && !group.has_ended()? && !is_flooding() {
        if began.elapsed() >= left {
            return Ok(None);
        }
        overrun = meter.overrun(limit, stress.max_memory);
        thread::sleep(POLL);
    }
    meter.sample();
    let status = group.finish()?;
    let _ = closed.recv_timeout(DRAIN);

    let crash = (!status.success()).then_some(Fault::Crash(status));
    let fault = is_flooding().then_some(Fault::Flood).or(overrun).or(crash);
    Ok(Some(Ending { fault, output: output.text(), errors: errors.text(), time: meter.time }))
}

/// The last bytes that have come down a pipe.
#[derive(Clone, Default)]
struct Tail(Arc<Mutex<Vec<u8>>>);

impl Tail {
    /// Starts to read. `open` is dropped when the pipe closes.
    fn of(
        pipe: Option<impl Read + Send + 'static>,
        length: usize,
        open: Sender<()>,
    ) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        let tail = Self::default();
        let wanted = Arc::downgrade(&tail.0);
        thread::Builder::new().spawn(move || {
            let (_open, mut buffer) = (open, vec![0; 1 << 16]);
            while let Ok(count @ 1..) = pipe.read(&mut buffer)
                && let Some(tail) = wanted.upgrade().map(Self)
            {
                let mut bytes = tail.bytes();
                bytes.extend(&buffer[..count]);
                let excess = bytes.len().saturating_sub(length);
                bytes.drain(..excess);
            }
        })?;
        Ok(tail)
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }
}
