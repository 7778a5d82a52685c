"""verdict(row) judges one mapping of column names to values, and label(frame) every row of a pandas frame."""

import math
import re
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from typing import Any, NamedTuple, Optional

__all__ = ["label", "verdict"]

_Truth = Optional[bool]  # None is unknown
_Condition = Callable[[Mapping[str, Any]], _Truth]
_FALSE, _TRUE = -2, -1  # where a way through a diagram ends


class _Diagram(NamedTuple):
    """A map as shared if-then-else nodes."""

    states: int
    at_least: int
    at_most: int
    net: bool  # else the places are the states of a DDSA
    places: list[tuple[str, str]]  # the name under which conditions read its tokens, and its spelling in a state
    nodes: list[tuple[_Condition, int, int]]


def verdict(row: Mapping[Any, Any]) -> str:
    """Return "holds", "violated" or "unknown". An absent column or an ill-typed value raises ValueError."""
    values: dict[str, Any] = {}
    within_bounds = True
    for name, column, kind, least, most, listed, read in _VARIABLES:
        value = values[name] = _value(row, column, kind) if read or column in row else None
        if value is None:
            continue
        if (least is not None and value < least) or (most is not None and value > most) or (listed and value not in listed):
            within_bounds = False
    at_least, at_most = _listed_bounds(row, values) if _DIAGRAM is None else _diagram_bounds(_DIAGRAM, row, values)
    if within_bounds and at_least:
        return "holds"
    return "violated" if within_bounds and at_most is False else "unknown"


def label(frame: Any) -> list[str]:
    """Return the verdict of each row of a pandas frame."""
    names = list(frame.columns)
    # A column's own array keeps a float32 as it is, where the frame's rows would widen 0.1 to 0.10000000149.
    columns = [frame.iloc[:, i].array for i in range(len(names))]
    return [verdict(dict(zip(names, cells))) for cells in zip(*columns)]


def _listed_bounds(row: Mapping[Any, Any], values: dict[str, Any]) -> tuple[_Truth, _Truth]:
    if _STATE_COLUMN in row or not _PLACES:
        state = _cell(row, _STATE_COLUMN)
    else:
        state = _MARKINGS.get(frozenset((place, n) for place, n in _tokens(row).items() if n != 0))
    if state is None or str(state) not in _STATES:
        return None, None
    at_least, at_most = _STATES[str(state)]
    truth = at_least(values)
    return truth, truth if truth or at_most is at_least else at_most(values)


def _diagram_bounds(diagram: _Diagram, row: Mapping[Any, Any], values: dict[str, Any]) -> tuple[_Truth, _Truth]:
    if _STATE_COLUMN in row or not _PLACES:
        counts = _counts_in(diagram, _cell(row, _STATE_COLUMN))
    else:
        counts = list(_tokens(row).values())
    if not counts or any(count is None or count < 0 for count in counts):
        return None, None
    values.update((name, count) for (name, _), count in zip(diagram.places, counts))
    if not _follow(diagram, diagram.states, values):
        return None, None
    truth = _follow(diagram, diagram.at_least, values)
    return truth, truth if truth or diagram.at_most == diagram.at_least else _follow(diagram, diagram.at_most, values)


def _follow(diagram: _Diagram, root: int, values: Mapping[str, Any]) -> _Truth:
    """Go both ways at a test of a missing value. The truth is known if all ways end alike."""
    reached, waiting = set(), [root]
    while waiting:
        at = waiting.pop()
        if at >= 0 and at not in reached:
            test, then, otherwise = diagram.nodes[at]
            truth = test(values)
            waiting += [then, otherwise] if truth is None else [then] if truth else [otherwise]
        reached.add(at)
    return None if _TRUE in reached and _FALSE in reached else _TRUE in reached


def _counts_in(diagram: _Diagram, state: Any) -> list[Any]:
    """Return the tokens on each place, or an empty list if ada spells no state so."""
    if state is None:
        return []
    if not diagram.net:
        return [int(str(state) == spelling) for _, spelling in diagram.places]
    items = re.findall(r'(?:([0-9]{1,18})\*)?("(?:[^"\\]|\\.)*"|[^][, ]+)', str(state), re.DOTALL)
    given = {spelling: int(count or 1) for count, spelling in items}
    counts = [given.get(spelling, 0) for _, spelling in diagram.places]
    marked = [(f"{n}*" if n > 1 else "") + spelling for (_, spelling), n in zip(diagram.places, counts) if n]
    return counts if "[" + ", ".join(marked) + "]" == state else []


def _tokens(row: Mapping[Any, Any]) -> dict[str, Any]:
    by_id = not all(name in row for _, name, marked, _ in _PLACES if marked) and all(
        place in row for place, _, marked, _ in _PLACES if marked
    )
    tokens = {}
    for place, name, marked, lone_id in _PLACES:
        column = place if by_id or (lone_id and name not in row and place in row) else name
        if marked or column in row:
            tokens[place] = _value(row, column, "int")
    return tokens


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
    # The text of a double is the shortest decimal that gives it, so 62.59 + 11.62 is 74.21.
    text = str(cell).strip().lower()
    if text in ("", "nan", "null", "na", "<na>", "nat") or (kind != "bool" and text.lstrip("+-") in ("inf", "infinity")):
        return None
    if kind == "int" and re.match(r"\d{4}[-/]\d\d[-/]\d\d", text):
        instant = cell if isinstance(cell, datetime) else datetime.fromisoformat(text.upper().replace("/", "-"))
        since = instant.replace(tzinfo=instant.tzinfo or timezone.utc) - datetime(1970, 1, 1, tzinfo=timezone.utc)
        return since // timedelta(milliseconds=1)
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
# A variable's name, column, type, bounds and listed values, and whether a condition reads it.
_VARIABLES: list[tuple[str, str, str, Any, Any, Optional[list[str]], bool]]
# A place's id and name, whether some state marks it, and whether its id is no other column's name.
_PLACES: list[tuple[str, str, bool, bool]]
_MARKINGS: dict[frozenset[tuple[str, int]], str]
# A state's lower and upper bound, which are the same in an exact map.
_STATES: dict[str, tuple[_Condition, _Condition]]
# It stands in for _MARKINGS and _STATES.
_DIAGRAM: Optional[_Diagram]
