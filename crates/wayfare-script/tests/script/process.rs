//! The child process: its surroundings, its hangs and its end.

use std::fs;
use std::time::Duration;

use wayfare::{Board, Error, Limit, Options, Query, Solver};
use wayfare_script::RuleFile;

use crate::{assert_says, attempt, file, route, solve};

fn hang(text: &str) -> Error {
    let mut rule = file(text);
    rule.patience = Duration::from_secs(1);
    let error = solve(&rule, Board::from_chars("12").unwrap(), Options::default()).unwrap_err();
    assert!(matches!(error, Error::Limit { limit: Limit::RuleTime(_), .. }), "{error}");
    error
}

#[test]
fn output_and_input_do_not_disturb_the_pipes() {
    let text = "
import os, sys
def step(terrain):
    print(end=' ')
    os.write(1, b' ')
    assert sys.stdin.read() == '' and os.read(0, 1) == b''
    return None, terrain
";
    assert_eq!(route(text, "123").cost, 5.0);
}

#[test]
fn a_rule_imports_its_neighbours_and_leaves_nothing_beside_them() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tolls.py"), "TOLL = 7").unwrap();
    fs::write(folder.path().join("traceback.py"), "raise ImportError").unwrap();
    let text = "
import tolls
assert __name__ != '__main__' and __file__.endswith('mine.py')
def step(there): return None, tolls.TOLL // there
";
    let rule = RuleFile::new(folder.path().join("mine.py"), text);
    let on = |board| solve(&rule, Board::from_chars(board).unwrap(), Options::default());
    assert_eq!(on("11").unwrap().unwrap().cost, 7.0);
    assert_says(&on("10").unwrap_err(), &["ZeroDivisionError"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_missing_interpreter_is_named() {
    let mut rule = file("def step(): pass");
    rule.python = "no-such-python".into();
    match std::env::var_os("WAYFARE_PYTHON") {
        Some(_) => assert!(rule.load().is_ok()),
        None => assert_says(&rule.load().unwrap_err(), &["no-such-python", "WAYFARE_PYTHON"]),
    }
}

#[test]
fn a_rule_outlives_the_thread_that_loaded_it() {
    let load = || file("def step(terrain): return None, terrain").load();
    let rule = std::thread::spawn(load).join().unwrap().unwrap();
    let route = wayfare::route(Board::from_chars("12").unwrap(), rule, (0, 0), (0, 1));
    assert_eq!(route.unwrap().unwrap().cost, 2.0);
}

#[test]
fn a_hang_that_cannot_be_interrupted_is_killed() {
    let error = hang("import itertools\ndef step(): sum(itertools.repeat(0))");
    assert_says(&error, &["rule.py", "could not be interrupted", "a timeout lifts"]);
}

#[cfg(unix)]
mod unix {
    use super::*;

    /// Runs itself again with each PATH, where `python3` is a stub that fails, as on Windows.
    #[test]
    fn python_is_found_under_its_other_names() {
        use std::os::unix::fs::symlink;

        const EXPECTED: &str = "WAYFARE_TEST_INTERPRETER";
        let text = "import sys\nSTART = sys.executable\ndef step(): pass";
        let python = route(text, ".").states[0].to_owned();
        if let Some(expected) = std::env::var_os(EXPECTED) {
            return assert_eq!(expected, *python);
        }
        for name in ["python", "py"] {
            let folder = tempfile::tempdir().unwrap();
            symlink("/usr/bin/false", folder.path().join("python3")).unwrap();
            symlink(&python, folder.path().join(name)).unwrap();
            let run = std::process::Command::new(std::env::current_exe().unwrap())
                .arg("python_is_found_under_its_other_names")
                .env_remove("WAYFARE_PYTHON")
                .env("PATH", folder.path())
                .env(EXPECTED, folder.path().join(name))
                .output()
                .unwrap();
            assert!(run.status.success(), "{run:?}");
        }
    }

    #[test]
    fn a_hang_is_reported_where_it_was() {
        let error = hang("def step(here):\n    while True: pass");
        assert_says(&error, &["in step(here=", "while True: pass", "over 1 s", "a timeout lifts"]);
    }

    #[test]
    fn loading_may_hang_too() {
        assert_says(&hang("import time\ntime.sleep(1000)"), &["loading rule.py", "line 2"]);
    }

    #[test]
    fn catching_the_interruption_does_not_help() {
        let nap = "import time\ndef nap():\n try: time.sleep(1000)\n except: pass\n";
        assert_says(&hang(&format!("{nap}def step():\n while True: nap()")), &["in nap"]);
        assert_says(&hang(&format!("{nap}def step():\n nap()\n return None, 1")), &["in nap"]);
    }

    #[test]
    fn the_hang_limit_is_for_one_call_and_not_for_a_batch() {
        let mut rule = file("import time\ndef step(move):\n time.sleep(0.02)\n return None, 1");
        rule.text += "\nMOVES = [(0, col) for col in range(1, 151)]\ndef accept(at): return at[1]";
        rule.patience = Duration::from_secs(1);
        let board = Board::from_chars(&".".repeat(151)).unwrap();
        assert_eq!(solve(&rule, board, Options::default()).unwrap().unwrap().cost, 1.0);
    }

    #[test]
    fn a_query_that_times_out_in_the_rule_does_not_lose_the_next() {
        let text = "MOVES = [(0, 1)]\ndef step(at):\n while at == (0, 2): pass\n return None, 1";
        let mut options = Options::default();
        options.timeout = Some(Duration::from_secs(1));
        options.engine = Some(wayfare::Engine::Reference);
        let board = Board::from_chars("....").unwrap();
        let solver = Solver::new(board, file(text).load().unwrap(), options).unwrap();
        let error = solver.route(&Query::new((0, 0), (0, 3))).unwrap_err();
        assert_says(&error, &["time limit", "in step(at=(0, 2))"]);
        assert_eq!(solver.route(&Query::new((0, 0), (0, 1))).unwrap().route.unwrap().cost, 1.0);
    }

    #[test]
    fn a_crash_is_reported_with_its_signal() {
        let kill = |signal| {
            let no_core = "import os, resource\nresource.setrlimit(resource.RLIMIT_CORE, (0, 0))";
            attempt(&format!("{no_core}\ndef step(): os.kill(os.getpid(), {signal})"), "12")
        };
        assert_says(&kill(11).unwrap_err(), &["SIGSEGV", "\"rule.py\", line 3 in step"]);
        assert_says(&kill(9).unwrap_err(), &["rule.py", "SIGKILL"]);
        assert!(matches!(kill(2), Err(Error::Limit { limit: Limit::Cancelled, .. })));
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn dropping_the_rule_reaps_the_child() {
        let route = route("import os\nSTART = os.getpid()\ndef step(): pass", ".");
        assert!(!fs::exists(format!("/proc/{}", &route.states[0])).unwrap());
    }

    /// Runs itself again as the parent, in a folder of files that shadow the standard library.
    #[test]
    fn the_child_dies_with_its_parent() {
        const AS_PARENT: &str = "WAYFARE_TEST_AS_PARENT";
        if std::env::var_os(AS_PARENT).is_some() {
            let text = "import itertools\nprint('stuck')\nsum(itertools.repeat(0))";
            RuleFile::new("elsewhere/rule.py", text).load().unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        for name in ["json.py", "struct.py", "signal.py", "array.py"] {
            fs::write(folder.path().join(name), "raise ImportError").unwrap();
        }
        let mut parent = Command::new(std::env::current_exe().unwrap())
            .arg("the_child_dies_with_its_parent")
            .env(AS_PARENT, "1")
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(parent.stderr.take().unwrap()).lines();
        let first = lines.next();
        parent.kill().unwrap();
        parent.wait().unwrap();
        assert_eq!(first.unwrap().unwrap(), "stuck");
        // The child shares this pipe, which therefore ends only when the child does.
        assert!(lines.next().is_none());
    }
}
