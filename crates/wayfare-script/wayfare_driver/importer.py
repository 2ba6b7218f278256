"""Imports the driver's modules from their source, so that only those in use are compiled."""

from _frozen_importlib import ModuleSpec  # `importlib.machinery` is slow to import.


class Importer:
    """It belongs in `sys.meta_path`."""

    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = sources

    def find_spec(self, name: str, *_: object) -> object:
        if name not in self._sources:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, _: object) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: object) -> None:
        name = vars(module)["__name__"]
        exec(compile(self._sources[name], f"<{name}>", "exec"), vars(module))  # noqa: S102
