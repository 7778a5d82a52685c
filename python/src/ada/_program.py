"""Finds and runs the program ada, and turns its refusals into exceptions."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

FilePath = str | os.PathLike[str]

_VERDICT_STATUSES = (0, 1, 3)
_BAD_INPUT = 2


class AdaError(Exception):
    """The base of this package's exceptions."""


class InputError(AdaError, ValueError):
    """A model, formula, log or option was refused. The message is ada's own."""


class CannotRunError(AdaError, RuntimeError):
    """The program lacks a solver, or met a fault of its own."""


class ProgramNotFoundError(CannotRunError):
    """The program ada is not installed."""


class Note(UserWarning):
    """What ada assumed or skipped on the way to a data frame of verdicts."""


def find_program() -> str:
    """Return the path of the program that ADA_PROGRAM names, or else of ada on the PATH."""
    named = os.environ.get("ADA_PROGRAM")
    found = shutil.which(named or "ada")
    if found is None:
        raise ProgramNotFoundError(
            (f"ADA_PROGRAM is {named!r}, which is no program" if named else "the program ada is not on the PATH")
            + ". Install it with `go install github.com/ada/ada/cmd/...@latest`, or in another way of"
            " https://github.com/ada/ada/blob/main/docs/install.md, and put it on the PATH or set ADA_PROGRAM to it"
        )
    return found


@dataclass(frozen=True)
class Output:
    """The JSON lines that a command printed, and its notes."""

    lines: list[dict[str, Any]]
    notes: list[str]


class Call:
    """One run of ada. As a context, it owns the temporary files that stand for the caller's objects."""

    def __init__(self, command: str) -> None:
        self._arguments = [command, "--json"]
        self._folder = tempfile.TemporaryDirectory(prefix="ada-")
        self._rewordings: list[Callable[[str], str]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    def path(self, name: str) -> Path:
        """Return the path for a temporary file. Messages call it by its name alone."""
        return Path(self._folder.name, name)

    def flag(self, name: str, value: object) -> None:
        """Pass an option. None and False leave it out."""
        if value is True:
            self._arguments.append(f"--{name}")
        elif value is not None and value is not False:
            self._arguments.append(f"--{name}={value}")

    def reword(self, rewording: Callable[[str], str]) -> None:
        """Apply a function to each line of ada's messages."""
        self._rewordings.append(rewording)

    def plain(self, message: str) -> str:
        """Return a message in the caller's terms."""
        lines = message.replace(self._folder.name + os.sep, "").split("\n")
        for rewording in self._rewordings:
            lines = [rewording(line) for line in lines]
        return "\n".join(lines)

    def run(self, files: Iterable[str]) -> Output:
        """Run the command on files, and raise an exception unless it gave verdicts."""
        program = find_program()
        try:
            done = subprocess.run(
                [program, *self._arguments, "--", *files], stdin=subprocess.DEVNULL, capture_output=True, check=False
            )
        except OSError as error:
            raise CannotRunError(f"cannot start {program}: {error}") from error
        messages = self.plain(done.stderr.decode("utf-8", "replace").strip())
        if done.returncode == _BAD_INPUT:
            raise InputError(messages)
        if done.returncode not in _VERDICT_STATUSES:
            raise CannotRunError(messages or f"{program} ended with the status {done.returncode}")
        # One list parses several times as fast as its lines. A line break within JSON is always escaped.
        lines = json.loads(b"[" + done.stdout.strip().replace(b"\n", b",") + b"]")
        return Output(lines, [line.replace(": note: ", ": ", 1) for line in messages.split("\n") if line])
