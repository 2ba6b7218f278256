//! A process with its descendants, as Linux lists them. Elsewhere it seems to have none, and what
//! it uses is unknown.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

/// A program that has started more than this is not followed further.
const MOST_MEMBERS: usize = 4096;
/// The unit of times in /proc, whatever the kernel's own clock.
const TICK: Duration = Duration::from_millis(10);

/// The ids of a process and of all that descend from it, in whatever group or session.
pub(super) fn members(root: u32) -> Vec<u32> {
    let (mut members, mut next) = (vec![root], 0);
    while let Some(id) = members.get(next).filter(|_| next < MOST_MEMBERS) {
        for thread in threads(*id) {
            let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
            members.extend(children.split_whitespace().filter_map(|id| id.parse::<u32>().ok()));
        }
        next += 1;
    }
    members
}

/// What they use together.
pub(super) struct Usage {
    /// Processor time so far.
    pub(super) time: Duration,
    /// Resident memory. Address space is no measure: Java and the sanitizers reserve far more of it
    /// than they use.
    pub(super) bytes: u64,
    /// Whether any is running, or waiting for a processor or a disk.
    pub(super) is_runnable: bool,
}

pub(super) fn usage(root: u32) -> Option<Usage> {
    let ticks = |&id: &u32| {
        let stat = stat(format!("/proc/{id}").into())?;
        // In user and system mode, for itself and for the children that it has reaped.
        stat.get(11..15)?.iter().map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<u32>>()
    };
    let kibibytes = |id| {
        let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    let members = members(root);
    let mut states = members.iter().flat_map(|&id| threads(id)).filter_map(stat);
    Some(Usage {
        time: TICK * (ticks(&root)? + members[1..].iter().filter_map(ticks).sum::<u32>()),
        bytes: members.iter().filter_map(kibibytes).sum::<u64>() * 1024,
        is_runnable: states.any(|stat| stat.first().is_some_and(|it| it == "R" || it == "D")),
    })
}

fn threads(id: u32) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten().map(|it| it.path())
}

/// The fields of a process or a thread, from its state on. The name before may hold anything.
fn stat(folder: PathBuf) -> Option<Vec<String>> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    Some(text.rsplit_once(')')?.1.split_whitespace().map(String::from).collect())
}
