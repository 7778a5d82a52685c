"""Judges the cases of an event log: by a model, or by rules."""

from collections.abc import Mapping
from datetime import date, timedelta, tzinfo
from typing import Any, Literal, Unpack

import pandas

from ._models import Model, Rules, add_rules, model_file
from ._options import ModelOptions, add_columns, add_model_options, as_text, duration
from ._program import Call
from ._tables import ROW_KEY, Rows, Table, to_frame, with_notes

CASE = "case:concept:name"

_REPLAYED = {
    "case": "object",
    "verdict": "string",
    "reason": "string",
    "fits": "boolean",
    "may_be_finished": "boolean",
    "states": "object",
    "markings": "object",
    "event": "Int64",
    "activity": "string",
    "line": "Int64",
    "condition": "string",
    "values": "object",
}
_PLAIN = {"failed": "string", "deviations": "object"}
_ALIGNED = {"cost": "Int64", "fitness": "Float64", "moves": "object"}


def replay(
    model: Model,
    log: Rows,
    property: str = "E F final",
    *,
    align: bool = False,
    closed: bool = False,
    keep_going: bool = False,
    case: str = CASE,
    activity: str = "concept:name",
    columns: Mapping[str, str] | None = None,
    runs: Literal["complete", "final"] = "complete",
    case_timeout: float | timedelta | None = None,
    list_states: int | None = None,
    max_states: int | None = None,
    jobs: int | None = None,
    decimal: Literal["point", "comma"] | None = None,
    **options: Unpack[ModelOptions],
) -> pandas.DataFrame:
    """Follow each case of a log through a model, and judge a property from its last event on.

    With the default property, "violated" means that the case can no longer finish. align=True explains the cases that
    don't fit by a cheapest run of the model, which with closed=True must end in a final state. Events are taken in the
    order of the rows. columns maps a variable to the column that holds it.

    The result has a row for each case, whose id is in a column named as in the log.
    """
    with Call("replay") as call:
        table = Table(call, log, case=case)
        call.flag("property", property)
        call.flag("align", align)
        call.flag("closed", closed)
        call.flag("keep-going", keep_going)
        call.flag("case", table.case_column)
        call.flag("activity", activity)
        call.flag("runs", runs)
        call.flag("case-timeout", duration(case_timeout))
        call.flag("list-states", list_states)
        call.flag("max-states", max_states)
        call.flag("jobs", jobs)
        call.flag("decimal", decimal)
        add_columns(call, columns)
        add_model_options(call, options)
        output = call.run([model_file(call, model), table.file])
    found = to_frame(output, _REPLAYED | (_ALIGNED if align else _PLAIN))
    found["markings"] = pandas.Series([None if n is None else int(n) for n in found["markings"]], dtype=object)
    if table.frame is not None:
        found["line"] = table.row_labels(found["line"])
        found = found.rename(columns={"line": "row"})
        _label_rows([part for line in output.lines for part in line.get("deviations", ())], table.frame)
    return with_notes(_by_case(found, table, case), output)


def _label_rows(events: list[dict[str, Any]], frame: pandas.DataFrame) -> None:
    for event in events:
        if "line" in event:
            event["row"] = frame.index[event.pop("line") - 1]


def _by_case(found: pandas.DataFrame, table: Table, case: str) -> pandas.DataFrame:
    """Put the cases' ids first, under the log's name for them. A column of ada's with that name gives way."""
    ids = table.case_ids(found.pop("case"))
    found = found.rename(columns={case: f"ada:{case}"})
    found.insert(0, case, ids)
    return found


def monitor(
    log: Rows,
    formula: str | None = None,
    *,
    rules: Rules | None = None,
    case: str | None = None,
    per_case: bool = False,
    closed: bool = False,
    closed_when: str | None = None,
    now: date | str | None = None,
    zone: tzinfo | str | None = None,
    activity: str | None = None,
    time: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
) -> pandas.DataFrame:
    """Judge a formula at each step of a log, or with per_case=True at the start of each case; or judge a rule book.

    case names the column of the cases. It defaults to "case:concept:name" for rules, and in a data frame that has that
    column; otherwise a table is one stream. A case is open, so that what is still owed is unknown, unless closed or
    closed_when ends it.

    The result has a row for each step, which for a data frame has that frame's index; or for each case; or for each
    case and rule.
    """
    if (formula is None) == (rules is None):
        raise TypeError("monitor takes either a formula or rules")
    if case is None and (rules is not None or (isinstance(log, pandas.DataFrame) and CASE in log.columns)):
        case = CASE
    with Call("monitor") as call:
        table = Table(call, log, case=case)
        by_row = table.frame is not None and rules is None and not per_case
        call.flag("property", formula)
        add_rules(call, rules)
        call.flag("case", table.case_column)
        call.flag("per-case", per_case and rules is None)
        call.flag("closed", closed)
        call.flag("closed-when", closed_when)
        call.flag("now", None if now is None else as_text(now))
        call.flag("zone", zone)
        call.flag("activity", activity)
        call.flag("time", time)
        call.flag("decimal", decimal)
        call.flag("keep", ROW_KEY if by_row else None)
        table.check_columns(call)
        output = call.run([table.file])
    types = {"verdict": "string", "step": "Int64"}
    if rules is not None:
        types = {"rule": "string"} | types | {"deadline": "string"}
    found = to_frame(output, types if case is None else {"case": "object"} | types)
    if by_row and table.frame is not None:
        positions = [int(line[ROW_KEY]) for line in output.lines]
        found = found[list(types)].set_axis(positions).reindex(range(len(table.frame))).set_axis(table.frame.index)
    elif "case" in found:
        found = _by_case(found, table, case or CASE)
    return with_notes(found, output)
