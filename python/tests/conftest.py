from pathlib import Path

import pandas
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
FINE = EXAMPLES / "logs" / "fine.pnml"
CASE = "case:concept:name"
VERDICTS = ["holds", "violated", "holds", "holds", "unknown", "unknown"]  # of the cases in fines.csv


@pytest.fixture
def fines() -> pandas.DataFrame:
    return pandas.read_csv(EXAMPLES / "logs" / "fines.csv", parse_dates=["time:timestamp"])
