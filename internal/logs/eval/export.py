"""verdict(row) judges one mapping of column names to values, and label(frame) every row of a pandas frame."""

import math
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from typing import Any, Optional

__all__ = ["label", "verdict"]

_Truth = Optional[bool]  # None is unknown
_Condition = Callable[[Mapping[str, Any]], _Truth]


def verdict(row: Mapping[Any, Any]) -> str:
    """Return "holds", "violated" or "unknown". An absent column or an ill-typed value raises ValueError."""
    values: dict[str, Any] = {}
    within_bounds = True
    for name, column, kind, least, most, read in _VARIABLES:
        value = values[name] = _value(row, column, kind) if read or column in row else None
        if value is not None and (least is not None and value < least or most is not None and value > most):
            within_bounds = False
    conditions = _conditions(row)
    if conditions is None or not within_bounds:
        return "unknown"
    at_least, at_most = conditions
    truth = at_least(values)
    if truth:
        return "holds"
    if at_most is not at_least:
        truth = at_most(values)
    return "violated" if truth is False else "unknown"


def label(frame: Any) -> list[str]:
    """Return the verdict of each row of a pandas frame."""
    names = list(frame.columns)
    # A column's own array keeps a float32 as it is, where the frame's rows would widen 0.1 to 0.10000000149.
    columns = [frame.iloc[:, i].array for i in range(len(names))]
    return [verdict(dict(zip(names, cells))) for cells in zip(*columns)]


def _conditions(row: Mapping[Any, Any]) -> Optional[tuple[_Condition, _Condition]]:
    if _STATE_COLUMN in row or not _PLACES:
        state = _cell(row, _STATE_COLUMN)
        return None if state is None else _STATES.get(str(state))
    by_id = not all(name in row for _, name, marked, _ in _PLACES if marked) and all(
        place in row for place, _, marked, _ in _PLACES if marked
    )
    tokens = {}
    for place, name, marked, lone_id in _PLACES:
        column = place if by_id or lone_id and name not in row and place in row else name
        if marked or column in row:
            tokens[place] = _value(row, column, "int")
    state = _MARKINGS.get(frozenset((place, n) for place, n in tokens.items() if n != 0))
    return None if state is None else _STATES[state]


def _cell(row: Mapping[Any, Any], column: str) -> Any:
    if column not in row:
        raise ValueError(f"no column {column!r}, which the map reads")
    cell = row[column]
    if cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell:
        return None
    return cell


def _value(row: Mapping[Any, Any], column: str, kind: str) -> Any:
    cell = _cell(row, column)
    if cell is None or kind == "string" and isinstance(cell, str):
        return cell
    if kind == "int" and isinstance(cell, datetime):
        since = cell.replace(tzinfo=cell.tzinfo or timezone.utc) - datetime(1970, 1, 1, tzinfo=timezone.utc)
        return since // timedelta(milliseconds=1)
    # The text of a double is the shortest decimal that gives it, so 62.59 + 11.62 is 74.21.
    text = str(cell).strip().lower()
    if text in ("", "nan", "null"):
        return None
    if kind == "bool" and text in ("true", "t", "1", "1.0", "false", "f", "0", "0.0"):
        return text[0] in "t1"
    if kind in ("int", "rat") and len(text.partition("e")[2]) <= 4:
        try:
            number = Fraction(text)
        except (ValueError, ZeroDivisionError):
            pass
        else:
            if number.denominator == 1:
                return number.numerator
            if kind == "rat":
                return number
    raise ValueError(f"column {column!r}: {cell!r} is not a value of the type {kind}")


def _not(truth: _Truth) -> _Truth:
    return None if truth is None else not truth


def _all(*truths: _Truth) -> _Truth:
    return False if False in truths else None if None in truths else True


def _any(*truths: _Truth) -> _Truth:
    return True if True in truths else None if None in truths else False


def _same(left: _Truth, right: _Truth) -> _Truth:
    return None if left is None or right is None else left == right


def _floor(number: Fraction) -> int:
    return math.floor(number)


_STATE_COLUMN: str
# A variable's name, column, type and bounds, and whether a condition reads it.
_VARIABLES: list[tuple[str, str, str, Any, Any, bool]]
# A place's id and name, whether some state marks it, and whether its id is no other column's name.
_PLACES: list[tuple[str, str, bool, bool]]
_MARKINGS: dict[frozenset[tuple[str, int]], str]
# A state's lower and upper bound, which are the same in an exact map.
_STATES: dict[str, tuple[_Condition, _Condition]]
