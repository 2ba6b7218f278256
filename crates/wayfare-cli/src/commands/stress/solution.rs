//! The program under test. If it is a source file, it is built first, as a judge would build it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;
use wayfare_job::FrontEnd;

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::signals::hold_folder;

/// How much of a compiler's complaint is shown. The first errors are the ones that matter.
const ERROR_LINES: usize = 30;
/// Compiles a script, and names the real interpreter: a version manager's shim is slow to start.
const CHECK_PYTHON: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(sys.executable.encode())";

struct Compiler {
    extensions: &'static [&'static str],
    /// The environment variable that names it, and the usual name.
    variable: &'static str,
    program: &'static str,
    flags: &'static [&'static str],
    /// The environment variable that holds more flags.
    more_flags: &'static str,
}

const COMPILERS: [Compiler; 3] = [
    Compiler {
        extensions: &["cpp", "cc", "cxx", "c++"],
        variable: "CXX",
        program: "c++",
        flags: &["-O2", "-std=gnu++2a", "-DONLINE_JUDGE"],
        more_flags: "CXXFLAGS",
    },
    Compiler {
        extensions: &["c"],
        variable: "CC",
        program: "cc",
        flags: &["-O2", "-DONLINE_JUDGE", "-lm"],
        more_flags: "CFLAGS",
    },
    Compiler {
        extensions: &["rs"],
        variable: "RUSTC",
        program: "rustc",
        flags: &["-O", "--edition=2021", "--crate-name=solution"],
        more_flags: "RUSTFLAGS",
    },
];

/// A program and its arguments. Whatever was built for it lasts until it is dropped.
pub(super) struct Solution {
    pub(super) program: OsString,
    pub(super) args: Vec<OsString>,
}

impl Solution {
    pub(super) fn prepare(name: &OsStr, args: &[OsString], console: &Console) -> Result<Self> {
        let mut solution = Self { program: name.into(), args: args.to_vec() };
        let source = Path::new(name);
        let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !source.is_file() {
            return Ok(solution);
        }
        if let Some(compiler) = COMPILERS.iter().find(|it| it.extensions.contains(&&*extension)) {
            console.begin("compiling");
            solution.program = compiler.build(source)?.into();
        } else if extension == "py" && !runs_itself(source) {
            let named = env::var_os("WAYFARE_PYTHON").filter(|name| !name.is_empty());
            let usual = console.python().unwrap_or("python3".as_ref());
            let mut check = Command::new(named.unwrap_or(usual.into()));
            check.args(["-c", CHECK_PYTHON]).arg(source);
            solution.program = compile(check, source, "WAYFARE_PYTHON")?.into();
            solution.args.insert(0, name.into());
        }
        Ok(solution)
    }
}

impl Drop for Solution {
    fn drop(&mut self) {
        hold_folder(None);
    }
}

impl Compiler {
    fn build(&self, source: &Path) -> Result<PathBuf> {
        let folder = TempDir::with_prefix("wayfare-").map_err(|cause| {
            Failure::bad_input(format!("cannot make a folder to build in: {cause}"))
        })?;
        let built = folder.path().join("solution").with_extension(env::consts::EXE_EXTENSION);
        hold_folder(Some(folder));
        // A compiler may come with words of its own, as in `CXX="ccache g++"`.
        let named = env::var(self.variable).unwrap_or_default();
        let mut words = named.split_whitespace();
        let mut build = Command::new(words.next().unwrap_or(self.program));
        build.args(words).arg(source).arg("-o").arg(&built).args(self.flags);
        build.args(env::var(self.more_flags).unwrap_or_default().split_whitespace());
        compile(build, source, self.variable).map(|_| built)
    }
}

/// What a compiler prints, if it succeeds. `variable` is the one that names another.
fn compile(mut command: Command, source: &Path, variable: &str) -> Result<String> {
    let (name, compiler) = (source.display(), command.get_program().to_owned());
    let output = command.stdin(Stdio::null()).output().map_err(|cause| Failure {
        hint: Some(format!("install it, or name another in {variable}")),
        ..Failure::bad_input(format!("cannot run {compiler:?}, which {name} needs: {cause}"))
    })?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let errors = String::from_utf8_lossy(&output.stderr).replace('\t', "    ");
    // Indented, the compiler's own "error:" cannot pass for a second one of wayfare's.
    let lines = errors.lines().take(ERROR_LINES).map(|line| format!("\n  {line}"));
    let rest = if errors.lines().count() > ERROR_LINES { "\n  ..." } else { "" };
    Err(Failure::bad_input(format!("compile error in {name}:{}{rest}", String::from_iter(lines))))
}

/// Whether it is named by a path, may be executed, and names its own interpreter.
fn runs_itself(script: &Path) -> bool {
    #[cfg(unix)]
    let may_run = fs::metadata(script)
        .is_ok_and(|it| std::os::unix::fs::PermissionsExt::mode(&it.permissions()) & 0o111 != 0);
    #[cfg(not(unix))]
    let may_run = false;
    may_run
        && script.components().count() > 1
        && fs::read(script).is_ok_and(|it| it.starts_with(b"#!"))
}
