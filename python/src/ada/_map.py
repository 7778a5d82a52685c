"""Applies a configuration map to running cases."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

import pandas

from ._display import page, table
from ._options import add_columns
from ._program import Call, FilePath, InputError
from ._tables import Rows, Table, to_frame, with_notes


class Map:
    """For each control state, the data with which a property holds. It judges rows with no solver."""

    def __init__(self, result: Mapping[str, Any]) -> None:
        if not result.get("map") and not result.get("diagram"):
            notes = "".join(f"\n{note}" for note in result.get("notes", ()))
            raise InputError(f"the result has no map; check again with map=True{notes}")
        self._result = {key: value for key, value in result.items() if key not in ("run", "problems")}

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read the map of a result that Result.save or `ada check --json` wrote."""
        try:
            result = json.loads(Path(path).read_bytes())
        except ValueError as error:
            raise InputError(f"{path}: not one result in JSON: {error}") from error
        if not isinstance(result, dict) or "format" not in result:
            raise InputError(f'{path}: not a result: it lacks "format"')
        return cls(result)

    def evaluate(
        self,
        rows: Rows,
        *,
        state: str = "state",
        columns: Mapping[str, str] | None = None,
        decimal: Literal["point", "comma"] | None = None,
    ) -> pandas.DataFrame:
        """Return the verdict of each row, and the reason for an unknown one, with a data frame's own index.

        A row has a column for each variable, which columns may rename, and the state or the tokens on each place.
        """
        booleans = [(columns or {}).get(v["name"], v["name"]) for v in self._result.get("variables", ()) if v["type"] == "bool"]
        with Call("eval") as call:
            given = Table(call, rows, as_strings=booleans)  # in JSON, ada takes no 1 for true
            call.path("map").write_text(json.dumps(self._result), encoding="utf-8")
            call.flag("state", state)
            call.flag("decimal", decimal)
            add_columns(call, columns)
            output = call.run([str(call.path("map")), given.file])
        found = to_frame(output, {"verdict": "string", "reason": "string"})[["verdict", "reason"]]
        return with_notes(found if given.frame is None else found.set_axis(given.frame.index), output)

    def to_frame(self) -> pandas.DataFrame:
        """Return each state with its condition, or with at_least and at_most if the map is not exact."""
        if "map" not in self._result:
            raise InputError("the map is a diagram, which lists no states; evaluate still applies it")
        entries = self._result["map"]
        if all("text" in entry for entry in entries):
            return pandas.DataFrame([{"state": entry["state"], "condition": entry["text"]} for entry in entries])
        return pandas.DataFrame(
            [
                {"state": entry["state"]} | {side: entry.get(side, entry)["text"] for side in ("at_least", "at_most")}
                for entry in entries
            ]
        )

    def _title(self) -> str:
        formula = self._result.get("property")
        return f"Where {'A G E F final' if formula == 'sound' else formula} holds"

    def __repr__(self) -> str:
        if "map" not in self._result:
            return f"{self._title()}: a diagram of {len(self._result['diagram']['nodes'])} nodes"
        return f"{self._title()}:\n{self.to_frame().to_string(index=False, max_rows=30)}"

    def _repr_html_(self) -> str:
        return page(repr(self)) if "map" not in self._result else table(self._title(), self.to_frame())
