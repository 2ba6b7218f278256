"""Every example in a docstring or on a page runs, in a folder that holds a copy of examples/."""

import doctest
import importlib
import inspect
import pkgutil
import re
import shutil

import matplotlib
import numpy as np
import pytest

import wayfare
from wayfare._types import Options

BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def folder(root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")


def test_docstrings():
    names = [it.name for it in pkgutil.iter_modules(wayfare.__path__, "wayfare.")]
    given = {"wayfare": wayfare, "np": np}
    modules = map(importlib.import_module, ["wayfare", *names])
    results = [doctest.testmod(module, extraglobs=given) for module in modules]
    assert sum(it.failed for it in results) == 0
    assert sum(it.attempted for it in results) > 10


@pytest.mark.filterwarnings("ignore:the GeoJSON is in")
@pytest.mark.parametrize("name", ["docs/python.md", "docs/answers.md"])
def test_the_manual(root, name):
    page = (root / name).read_text("utf-8")
    names, runner = {"__name__": "manual"}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for block in BLOCK.finditer(page):
        line = page.count("\n", 0, block.start(2))
        if block[1] == "python":
            exec(compile("\n" * line + block[2], name, "exec"), names)  # noqa: S102
        else:
            test = doctest.DocTestParser().get_doctest(block[2], {}, "", name, line)
            test.globs = names
            runner.run(test, clear_globs=False)
    assert runner.failures == 0
    assert runner.tries > 10


def test_the_readme(root):
    [block] = BLOCK.finditer((root / "README.md").read_text("utf-8"))
    exec(block[2], {})  # noqa: S102


def test_the_typed_options_are_the_keywords_of_a_solver():
    assert ["board", *Options.__annotations__] == list(inspect.signature(wayfare.Solver).parameters)
