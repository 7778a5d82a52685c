"""Replays a log that is spread over Parquet files, with each case whole in one partition of Dask.

python3 replay_dask.py fine.pnml EVENTS_FOLDER VERDICTS_FOLDER
"""

import sys

import dask.dataframe
import pandas

import ada

CASE = "case:concept:name"
COLUMNS = [CASE, "verdict", "reason", "fits", "activity", "condition"]


def judge(events: pandas.DataFrame, model: str) -> pandas.DataFrame:
    """Replay the whole cases of one partition. A shuffle loses the order of rows, so the sort restores it."""
    return ada.replay(model, events.sort_values(["time:timestamp", "position"]))[COLUMNS]


def main(model: str, source: str, target: str) -> None:
    """Write a verdict for each case. It runs on this machine, or on the cluster of a dask.distributed.Client if there is one."""
    events = dask.dataframe.read_parquet(source).shuffle(on=CASE)
    events.map_partitions(judge, model, meta=judge(events.head(0), model)).to_parquet(target, write_index=False)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
