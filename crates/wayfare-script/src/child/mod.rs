//! The transport to a driver in a child process. `wayfare_driver/child.py` is its other end.
//!
//! The thread that asks writes a request and blocks on the reply, so a round trip is two context
//! switches. The child interrupts a rule that overruns; the [`Watchdog`] kills a child that cannot.

mod exit;
mod watchdog;

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command};
use std::time::Duration;

use watchdog::Watchdog;
use wayfare::rule::Fault;
use wayfare::{Error, Result};

use crate::modules::module;
use crate::transport::Transport;

const GREETING: &[u8] = b"wayfare driver\n";
const REPLY: u8 = 0;
const BUSY: u8 = 1;
const OVERDUE: u8 = 2;
const FAILED: u8 = 3;

/// How long past its time the child has to report an overrun by itself.
const GRACE: Duration = Duration::from_secs(1);
/// How long Python has to start. A short timeout must not make a slow start look like a failed one.
const STARTUP: Duration = Duration::from_secs(20);
/// The most that is read of a crash report, or of what a wrapper prints before Python starts.
const MAX_STRAY_BYTES: u64 = 1 << 16;

pub(crate) struct Child {
    requests: BufWriter<ChildStdin>,
    messages: BufReader<ChildStdout>,
    watchdog: Watchdog,
    path: PathBuf,
    hang_limit: Duration,
    /// Why the child is gone, once it is.
    failure: Option<Error>,
}

impl Child {
    /// Starts `python` on the rule at `path`. `boot` is what `wayfare_driver/boot.py` reads.
    pub(crate) fn spawn(
        python: &Path,
        path: &Path,
        boot: &[u8],
        hang_limit: Duration,
    ) -> Result<Self> {
        let mut command = Command::new(python);
        // With a fixed seed, sets of strings keep their order, so one input gives one route.
        command.args(["-B", "-c", module!("boot").1]).env("PYTHONHASHSEED", "0");
        let (watchdog, requests, messages) =
            Watchdog::spawn(command).map_err(|cause| exit::not_started(python, &cause))?;

        let mut child = Self {
            requests: BufWriter::new(requests),
            messages: BufReader::with_capacity(1 << 16, messages),
            watchdog,
            path: path.to_owned(),
            hang_limit,
            failure: None,
        };
        child.watchdog.allow(Some(STARTUP));
        match child.boot(boot) {
            Ok(()) => Ok(child),
            Err(_) => Err(exit::not_started(python, &child.watchdog.end())),
        }
    }

    /// Sends the driver and the rule, and waits for the greeting.
    fn boot(&mut self, boot: &[u8]) -> io::Result<()> {
        self.requests.write_all(boot)?;
        self.requests.flush()?;

        let (mut output, mut printed) = ((&mut self.messages).take(MAX_STRAY_BYTES), Vec::new());
        while !printed.ends_with(GREETING) {
            if output.read_until(b'\n', &mut printed)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(())
    }

    /// The tag and body of the message that answers a request.
    fn round_trip(
        &mut self,
        request: &[u8],
        time_left: Option<Duration>,
    ) -> io::Result<(u8, Vec<u8>)> {
        let allowance = Some(time_left.unwrap_or(self.hang_limit).saturating_add(GRACE));
        self.watchdog.allow(allowance);
        self.requests.write_all(&(request.len() as u64).to_ne_bytes())?;
        self.requests.write_all(&time_left.map_or(-1.0, |it| it.as_secs_f64()).to_ne_bytes())?;
        self.requests.write_all(request)?;
        self.requests.flush()?;
        loop {
            match self.receive()? {
                // A batch may take any time, so long as the child is there to time each call.
                (BUSY, _) if time_left.is_none() => self.watchdog.allow(allowance),
                (BUSY, _) => {}
                message => return Ok(message),
            }
        }
    }

    fn receive(&mut self) -> io::Result<(u8, Vec<u8>)> {
        // A crash report stays unread, for `diagnose`.
        while self.messages.buffer().is_empty() {
            match self.messages.fill_buf() {
                Ok([]) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
        if self.messages.buffer()[0] > FAILED {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut head = [0; 9];
        self.messages.read_exact(&mut head)?;
        let [tag, length @ ..] = head;
        let (length, mut body) = (u64::from_ne_bytes(length), Vec::new());
        if (&mut self.messages).take(length).read_to_end(&mut body)? as u64 != length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok((tag, body))
    }

    /// Ends a child that broke the protocol, and says what became of it.
    fn diagnose(&mut self, has_timeout: bool) -> Error {
        self.watchdog.allow(Some(GRACE));
        let mut report = Vec::new();
        // Whatever could be read before an error is still worth showing.
        let _ = (&mut self.messages).take(MAX_STRAY_BYTES).read_to_end(&mut report);
        let hang_limit = (!has_timeout).then_some(self.hang_limit);
        self.watchdog.end().explain(&self.path, &String::from_utf8_lossy(&report), hang_limit)
    }
}

impl Transport for Child {
    fn exchange(&mut self, request: &[u8], time_left: Option<Duration>) -> Result<Vec<u8>> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let Ok((tag, body)) = self.round_trip(request, time_left) else {
            let failure = self.diagnose(time_left.is_some());
            return Err(self.failure.insert(failure).clone());
        };
        self.watchdog.allow(None);
        let text = || String::from_utf8_lossy(&body);
        match tag {
            REPLY => Ok(body),
            OVERDUE => Err(exit::overdue(&text(), time_left.is_none().then_some(self.hang_limit))),
            _ => Err(Fault::new(text()).into()),
        }
    }
}
