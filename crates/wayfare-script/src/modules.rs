//! The driver's Python source, which is compiled in.

macro_rules! module {
    ($($name:literal)/+) => {
        (
            concat!("wayfare_driver", $(".", $name),+),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/wayfare_driver", $("/", $name,)+ ".py")),
        )
    };
}
pub(crate) use module;

/// The name and source of each module of the driver. Each imports only earlier ones.
pub const MODULES: &[(&str, &str)] = &[
    ("wayfare_driver", include_str!("../wayfare_driver/__init__.py")),
    module!("importer"),
    module!("terrain"),
    module!("layer"),
    module!("display"),
    module!("near"),
    module!("none_tests"),
    module!("numbering"),
    module!("rule"),
    module!("tracebacks"),
    module!("driver"),
    module!("cases"),
    ("wayfare_driver.tracing", include_str!("../wayfare_driver/tracing/__init__.py")),
    module!("tracing" / "graph"),
    module!("tracing" / "path"),
    module!("tracing" / "number"),
    module!("tracing" / "functions"),
    module!("tracing" / "bytecode"),
    module!("tracing" / "sandbox"),
    module!("tracing" / "price"),
    module!("tracing" / "tracer"),
];

/// Those that only a child process has.
pub(crate) const OF_CHILD: &[(&str, &str)] = &[
    module!("subprocesses"),
    module!("printing"),
    module!("child"),
    module!("draws"),
    module!("shrinking"),
    module!("problem"),
];
