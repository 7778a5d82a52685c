"""Gives ada a data frame as JSON Lines, and makes data frames of its answers."""

import json
import numbers
import os
import re
import warnings
from collections.abc import Collection, Hashable, Iterable, Mapping
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import pandas

from ._models import file_name
from ._options import as_text
from ._program import Call, FilePath, InputError, Note, Output

Rows = FilePath | pandas.DataFrame
"""The path of a CSV, JSON Lines or XES file, or a data frame."""

CASE_KEY = "ada:case"
ROW_KEY = "ada:row"

_ROWS_AT_ONCE = 100_000  # bounds the memory for their text
_NAME = "data frame"
_HEADER = "the data frame"


class Table:
    """The rows of one call, and the way back from ada's case names and lines to a frame's ids and index."""

    def __init__(self, call: Call, rows: Rows, *, case: str | None = None, as_strings: Collection[str] = ()) -> None:
        self.frame: pandas.DataFrame | None = None
        self.case_column = case
        self._ids: pandas.Series[Any] | None = None
        if isinstance(rows, str | os.PathLike):
            self.file = file_name(rows)
            return
        if not isinstance(rows, pandas.DataFrame):
            raise TypeError(
                f"rows are a path or a pandas data frame, not a {type(rows).__name__}; see pm4py.convert_to_dataframe"
            )
        self.frame, self.file = rows, str(call.path(_NAME))
        columns = _columns(rows)
        if case is not None:
            if case not in columns:
                raise InputError(f"the data frame has no column {case!r} for the cases; the argument case names another")
            columns[CASE_KEY], self._ids = _case_names(columns[case])
            self.case_column = CASE_KEY
        columns[ROW_KEY] = pandas.Series(range(len(rows)))
        self._names = list(columns)
        _write(call.path(_NAME), columns, as_strings)
        call.reword(self._name_rows)
        call.reword(lambda message: message.replace(json.dumps(CASE_KEY), json.dumps(case, ensure_ascii=False)))

    def check_columns(self, call: Call) -> None:
        """Run a call on the frame's header alone. There ada refuses a column that is lacking, which JSON Lines can't show."""
        if self.frame is None:
            return
        call.path(_HEADER).write_text(_header(self._names), encoding="utf-8")
        call.reword(lambda message: message.replace(f"{_HEADER}:1:", f"{_NAME}:"))
        call.run([str(call.path(_HEADER))])

    def _name_rows(self, message: str) -> str:
        """Say "row" and its label where ada gives a line of the temporary file."""
        if not message.startswith(_NAME + ":"):
            return message
        message = re.sub(rf"^{_NAME}:(\d+):", rf"{_NAME}, line \1:", message)
        return re.sub(r'"(?:[^"\\]|\\.)*"|\bline (\d+)', lambda found: self._row_at(found[1]) or found[0], message)

    def _row_at(self, line: str | None) -> str | None:
        if line is None or self.frame is None or not 0 < int(line) <= len(self.frame):
            return None
        return f"row {self.frame.index[int(line) - 1]}"

    def case_ids(self, names: "pandas.Series[Any]") -> "pandas.Series[Any]":
        """Return the ids behind ada's names of cases, in the type that the frame has for them."""
        return names if self._ids is None else self._ids.loc[names].set_axis(names.index)

    def row_labels(self, lines: "pandas.Series[Any]") -> "pandas.Series[Any]":
        """Return the frame's index at ada's lines, some of which may be missing."""
        assert self.frame is not None
        labels = self.frame.index.to_series().set_axis(range(1, len(self.frame) + 1))
        if pandas.api.types.is_integer_dtype(labels):
            labels = labels.convert_dtypes()  # or a gap would turn them into floats
        return labels.reindex(lines.fillna(0).astype("int64")).set_axis(lines.index)


