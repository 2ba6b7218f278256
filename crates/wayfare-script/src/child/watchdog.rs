//! A thread that owns the child process, kills it when its time runs out, and always reaps it.
//!
//! The thread also starts the child, because Linux sends the child's parent-death signal when the
//! thread that started it ends, and the caller's thread may end long before its solver does.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::exit::Exit;

const TICK: Duration = Duration::from_millis(100);
const FOREVER: u64 = u64::MAX;

pub(super) struct Watchdog {
    /// Time is counted in ticks, so a process that was suspended is not taken for hung.
    ticks_left: Arc<AtomicU64>,
    /// Dropping the sender tells the thread to end the child.
    thread: Option<(Sender<()>, JoinHandle<Exit>)>,
}

impl Watchdog {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let ticks_left = Arc::new(AtomicU64::new(FOREVER));
        let (stop, stopped) = mpsc::channel();
        let (send_pipes, pipes) = mpsc::channel();
        let ticks = Arc::clone(&ticks_left);
        let thread = thread::Builder::new().name("wayfare-watchdog".into()).spawn(move || {
            let mut child = command.spawn();
            let taken = match &mut child {
                Ok(child) => Ok(child.stdin.take().zip(child.stdout.take())),
                Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
            };
            let _ = send_pipes.send(taken);
            child.map_or(Exit::Unknown, |child| watch(child, &ticks, &stopped))
        })?;
        let watchdog = Self { ticks_left, thread: Some((stop, thread)) };
        let pipes = pipes.recv().map_err(io::Error::other)??;
        let (requests, messages) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((watchdog, requests, messages))
    }

    /// Lets the child live this much longer, or for ever.
    pub(super) fn allow(&self, time: Option<Duration>) {
        let ticks = time.map_or(FOREVER, |time| time.div_duration_f64(TICK).ceil() as u64);
        self.ticks_left.store(ticks, Relaxed);
    }

    /// Kills the child if it still runs, and waits for it.
    pub(super) fn end(&mut self) -> Exit {
        let Some((stop, thread)) = self.thread.take() else { return Exit::Unknown };
        drop(stop);
        thread.join().unwrap_or(Exit::Unknown)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.end();
    }
}

fn watch(mut child: Child, ticks_left: &AtomicU64, stopped: &Receiver<()>) -> Exit {
    let mut timed_out = false;
    while !timed_out && stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        timed_out = ticks_left.fetch_sub(1, Relaxed) == 0;
    }
    // This fails only if the child is gone already.
    let _ = child.kill();
    match child.wait() {
        _ if timed_out => Exit::TimedOut,
        Ok(status) => Exit::Status(status),
        Err(_) => Exit::Unknown,
    }
}
