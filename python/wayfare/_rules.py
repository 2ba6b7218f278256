"""The catalogue of built-in rules, and which kind of rule an argument is."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass

from wayfare import _native


@dataclass(frozen=True)
class SettingEntry:
    """A setting of a built-in rule."""

    default: object
    meaning: str


@dataclass(frozen=True)
class RuleEntry:
    """A built-in rule: what it does, what the walker carries, and its settings by name."""

    summary: str
    state: str
    settings: dict[str, SettingEntry]


@dataclass(frozen=True)
class RuleFile:
    """A rule file as it was when read. A pickle carries the text, so the file need not travel."""

    path: str
    text: str


def rules() -> dict[str, RuleEntry]:
    """The built-in rules, by name.

    >>> wayfare.rules()["turns"].settings["max_angle"]
    SettingEntry(default=180, meaning='the sharpest turn allowed, in degrees')
    """
    return {
        name: RuleEntry(
            summary,
            state,
            {key: SettingEntry(json.loads(default), meaning) for key, default, meaning in settings},
        )
        for name, summary, state, settings in _native.catalogue()
    }


def resolve(rule: object) -> object:
    """The name of a built-in rule as a `str`, a `RuleFile`, or else the user's own object."""
    # A bare word is always a name, so a stray file can never take a built-in rule's place.
    if isinstance(rule, str) and not ("." in rule or "/" in rule or os.sep in rule):
        return str.__str__(rule)
    if isinstance(rule, str | os.PathLike):
        return read_file(rule)
    return "plain" if rule is None else rule


def read_file(path: str | os.PathLike[str]) -> RuleFile:
    with open(path, "rb") as file:
        return RuleFile(os.path.abspath(path), _native.decode(path, file.read()))