def _columns(frame: pandas.DataFrame) -> dict[str, "pandas.Series[Any]"]:
    columns = {}
    for position, label in enumerate(frame.columns):
        if str(label) in columns:
            raise InputError(f"the data frame has two columns called {str(label)!r}")
        columns[str(label)] = frame.iloc[:, position]
    return columns


def _case_names(ids: "pandas.Series[Any]") -> tuple["pandas.Series[Any]", "pandas.Series[Any]"]:
    """Return a name for each row's case, and the ids by name. The names differ even where ids print alike."""
    codes, distinct = pandas.factorize(ids)
    names = [str(each) for each in distinct]
    if "" in names or len(set(names)) < len(names):
        names = [f"{name} #{number}" for number, name in enumerate(names)]
    by_row = pandas.Series(pandas.Categorical.from_codes(codes.tolist(), pandas.Index(names, dtype=object)))
    return by_row, distinct.to_series().astype(ids.dtype).set_axis(pandas.Index(names, dtype=object))


def _header(names: Iterable[str]) -> str:
    return ",".join('"' + name.replace('"', '""') + '"' for name in names) + "\n"


def _write(path: Path, columns: Mapping[str, "pandas.Series[Any]"], as_strings: Collection[str]) -> None:
    """JSON tells an empty string from a missing value, which CSV doesn't."""
    length = len(columns[ROW_KEY])
    with path.open("w", encoding="utf-8", newline="\n") as file:
        if length == 0:
            file.write(_header(columns))
        for start in range(0, length, _ROWS_AT_ONCE):
            members = []
            for name, column in columns.items():
                texts = _members(name, column.iloc[start : start + _ROWS_AT_ONCE], name in as_strings)
                if start == 0 and not texts[0]:  # so that a column with no value at all is still there
                    texts[0] = f",{json.dumps(name)}:null"
                members.append(texts)
            file.writelines("{" + "".join(row)[1:] + "}\n" for row in zip(*members, strict=True))


def _members(name: str, column: "pandas.Series[Any]", as_string: bool) -> list[str]:
    """Return `,"name":value` for each cell, or "" for a missing one."""
    key = f",{json.dumps(name)}:"
    if column.dtype == object and pandas.api.types.infer_dtype(column) != "string":  # where 1, 1.0 and True hash alike
        return ["" if missing else key + _json(cell, as_string) for cell, missing in zip(column, column.isna(), strict=True)]
    codes, distinct = pandas.factorize(column)
    # Taken from the array a float32 stays one, where a loop over the index would widen 0.1 to 0.10000000149.
    cells = distinct.array if pandas.api.types.is_float_dtype(column) else distinct
    texts = [key + _json(cell, as_string) for cell in cells]
    texts.append("")  # the code of a missing value is -1
    return [texts[code] for code in codes.tolist()]


def _json(cell: Hashable, as_string: bool) -> str:
    if isinstance(cell, str):
        return json.dumps(cell)
    if isinstance(cell, timedelta):
        cell = Decimal(pandas.Timedelta(cell).as_unit("ns").value).scaleb(-6)  # a duration is in milliseconds
    text = as_text(cell)
    if pandas.api.types.is_bool(cell):
        return text.lower()
    is_literal = isinstance(cell, numbers.Number) and text[-1].isdigit() and "/" not in text
    return text if is_literal and not as_string else json.dumps(text)


def to_frame(output: Output, types: Mapping[str, str]) -> pandas.DataFrame:
    """Return a row for each line. The given columns are always there, in their types, and any others follow."""
    names = dict.fromkeys(types) | {name: None for line in output.lines for name in line}
    columns = {name: pandas.Series([line.get(name) for line in output.lines], dtype=types.get(name, object)) for name in names}
    return pandas.DataFrame(columns)


def with_notes(frame: pandas.DataFrame, output: Output) -> pandas.DataFrame:
    """Warn of each note, on behalf of the public function that calls this, and keep it with the frame."""
    for note in output.notes:
        warnings.warn(note, Note, stacklevel=3)
    frame.attrs["notes"] = output.notes
    return frame
