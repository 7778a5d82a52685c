"""Prints what each exported module says of its rows, held in a pandas frame."""

import json
import sys
from decimal import Decimal

import pandas

for number, trial in enumerate(json.load(sys.stdin, parse_float=Decimal)):
    if number % 2:
        dtypes = {"int": "Int64", "double": "Float64", "decimal": "object", "bool": "boolean", "string": "string"}
    else:
        dtypes = {"int": "float64", "double": "float64", "decimal": "object", "bool": "object", "string": None}
    dtypes |= {"bit": dtypes["int"], "written": dtypes["string"], "timestamp": None, "zoned": None}
    columns = {}
    for name, kind, cells in zip(trial["columns"], trial["types"], zip(*trial["rows"])):
        if kind == "double":
            cells = [None if cell is None else float(cell) for cell in cells]
        elif kind == "bit":
            cells = [None if cell is None else int(cell) for cell in cells]
        elif kind in ("timestamp", "zoned"):
            cells = pandas.to_datetime(list(cells), format="ISO8601", utc=kind == "zoned")
        columns[name] = pandas.Series(cells, dtype=dtypes[kind])
    frame = pandas.DataFrame(columns)
    module = {}
    exec(compile(trial["code"].encode(), "exported", "exec"), module)
    verdicts = module["label"](frame)
    assert verdicts == list(frame.apply(module["verdict"], axis=1))
    print(*verdicts, sep="\n")
