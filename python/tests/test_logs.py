import runpy
from datetime import date, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import pandas
import pytest
from conftest import CASE, EXAMPLES, FINE, VERDICTS

import ada


def test_a_frame_is_judged_like_its_file(fines: pandas.DataFrame) -> None:
    with pytest.warns(ada.Note, match="^data frame: ruling has no value"):
        cases = ada.replay(FINE, fines.set_axis(range(100, 116)))
    from_file = ada.replay(FINE, EXAMPLES / "logs" / "fines.csv")
    assert list(cases["verdict"]) == list(from_file["verdict"]) == VERDICTS
    assert list(cases["fits"]) == [True] * 5 + [False]
    assert (cases["row"][1], cases["activity"][1], from_file["line"][1]) == (107, "Decide", 9)
    assert len(fines.merge(cases, on=CASE)) == len(fines)
    assert "ruling has no value" in cases.attrs["notes"][0]
    assert ada.replay(FINE, fines.set_axis(range(100, 116)), keep_going=True)["deviations"][5][0]["row"] == 115


@pytest.mark.parametrize(
    ("ids", "dtype"),
    [
        ([7, 1, 2**53 + 1, 2**53, -4, 0], "int64"),
        (["007", "7", "7.0", "NA", "=1+1", ' a,"\n'], "string"),
        ([1, "1", "", (1, 2), "null", 2.5], "object"),
        (list("fedcba"), "category"),
    ],
)
def test_case_ids_survive(fines: pandas.DataFrame, ids: list[Any], dtype: str) -> None:
    log = fines.assign(id=pandas.Series([ids[int(name[1]) - 1] for name in fines[CASE]], dtype=dtype))
    cases = ada.replay(FINE, log, case="id")
    assert list(cases["id"]) == ids
    assert cases["id"].dtype == log["id"].dtype
    assert list(cases["verdict"]) == VERDICTS


def test_no_rows_give_the_same_columns(fines: pandas.DataFrame) -> None:
    assert ada.replay(FINE, fines[:0]).dtypes.equals(ada.replay(FINE, fines).dtypes)


def test_alignments(fines: pandas.DataFrame) -> None:
    cases = ada.replay(FINE, fines, align=True, case_timeout=30, jobs=1)
    assert list(cases["cost"]) == [0, 0, 0, 0, 0, 1]
    assert [move["kind"] for move in cases["moves"][0]] == ["sync"] * 3
    assert cases["fitness"][5] == pytest.approx(2 / 3)
    assert ada.replay(FINE, fines, align=True, closed=True)["cost"][2] > 0


def test_steps_have_the_frames_index() -> None:
    log = pandas.DataFrame({CASE: list("abab"), "x": [1, 0, None, 5]}).set_axis([9, 9, 3, 4])
    steps = ada.monitor(log, "F x > 2")
    assert list(steps.index) == [9, 9, 3, 4]
    assert list(steps["verdict"]) == ["unknown", "holds", "unknown", "holds"]
    assert list(steps["step"]) == [0, 0, 1, 1]
    cases = ada.monitor(log, "F x > 2", per_case=True, closed=True).set_index(CASE)
    assert cases["verdict"].to_dict() == {"a": "violated", "b": "holds"}


def test_numbers_and_times_are_exact() -> None:
    at = pandas.to_datetime(["2024-10-27T00:30:00.000000001Z", "2024-10-27T01:30:00.000000001Z"])
    log = pandas.DataFrame(
        {
            "rome": at.tz_convert("Europe/Rome"),  # both show 02:30
            "naive": at.tz_localize(None),
            "day": date(2024, 10, 27),
            "took": pandas.to_timedelta([90, 90], unit="min"),
            "a": 0.1,
            "b": pandas.Series([0.2, 0.2], dtype="Float32"),
            "long": Decimal("0.10000000000000000000000001"),
            "big": [2**63 - 1, 2**63 - 1],
            "tiny": 1e-30,
            "ok": [True, True],
            "name": pandas.Categorical(["null", "null"]),
        }
    )
    for formula in (
        "rome - naive == 0 && rome - day > 30min && took == 90min",
        "a + b == 0.3 && long > a && big == 9223372036854775807 && tiny == 1e-30",
        'ok && name == "null"',
    ):
        assert list(ada.monitor(log, formula)["verdict"]) == ["holds", "holds"], formula


