"""Spells Python values as ada's options."""

import json
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any, TypedDict

from ._program import Call


class ModelOptions(TypedDict, total=False):
    """The options of every function that takes a model. None is the same as leaving one out."""

    init: Mapping[str, Any] | None
    """Other initial values, by variable."""
    final: Mapping[str, int] | Iterable[str] | None
    """Another final marking: the tokens by place, or the places with one token each."""
    values: Mapping[str, Iterable[str]] | None
    """All that a string variable may be."""
    timeout: float | timedelta | None
    """In seconds, for one property; 0 is no limit. Past it the verdict is unknown."""
    max_memory: int | str | None
    """In bytes, or as in "2GB"."""
    flags: Iterable[str] | None
    """Any other flags of the command, as in ["--z3-only"]."""


def add_model_options(call: Call, options: ModelOptions) -> None:
    """Pass the options that were given."""
    for name in options.keys() - ModelOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    for name, value in (options.get("init") or {}).items():
        call.flag("init", f"{_quoted(name)}={_quoted(as_text(value))}")
    for name, listed in (options.get("values") or {}).items():
        call.flag("values", f"{_quoted(name)}=" + ",".join(_quoted(value) for value in several(listed)))
    final = options.get("final") or {}
    tokens = final if isinstance(final, Mapping) else dict.fromkeys(several(final), 1)
    for place, count in tokens.items():
        call.flag("final", f"{_quoted(str(place))}={count}")
    for flag in several(options.get("flags") or ()):
        name, equals, value = flag.removeprefix("--").partition("=")
        call.flag(name, value if equals else True)
    call.flag("timeout", duration(options.get("timeout")))
    memory = options.get("max_memory")
    call.flag("max-memory", f"{memory}B" if isinstance(memory, int) else memory)


def add_columns(call: Call, columns: Mapping[str, str] | None) -> None:
    """Pass the names of the columns from which variables are read."""
    for variable, column in (columns or {}).items():
        call.flag("column", f"{variable}={column}")


def several(texts: str | Iterable[str]) -> list[str]:
    """Take a lone string as one item, and not as its characters."""
    return [texts] if isinstance(texts, str) else list(texts)


def as_text(value: object) -> str:
    """Spell a number exactly, a float as the shortest decimal that gives it, and a date with its offset."""
    return value.isoformat() if isinstance(value, date) else str(value)


def duration(seconds: float | timedelta | None) -> str | None:
    """Spell a time limit."""
    if isinstance(seconds, timedelta):
        seconds = seconds.total_seconds()
    return None if seconds is None else f"{seconds:.9f}s"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
