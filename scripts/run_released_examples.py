"""Runs a release's example rules and Python examples on the installed package.

The argument is a folder that holds the release's source. `scripts/check-release` makes it.
"""

import ast
import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np

import wayfare
import wayfare.skimage

# Only the cost is compared, since a later engine may choose another of the cheapest paths.
RULE_EXAMPLE = re.compile(r"^\$ (wayfare route examples/rules/.*)\n(cost .*)", re.MULTILINE)
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)
DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef


def run_rules() -> int:
    examples = RULE_EXAMPLE.findall(Path("docs/rules.md").read_text("utf-8"))
    for command, cost in examples:
        printed = subprocess.check_output(shlex.split(command), text=True)
        if cost not in printed.splitlines():
            sys.exit(f"`{command}` gave {cost!r} in the release, and now gives:\n{printed}")
    return len(examples)


def run_session(text: str, names: dict[str, object], path: Path, line: int) -> int:
    test = doctest.DocTestParser().get_doctest(text, {}, path.name, str(path), line)
    test.globs = names
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    if result.failed:
        sys.exit(f"an example in the release's {path} fails")
    return result.attempted


def run_pages() -> int:
    count = 0
    for path in Path("README.md"), Path("docs/python.md"):
        page = path.read_text("utf-8")
        names: dict[str, object] = {"__name__": "manual"}
        for block in BLOCK.finditer(page):
            line = page.count("\n", 0, block.start(2))
            if block[1] == "python":
                exec(compile("\n" * line + block[2], path, "exec"), names)  # noqa: S102
                count += 1
            else:
                count += run_session(block[2], names, path, line)
    return count


def run_docstrings() -> int:
    count = 0
    for path in sorted(Path("python/wayfare").glob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, DOCUMENTED) and (text := ast.get_docstring(node)):
                names: dict[str, object] = {"wayfare": wayfare, "np": np}
                count += run_session(text, names, path, node.body[0].lineno - 1)
    return count


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    matplotlib.use("agg")
    for kind, run in ("rules", run_rules), ("pages", run_pages), ("docstrings", run_docstrings):
        print(f"{kind}: {run() or sys.exit(f'no examples found in {kind}')} examples still work")
