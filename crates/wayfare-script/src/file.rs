//! A rule file, and how to run it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use wayfare::{AnyRule, Result};

use crate::child::Child;
use crate::modules::{MODULES, OF_CHILD};
use crate::oracle::Script;
use crate::pickle::Pickle;

/// The source of a rule, with its settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleFile {
    /// Names the file in messages. The rule may import the modules beside it.
    pub path: PathBuf,
    /// The Python source. The file itself is not read.
    pub text: String,
    /// Values for the parameters that have defaults. Of two with one name, the later counts.
    pub settings: Vec<(String, serde_json::Value)>,
    /// The names of the solver's [layers](wayfare::Options::layers), which `step` may read.
    pub layers: Vec<String>,
    /// The interpreter, unless the environment variable `WAYFARE_PYTHON` names another. `python3`
    /// by default, and where that does not start, `python` and `py` are tried.
    pub python: PathBuf,
    /// The longest that loading may take. Later calls keep to the solver's timeout.
    pub timeout: Option<Duration>,
    /// Where there is no timeout, a single call that takes longer counts as hung. 20 s by default.
    pub patience: Duration,
}

impl RuleFile {
    /// The rule whose source is `text`, with no settings.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            settings: Vec::new(),
            layers: Vec::new(),
            python: "python3".into(),
            timeout: None,
            patience: Duration::from_secs(20),
        }
    }

    /// The string that opens the file, if one does.
    pub fn docstring(&self) -> Option<String> {
        crate::docstring::docstring(&self.text)
    }

    /// Runs the file in a child process, which ends when the rule is dropped.
    ///
    /// # Errors
    ///
    /// If Python 3.9 or later cannot be started, the file fails or hangs, or a parameter, a
    /// setting or a convention is not one that a rule may have.
    pub fn load(&self) -> Result<AnyRule> {
        let child = self.spawn(("wayfare_driver.driver", "Driver"))?;
        Script::load(child, &self.layers, self.timeout).map(AnyRule::from_oracle)
    }

    /// Starts a child to serve the driver of this module and name.
    pub(crate) fn spawn(&self, driver: (&str, &str)) -> Result<Child> {
        let boot = Pickle::of(|boot| self.write_boot(boot, driver));
        let spawn = |python: &Path| Child::spawn(python, &self.path, &boot, self.patience);
        match std::env::var_os("WAYFARE_PYTHON").filter(|name| !name.is_empty()) {
            Some(python) => spawn(python.as_ref()),
            // Windows has other names for it, and a `python3` that starts but is only a stub.
            None if self.python == Path::new("python3") => spawn(&self.python).or_else(|error| {
                ["python", "py"].iter().find_map(|name| spawn(name.as_ref()).ok()).ok_or(error)
            }),
            None => spawn(&self.python),
        }
    }

    /// The driver's modules, and the arguments of `serve` in `child.py`.
    fn write_boot(&self, boot: &mut Pickle, driver: (&str, &str)) {
        let texts = MODULES.iter().chain(OF_CHILD).flat_map(|&(name, source)| [name, source]);
        boot.dict(|sources| texts.for_each(|text| sources.str(text)));
        boot.tuple(|arguments| {
            arguments.pair(driver, Pickle::str);
            arguments.str(&self.path.to_string_lossy());
            arguments.str(&self.text);
            arguments.json_dict(self.settings.iter().map(|(name, value)| (name, value)));
            arguments.float(self.patience.as_secs_f64());
        });
    }
}
