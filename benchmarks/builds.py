"""Builds what the contestants run."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASED_COMMIT = "0329773"
RELEASED_SOURCE = ROOT / "target" / f"released-{RELEASED_COMMIT}"


def command_in(source: Path) -> Path:
    return source / "target" / "release" / "wayfare"


def build(source: Path) -> None:
    """The command, and `wayfare-bench` beside it."""
    cargo = "cargo build --quiet --release --locked --target-dir target"
    subprocess.run(f"{cargo} -p wayfare-cli -p wayfare-bench".split(), cwd=source, check=True)


def build_released() -> None:
    if not (RELEASED_SOURCE / "Cargo.toml").exists():
        files = subprocess.check_output(["git", "archive", RELEASED_COMMIT], cwd=ROOT)
        RELEASED_SOURCE.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x"], input=files, cwd=RELEASED_SOURCE, check=True)
    build(RELEASED_SOURCE)


def install_package() -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--force-reinstall", "--no-deps"]
    subprocess.run([*pip, str(ROOT)], check=True)
