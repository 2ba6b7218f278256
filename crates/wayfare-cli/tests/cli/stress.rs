//! The faulty programs are the solutions in examples/, each with one line changed.

use std::fs;

use crate::shell::{Run, Shell, repository};

/// Limits so far off that no machine is slow enough to meet them.
const NO_HURRY: &str = "--timeout 600 --duration 36000";

fn with_solution(name: &str, from: &str, to: &str) -> Shell {
    let source = fs::read_to_string(repository().join("examples/solutions").join(name)).unwrap();
    assert!(source.contains(from));
    Shell::with(&[("solution.py", &source.replace(from, to))])
}

/// Stresses a solution with the default cases. The input printed must really defeat it.
fn catch(shell: &Shell, problem: &str) -> Vec<usize> {
    let run = shell.run(&format!("wayfare stress {problem} {NO_HURRY} -- python3 -S solution.py"));
    assert!(run.status == 1 && run.err.starts_with("wrong answer\n"), "{run:?}");
    fs::write(shell.path("found.in"), &run.out).unwrap();
    let actual = shell.out("python3 solution.py < found.in");
    assert!(run.err.contains(&format!("actual    {actual}")) && run.err.contains("right route"));
    for reading in ["any", "start", "none"] {
        assert_ne!(
            shell.out(&format!("wayfare solve {problem} found.in --revisits {reading}")),
            actual
        );
    }
    run.out.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn chessboard(from: &str, to: &str) -> Vec<usize> {
    catch(&with_solution("chessboard.py", from, to), "chessboard")
}

/// Stresses a shell script.
fn stress(flags: &str, script: &str) -> Run {
    let limits = if flags.contains("--timeout") { "" } else { NO_HURRY };
    Shell::with(&[("script", script)]).run(&format!("wayfare stress {flags} {limits} -- sh script"))
}

#[test]
fn one_label_per_cell_is_caught() {
    let input = catch(&with_solution("stateless.py", "", ""), "state-game");
    assert_eq!(input.len(), 40);
    assert!(input[..36].iter().filter(|&&value| value > 1).count() <= 8, "{input:?}");
}

#[test]
fn costs_capped_at_999_are_caught() {
    let input = chessboard("return cost", "return cost if cost <= 999 else -1");
    assert!(input[0] < 60 && input[1] < 600, "{:?}", &input[..2]);
}

#[test]
fn a_wrong_answer_on_one_cell_is_caught() {
    assert_eq!(chessboard("if here == goal:", "if here == goal and side > 1:"), [1, 1, 1, 1, 0]);
}

#[test]
fn a_wrong_answer_on_a_blank_goal_is_caught() {
    assert_eq!(chessboard("if here == goal:", "if here == goal and goal in colours:")[..2], [2, 2]);
}

#[test]
fn a_crash_on_a_large_board_is_shrunk_to_its_cause() {
    let run = stress(
        "chessboard",
        "read m n; [ $n -le 50 ] && { echo $m $n; cat; } | wayfare solve chessboard",
    );
    assert!(run.status == 1 && run.err.starts_with("crash"), "{run:?}");
    assert!(run.out.starts_with("8 51\n"), "{}", run.out);
}

#[test]
fn a_right_program_is_cleared() {
    let shell =
        with_solution("chessboard.py", "print(cheapest())", r"print('', cheapest(), '\r\n')");
    let run = shell
        .run(&format!("wayfare stress chessboard --count 40 {NO_HURRY} -- python3 -S solution.py"));
    assert!(run.status == 0 && run.out.is_empty() && run.err.contains("slow-dfs"), "{run:?}");
}

#[test]
fn each_reading_of_revisits_is_accepted_and_named() {
    for reading in ["any", "start", "none"] {
        let solve = format!("read count; wayfare solve state-game --revisits {reading}");
        let run = stress("state-game --with-count --count 24 --kind revisits", &solve);
        assert!(run.status == 0 && run.err.contains(&format!("--revisits {reading}:")), "{run:?}");
    }
    let run = stress(
        "state-game --revisits none --kind revisits",
        "wayfare solve state-game --revisits any",
    );
    assert_eq!(run.status, 1, "{run:?}");
}

#[test]
fn a_program_that_mixes_readings_is_shown_two_cases() {
    let script = r#"input=$(cat); case "$input" in *[024]) r=any;; *) r=none;; esac
        echo "$input" | wayfare solve state-game --revisits $r"#;
    let run = stress("state-game --count 24 --kind revisits", script);
    assert!(run.status == 1 && run.err.contains("no one reading"), "{run:?}");
    let shell = Shell::with(&[("both.in", &run.out), ("script", script)]);
    let actual = shell.out("head -7 both.in | sh script; tail -7 both.in | sh script");
    for reading in ["any", "start", "none"] {
        assert_ne!(
            shell.out(&format!("wayfare solve state-game both.in --revisits {reading}")),
            actual
        );
    }
}

#[test]
fn a_program_that_misbehaves_is_stopped_and_reported() {
    for (script, says) in [
        (r"printf 'oh\033[2Jno' >&2; exit 3", r"stderr    oh\u{1b}[2Jno"),
        ("wayfare solve chessboard; kill -KILL $$", "crash (signal: 9"),
        ("yes", "too much output"),
        ("yes >&2", "time-out"),
        ("exec <&- >&- 2>&-; sleep 600", "time-out"),
        ("true", "actual    nothing"),
    ] {
        let limit = if says == "time-out" { "--timeout 0.5 --duration 36000" } else { "" };
        let run = stress(&format!("chessboard --kind one-cell {limit}"), script);
        assert!(run.status == 1 && run.err.contains(says), "{script}: {run:?}");
        assert_eq!(run.out, "1 1\n1 1 0\n");
    }
    let run = stress("chessboard --kind large --count 2", "echo -7");
    assert_eq!((run.status, &run.out[..]), (1, "1 1\n1 1 0\n"), "it never reads its input");
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_hoards_memory_is_stopped() {
    let hoard = "python3 -c 'import time; kept = b\"x\" * 10**8; time.sleep(600)'; echo 0";
    let run = stress("chessboard --kind one-cell --max-memory 50M", hoard);
    assert!(run.status == 1 && run.err.starts_with("too much memory"), "{run:?}");
}

/// The grandchild holds the test's output open as descriptor 3, so it would be heard if it lived.
#[test]
fn children_die_on_a_time_out_and_on_a_signal() {
    let leave_group = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let script = format!("{leave_group} sh -c 'touch began; sleep 20; echo alive >&3' & wait");
    let shell = Shell::with(&[("script", &script)]);
    let stress = "wayfare stress chessboard --kind one-cell";
    let late = format!("{stress} --timeout 0.2 -- sh script 3>&1");
    let ended = format!(
        "rm -f began; {stress} {NO_HURRY} -- sh script 3>&1 &
         until [ -e began ]; do sleep 0.05; done; kill $!"
    );
    for script in [late, ended] {
        assert!(!shell.run(&script).out.contains("alive"), "{script}");
    }
}

#[test]
fn source_files_are_built_or_run() {
    let sources = [
        ("a b.c", "#include <stdio.h>\nint main(void) { puts(\"0\"); }"),
        ("a.cpp", "#include <cstdio>\nint main() { std::puts(\"0\"); }"),
        ("1-a.b.rs", "fn main() { println!(\"0\"); }"),
        ("a.py", "print(0)"),
    ];
    for (name, source) in sources {
        let shell = Shell::with(&[(name, source)]);
        let stress = format!("wayfare stress chessboard --kind one-cell --count 2 -- '{name}'");
        shell.out(&format!("TMPDIR=. {stress}"));
        assert_eq!(shell.names(), [name], "nothing is left behind");
        fs::write(shell.path(name), "no such program").unwrap();
        shell.fails(&stress, 2, &format!("compile error in {name}:"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_processor_time_counts_towards_the_limit() {
    let run = stress("chessboard --kind one-cell --count 1 --timeout 1", "sleep 1.2; echo 0");
    assert_eq!(run.status, 0, "{run:?}");
}

#[test]
fn a_command_that_cannot_start_is_bad_input() {
    let shell = Shell::with(&[("solution", "")]);
    shell.fails("wayfare stress chessboard -- ./missing", 2, "cannot run");
    shell.fails("wayfare stress chessboard -- solution", 2, "./solution");
    shell.fails("wayfare stress chessboard -- 'echo 1'", 2, "no shell");
}
