"""The child's command line. It reads the other modules from standard input, and serves."""

import sys

__name__ = "wayfare_driver.boot"  # Tracebacks leave out the driver's frames by this name.

# A file in the working folder must not stand in for a module of the standard library.
sys.path[:] = [folder for folder in sys.path if folder]


def boot() -> None:
    from _pickle import load

    sources, arguments = load(sys.stdin.buffer)
    exec(sources["wayfare_driver.importer"], globals())  # noqa: S102
    sys.meta_path.insert(0, globals()["Importer"](sources))
    from wayfare_driver.child import serve

    serve(*arguments)


if sys.hexversion < 0x03090000:
    sys.exit("Python " + sys.version.split()[0] + " is too old")
boot()
