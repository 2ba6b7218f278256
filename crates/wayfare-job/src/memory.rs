//! The default memory budget.

use std::fs;
use std::path::Path;

/// Left for the program itself, and its threads' stacks.
const RESERVE: u64 = 64 << 20;

/// Two thirds of what the machine, the process's control groups and its resource limits allow, in
/// bytes. The rest is for what the solver's estimate leaves out. Where the system does not tell,
/// which is everywhere but Linux, this is the default of [`wayfare::Options`].
pub fn default_max_memory() -> u64 {
    let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    match allowed(read) {
        Some(bytes) => (bytes - RESERVE.min(bytes / 2)) / 3 * 2,
        None => wayfare::Options::default().max_memory,
    }
}

/// The least of all limits. Free memory is left out, so that one run behaves like the next.
fn allowed(read: impl Fn(&Path) -> String) -> Option<u64> {
    let [machine, process, groups] =
        ["/proc/meminfo", "/proc/self/limits", "/proc/self/cgroup"].map(|it| read(it.as_ref()));
    let mut limits = vec![
        number_after(&machine, "MemTotal:").map(|kibibytes| kibibytes * 1024),
        number_after(&process, "Max data size"),
        number_after(&process, "Max address space"),
    ];
    for line in groups.lines() {
        let (root, files, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            // Past `memory.high` a process is not killed, but it slows to a crawl.
            [_, "", group] => ("", &["memory.max", "memory.high"][..], group),
            [_, names, group] if names.split(',').any(|name| name == "memory") => {
                (names, &["memory.limit_in_bytes"][..], group)
            }
            _ => continue,
        };
        // A group is also held to the limits of those above it.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let folder = Path::new("/sys/fs/cgroup").join(root).join(group);
            limits.extend(files.iter().map(|file| number_after(&read(&folder.join(file)), "")));
        }
    }
    limits.into_iter().flatten().min()
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed_by(files: &[(&str, &str)]) -> Option<u64> {
        let text = |path: &Path| files.iter().find(|it| Path::new(it.0) == path).map(|it| it.1);
        allowed(|path| text(path).unwrap_or_default().to_owned())
    }

    #[test]
    fn the_tightest_limit_counts() {
        let mut files = vec![];
        assert_eq!(allowed_by(&files), None);

        files.push(("/proc/meminfo", "MemTotal:   8 kB\nMemFree: 1 kB\n"));
        files.push(("/proc/self/cgroup", "4:memory:/old\n0::/outer/inner\n"));
        files.push(("/sys/fs/cgroup/outer/inner/memory.max", "max\n"));
        assert_eq!(allowed_by(&files), Some(8192));

        files.push(("/sys/fs/cgroup/outer/memory.max", "7000\n"));
        assert_eq!(allowed_by(&files), Some(7000));

        files.push(("/sys/fs/cgroup/memory/old/memory.limit_in_bytes", "6000\n"));
        assert_eq!(allowed_by(&files), Some(6000));

        files.push(("/proc/self/limits", "Max data size unlimited\nMax address space 5000 9000\n"));
        assert_eq!(allowed_by(&files), Some(5000));

        files.push(("/sys/fs/cgroup/outer/inner/memory.high", "4000\n"));
        assert_eq!(allowed_by(&files), Some(4000));
    }

    #[test]
    fn controllers_may_be_mounted_together() {
        let limit = ("/sys/fs/cgroup/cpu,memory/job/memory.limit_in_bytes", "3000\n");
        assert_eq!(allowed_by(&[("/proc/self/cgroup", "2:cpu,memory:/job\n"), limit]), Some(3000));
    }
}