def test_a_missing_value_keeps_the_last_one() -> None:
    log = pandas.DataFrame(
        {
            "n": pandas.Series([1, None, 0], dtype="Int64"),
            "x": [1, float("inf"), 0],
            "s": ["a", None, "NA"],
            "at": pandas.to_datetime(["2024-01-01", "NaT", "1970-01-01"]),
        }
    )
    for formula in ("n > 0", "x > 0", 's == "a"', "at > 2000-01-01"):
        assert list(ada.monitor(log, formula)["verdict"]) == ["holds", "holds", "violated"], formula


def test_a_rule_book_counts_the_days_of_the_frames_zone() -> None:
    rome = ZoneInfo("Europe/Rome")
    at = pandas.to_datetime(["2024-03-01 23:30", "2024-03-02 00:30", "2024-03-01 00:30"]).tz_localize(rome)
    log = pandas.DataFrame({CASE: [1, 1, 2], "concept:name": ["Order", "Ship", "Order"], "time:timestamp": at})
    rules = {"same day": 'G ("Order" -> F[<=0d] "Ship")', "ordered": 'F\n"Order"'}
    found = ada.monitor(log, rules=rules)
    assert found[[CASE, "rule", "verdict"]].to_numpy().tolist() == [
        [1, "same day", "violated"],
        [1, "ordered", "holds"],
        [2, "same day", "unknown"],
        [2, "ordered", "holds"],
    ]
    assert found["deadline"][2] == "2024-03-02"
    assert ada.monitor(log, rules=rules, zone="UTC")["verdict"][0] == "unknown"
    assert ada.monitor(log, rules=rules, zone=rome, now=at[2] + timedelta(days=1))["verdict"][2] == "violated"


def test_a_column_that_a_frame_lacks_is_refused(fines: pandas.DataFrame) -> None:
    with pytest.raises(ada.InputError, match='the data frame has no column "amout"; did you mean "amount"'):
        ada.monitor(fines, rules={"positive": "G amout > 0"})
    with pytest.raises(ada.InputError, match=r'^data frame: no column "concept:name"'):
        ada.monitor(fines.drop(columns="concept:name"), 'F "Pay"')
    with pytest.raises(ada.InputError, match=f'row 0: .* column "{CASE}" is empty'):
        ada.monitor(fines.assign(**{CASE: fines[CASE].shift()}), 'F "Pay"')


def test_a_rule_may_have_lines_with_comments() -> None:
    frame = pandas.DataFrame({CASE: [1], "concept:name": ["#"]})
    found = ada.monitor(frame, rules={"both": '"#"  # it holds\n&& "b"  # it fails', "first": '"#"'})
    assert list(found["verdict"]) == ["violated", "holds"]


def test_a_zone_may_be_a_fixed_offset() -> None:
    times = pandas.to_datetime(["2024-03-01T21:00Z", "2024-03-01T23:00Z"])
    frame = pandas.DataFrame({"time:timestamp": times, "p": [False, True]})
    verdicts = [ada.monitor(frame, "F[<=0d] p", zone=timezone(timedelta(hours=n)))["verdict"][0] for n in (0, 2, -3.5)]
    assert verdicts == ["holds", "violated", "holds"]


def test_the_dask_recipe(fines: pandas.DataFrame, tmp_path: Path) -> None:
    pytest.importorskip("dask.dataframe")
    pytest.importorskip("pyarrow")
    shuffled = fines.assign(position=range(len(fines))).sample(frac=1, random_state=1)
    (tmp_path / "events").mkdir()
    for part in range(8):  # more than there are cases, so that some partitions end up empty
        shuffled[part::8].to_parquet(tmp_path / "events" / f"{part}.parquet", index=False)
    runpy.run_path(str(EXAMPLES / "logs" / "replay_dask.py"))["main"](str(FINE), str(tmp_path / "events"), str(tmp_path / "out"))
    assert list(pandas.read_parquet(tmp_path / "out").sort_values(CASE)["verdict"]) == VERDICTS
