//! What to put right when a signal ends the process.

use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

/// Holds a folder where a signal can remove it, and removes the one held before.
pub(crate) fn hold_folder(folder: Option<TempDir>) {
    static HELD: Mutex<Option<TempDir>> = Mutex::new(None);
    *HELD.lock().unwrap_or_else(PoisonError::into_inner) = folder;
}

/// Whether to tidy up when the terminal goes, too. That overrides `nohup`.
#[derive(PartialEq)]
pub(crate) enum Hangup {
    Catch,
    Leave,
}

/// Has Ctrl-C remove any draft or build that the system would not and kill any program under test,
/// and has a limit on file size fail the write instead of ending the process. Commands that need
/// none of that are spared the thread.
#[cfg(unix)]
pub(crate) fn tidy_up(hangup: Hangup) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let mut caught = vec![SIGINT, SIGQUIT, SIGTERM, SIGXFSZ];
        caught.extend((hangup == Hangup::Catch).then_some(SIGHUP));
        let (ready, wait) = std::sync::mpsc::channel::<()>();
        // The thread takes the signals itself, so that if there is none they keep their effect.
        let _ = std::thread::Builder::new().spawn(move || {
            let Ok(mut signals) = Signals::new(caught) else { return };
            drop(ready);
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                let _no_more_programs = wayfare_lab::kill_programs();
                wayfare_io::discard_unfinished();
                hold_folder(None);
                let _ = emulate_default_handler(signal);
            }
        });
        let _ = wait.recv();
    });
}

#[cfg(not(unix))]
pub(crate) fn tidy_up(_: Hangup) {}
