"""Proposes changes of guards that make a model sound."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, Unpack

import pandas

from ._check import Verdict
from ._display import page, table
from ._logs import CASE
from ._models import Model, model_file
from ._options import ModelOptions, add_columns, add_model_options
from ._program import Call, CannotRunError, FilePath, InputError
from ._tables import Rows, Table

# It takes the number of a repair, and returns ada's answer and the model's file with that repair, if there is one.
_Search = Callable[[int], tuple[dict[str, Any], bytes | None]]


class Repairs:
    """Repairs, the best first and numbered from 1. json has all of it, in the format ada-repair/1.

    The verdict is "holds" if there is one or none is needed, and "violated" if no change of guards can help.
    """

    def __init__(self, search: _Search) -> None:
        self._search = search
        self.json, self._first = search(1)
        self.model: str = self.json["model"]
        self.verdict: Verdict = self.json["verdict"]
        self.reason: str | None = self.json.get("reason")
        self.notes: list[str] = self.json["notes"]

    def __len__(self) -> int:
        return len(self.json["repairs"])

    def to_frame(self) -> pandas.DataFrame:
        """Return a row for each change of each repair. Given a log, fits counts the cases that fit the repaired model."""
        found = [
            {"repair": number, "fits": repair.get("fits")} | change
            for number, repair in enumerate(self.json["repairs"], start=1)
            for change in repair["changes"]
        ]
        columns = ["repair", "kind", "name", "was", "guard", "cures", "transition"]
        return pandas.DataFrame(found, columns=[*columns, "fits"] if "fits" in self.json else columns)

    def save(self, path: FilePath, number: int = 1) -> None:
        """Write the model with one repair, in its own format. For any but the first, ada searches again."""
        if self._first is None:
            raise InputError(self._headline())
        if not 1 <= number <= max(len(self), 1):
            raise InputError(f"there is no repair {number}: {self._headline()}")
        answer, repaired = (self.json, self._first) if number == 1 else self._search(number)
        if repaired is None or answer["repairs"][:number] != self.json["repairs"][:number]:
            raise CannotRunError("a second search found other repairs, since its inputs changed or its time ran out")
        Path(path).write_bytes(repaired)

    def _headline(self) -> str:
        if self.verdict != "holds":
            return f"{self.model} has no repair ({self.verdict}): {self.reason}"
        return f"{self.model} is sound already" if not len(self) else f"{self.model} has {len(self)} repair{'s'[: len(self) - 1]}"

    def __repr__(self) -> str:
        changes = [self.to_frame().drop(columns=["cures", "transition"]).to_string(index=False)] if len(self) else []
        return "\n".join([self._headline(), *changes, *(f"note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        return page(self._headline(), [table("Changes", self.to_frame().drop(columns="transition"))], self.notes)


def repair(
    model: Model,
    log: Rows | None = None,
    *,
    most: int | None = None,
    by: Literal["restrict", "extend"] | None = None,
    keep_transitions: bool = False,
    case: str = CASE,
    activity: str = "concept:name",
    columns: Mapping[str, str] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    **options: Unpack[ModelOptions],
) -> Repairs:
    """Find changes of guards that make a model sound. Given a log, those that most of its cases fit come first."""

    def search(number: int) -> tuple[dict[str, Any], bytes | None]:
        with Call("repair") as call:
            repaired = call.path("repaired")
            call.flag("output", repaired)
            call.flag("choose", number)
            call.flag("most", most)
            call.flag("by", by)
            call.flag("keep-transitions", keep_transitions)
            add_model_options(call, options)
            if log is not None:
                events = Table(call, log, case=case)
                call.flag("log", events.file)
                call.flag("case", events.case_column)
                call.flag("activity", activity)
                call.flag("decimal", decimal)
                add_columns(call, columns)
            answer = call.run([model_file(call, model)]).lines[0]
            answer |= {"model": call.plain(answer["model"]), "notes": [call.plain(note) for note in answer["notes"]]}
            return answer, repaired.read_bytes() if repaired.exists() else None

    return Repairs(search)
