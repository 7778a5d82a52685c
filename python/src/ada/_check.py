"""Checks properties of models."""

import contextlib
import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, NoReturn, Unpack

import pandas

from ._display import page, table
from ._map import Map
from ._models import Model, Rules, add_rules, model_file
from ._options import ModelOptions, add_model_options, several
from ._program import Call, FilePath, InputError

Verdict = Literal["holds", "violated", "unknown"]


class Result:
    """The answer to one property of one model. json has all of it, in the format ada-result/1."""

    def __init__(self, answer: Mapping[str, Any]) -> None:
        self.json = dict(answer)
        self.model: str = answer["model"]
        self.part: str | None = answer.get("part")
        self.formula: str = answer["property"]
        self.rule: str | None = answer.get("rule")
        self.verdict: Verdict = answer["verdict"]
        self.reason: str | None = answer.get("reason")
        self.notes: list[str] = answer["notes"]

    @property
    def map(self) -> Map:
        """The configuration map. That of soundness is the map of A G E F final."""
        return Map(self.json)

    @property
    def run(self) -> pandas.DataFrame:
        """The witness or counterexample, or else the run to the first problem that has one. It may be empty."""
        runs = [self.json.get("run"), *(problem.get("run") for problem in self.json["problems"])]
        return self._steps(next((run for run in runs if run), []))

    @property
    def problems(self) -> pandas.DataFrame:
        """Why the model is not sound: a row for each problem."""
        return _problems(self.json["problems"])

    @property
    def warnings(self) -> pandas.DataFrame:
        """What is doubtful in a BPMN diagram or a decision table, but leaves the verdict as it is."""
        return _problems(self.json.get("warnings", []))

    def save(self, path: FilePath) -> None:
        """Write the result as `ada check --json` does, for Map.load and `ada eval`."""
        Path(path).write_text(json.dumps(self.json) + "\n", encoding="utf-8")

    def _steps(self, run: list[dict[str, Any]]) -> pandas.DataFrame:
        steps = pandas.DataFrame({"action": [_action(step) for step in run], "state": [step["state"] for step in run]})
        for variable in self.json["variables"]:
            name = variable["name"]
            values = [_value(variable, step["values"][name]) for step in run]
            steps[f"variable:{name}" if name in steps else name] = pandas.Series(values, dtype=object)
        return steps

    def _headline(self) -> str:
        subject = self.model if self.part is None else f"{self.model}, {self.part}"
        if self.formula == "sound" and self.verdict != "unknown":
            return f"{subject} is {'sound' if self.verdict == 'holds' else 'not sound'}"
        answer = {"holds": "holds", "violated": "is violated"}.get(self.verdict, f"is unknown ({self.reason})")
        return f"{subject}: {self.rule or self.formula} {answer}"

    def _tables(self) -> list[tuple[str, pandas.DataFrame]]:
        run = (
            "Run to the first problem" if not self.json.get("run") else "Witness" if self.verdict == "holds" else "Counterexample"
        )
        problems = "Problems" if self.json["complete"] else "Problems (there may be more)"
        tables = [(problems, self.problems), ("Warnings", self.warnings), (run, self.run)]
        return [(caption, frame) for caption, frame in tables if not frame.empty]

    def __bool__(self) -> NoReturn:
        raise TypeError('a result may be unknown, so it is neither true nor false; write result.verdict == "holds"')

    def __repr__(self) -> str:
        tables = [
            f"{caption}:\n{frame.dropna(axis='columns', how='all').to_string(index=False, max_rows=30, na_rep='')}"
            for caption, frame in self._tables()
        ]
        return "\n".join([self._headline(), *tables, *(f"note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        parts = [table(caption, frame) for caption, frame in self._tables()]
        if self.json.get("map") or self.json.get("diagram"):
            parts.append(self.map._repr_html_())
        return page(self._headline(), parts, self.notes)


class Results(list[Result]):
    """The results of several checks, in order."""

    def to_frame(self) -> pandas.DataFrame:
        """Return a row for each result."""
        found = [(result.model, result.part, result.rule, result.formula, result.verdict, result.reason) for result in self]
        return pandas.DataFrame(found, columns=["model", "part", "rule", "property", "verdict", "reason"])

    def __repr__(self) -> str:
        return "\n".join(result._headline() for result in self)

    def _repr_html_(self) -> str:
        notes = dict.fromkeys(f"{result.model}: {note}" for result in self for note in result.notes)
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.to_frame()["verdict"].value_counts().items())
        return page(counts, [table("Results", self.to_frame())], notes)


def check(
    model: Model,
    property: str = "sound",
    *,
    runs: Literal["complete", "final"] | None = None,
    map: bool | Literal["diagram"] | None = None,
    max_states: int | None = None,
    **options: Unpack[ModelOptions],
) -> Result:
    """Check a CTL*_f formula, or "sound", "safe", "relaxed-sound" or "relaxed-lazy-sound".

    map=True asks for the configuration map however large it is, "diagram" for that form of it, and False for none.
    """
    results = check_all([model], [property], runs=runs, map=map, max_states=max_states, **options)
    if len(results) != 1:
        raise InputError(f"there are {len(results)} results, as for a folder or a file of several models; check_all returns them")
    return results[0]


def check_all(
    models: Model | list[Model],
    properties: str | Iterable[str] = (),
    *,
    rules: Rules | None = None,
    runs: Literal["complete", "final"] | None = None,
    map: bool | Literal["diagram"] | None = None,
    max_states: int | None = None,
    jobs: int | None = None,
    **options: Unpack[ModelOptions],
) -> Results:
    """Check each property, or each rule of a book, on each model, on all cores. A path may be a folder of models.

    With neither, a model gets the properties in its own file, or else soundness.
    """
    listed = models if isinstance(models, list) else [models]
    with Call("check") as call:
        for formula in several(properties):
            call.flag("property", formula)
        add_rules(call, rules)
        call.flag("runs", runs)
        call.flag("map", map is True)
        call.flag("no-map", map is False)
        call.flag("diagram", map == "diagram")
        call.flag("max-states", max_states)
        call.flag("jobs", jobs)
        add_model_options(call, options)
        files = [model_file(call, model, f"net{number if len(listed) > 1 else ''}.pnml") for number, model in enumerate(listed)]
        lines = call.run(files).lines if files else []
        return Results(Result(line | {"model": call.plain(line["model"])}) for line in lines)


def _problems(problems: list[dict[str, Any]]) -> pandas.DataFrame:
    found = [
        problem
        | {
            "when": problem.get("when", {}).get("text"),
            "waiting": [_why(waiting) for waiting in problem.get("waiting", ())] or None,
            "run": [_action(step) for step in problem.get("run", ())[1:]] or None,
        }
        for problem in problems
    ]
    return pandas.DataFrame(found, columns=["kind", "name", "state", "when", "detail", "places", "rules", "waiting", "run"])


def _action(step: Mapping[str, Any]) -> str | None:
    return f"{step['repeat']} rounds of {', '.join(step['actions'])}" if "repeat" in step else step.get("action")


def _why(waiting: Mapping[str, Any]) -> str:
    parts = [f"lacks a token on {place}" for place in waiting.get("lacks", ())]
    parts += [f"is inhibited by {place}" for place in waiting.get("blocks", ())]
    if waiting.get("needs", {}).get("text", "true") != "true":
        parts.append(f"needs {waiting['needs']['text']}")
    return f"{waiting['name']} {' and '.join(parts)}".strip()


def _value(variable: Mapping[str, Any], text: Any) -> object:
    """Return a value of a run exactly: as an int, a Decimal, a Fraction where no decimal is exact, or a Timestamp."""
    if variable.get("date"):
        with contextlib.suppress(OverflowError, ValueError):
            return pandas.Timestamp(datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=int(text)))
    if variable["type"] == "int":
        return int(text)
    if variable["type"] == "rat":
        return Fraction(text) if "/" in text else Decimal(text)
    return text
