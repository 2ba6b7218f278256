//! The limits on one run. A busy machine makes a program wait, so the clock alone cannot judge it.

use std::time::{Duration, Instant};

use super::{Fault, family};

const SAMPLE: Duration = Duration::from_millis(10);
/// A longer wait between samples means that the session was suspended, which is not the program's
/// time.
const LONGEST_SAMPLE: Duration = Duration::from_millis(100);
/// A program may sleep for this many times its limit on processor time.
const SLEEP_FACTOR: u32 = 3;

/// Measures a running program, with all that it starts.
pub(super) struct Meter {
    leader: u32,
    sampled: Instant,
    /// Its processor time, or where the system does not tell, the time on the clock.
    pub(super) time: Duration,
    /// The time in which it neither ran nor waited for a processor.
    asleep: Duration,
    bytes: u64,
}

impl Meter {
    pub(super) fn new(leader: u32) -> Self {
        let (time, asleep, bytes) = Default::default();
        Self { leader, sampled: Instant::now(), time, asleep, bytes }
    }

    /// The limit that it has passed, if any.
    pub(super) fn overrun(&mut self, limit: Duration, max_memory: u64) -> Option<Fault> {
        if self.sampled.elapsed() >= SAMPLE {
            self.sample();
        }
        let is_late = self.time >= limit || self.asleep >= limit.saturating_mul(SLEEP_FACTOR);
        is_late.then_some(Fault::Timeout).or((self.bytes > max_memory).then_some(Fault::Memory))
    }

    pub(super) fn sample(&mut self) {
        let passed = std::mem::replace(&mut self.sampled, Instant::now()).elapsed();
        let passed = passed.min(LONGEST_SAMPLE);
        let Some(usage) = family::usage(self.leader) else {
            self.time += passed;
            return;
        };
        (self.time, self.bytes) = (self.time.max(usage.time), usage.bytes);
        if !usage.is_runnable {
            self.asleep += passed;
        }
    }
}
