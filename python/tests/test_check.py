from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pandas
import pytest
from conftest import EXAMPLES, FINE

import ada

LOAN = EXAMPLES / "loan.pnml"


@pytest.fixture
def typed(tmp_path: Path) -> Path:
    path = tmp_path / "typed.json"
    path.write_text(
        """{"states": [{"id": "<b>$a$", "initial": true}, {"id": "z", "final": true}],
        "transitions": [{"source": "<b>$a$", "target": "z", "name": "go", "guard": "third' == 1/3 && state' == state && ok"}],
        "variables": [{"name": "third", "type": "rat"}, {"name": "due", "type": "date"}, {"name": "n", "type": "int"},
            {"name": "state", "type": "string"}, {"name": "ok", "type": "bool"}]}"""
    )
    return path


def test_a_diagnosis() -> None:
    result = ada.check(LOAN, timeout=timedelta(minutes=1), max_memory=2 << 30)
    assert result.verdict == "violated"
    problem = result.problems.iloc[0]
    assert (problem["kind"], problem["state"], problem["when"]) == ("deadlock", "[Assessed]", "amount == 5000")
    assert problem["waiting"] == ["Approve needs amount < 5000", "Escalate needs amount > 5000"]
    assert list(result.run["amount"]) == [0, 5000, 5000]
    assert "loan.pnml is not sound" in repr(result)
    assert "Approve needs amount &lt; 5000" in result._repr_html_()
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(result)


def test_values_survive_both_ways(typed: Path) -> None:
    due, text = datetime(2024, 3, 1, 10, tzinfo=UTC), 'a, "b" = \\ é\n'
    result = ada.check(typed, "E F final", init={"third": 0.1, "due": due, "n": 10**30, "state": text, "ok": True})
    assert list(result.run["third"]) == [Decimal("0.1"), Fraction(1, 3)]
    assert list(result.run.iloc[1][["due", "n", "variable:state", "ok"]]) == [due, 10**30, text, True]
    assert "&lt;b&gt;<span>$</span>a" in result._repr_html_()
    assert "<b>" not in result._repr_html_()


def test_options_change_the_model() -> None:
    assert ada.check(FINE).verdict == "violated"
    assert (
        ada.check(
            FINE, "A G (Decided -> E F final)", values={"ruling": ["upheld", "rejected"]}, init={"ruling": "upheld"}
        ).verdict
        == "holds"
    )
    assert ada.check(LOAN, "A G E F final", final="Filed").verdict == "violated"
    assert ada.check(LOAN, "final", final={"New": 1}).verdict == "holds"


def test_other_flags() -> None:
    assert ada.check(LOAN, flags=["--stats", "--max-states=100"]).json["stats"]["states"] > 0


def test_a_decision_table() -> None:
    result = ada.check(EXAMPLES / "shipping.dmn")
    assert list(result.problems["kind"]) == ["gap", "overlap"]
    assert result.problems["rules"][1] == ["Rule_1", "Rule_2"]
    assert result.run.empty
    assert "weight == 2" in result._repr_html_()


def test_many_checks() -> None:
    results = ada.check_all([LOAN, EXAMPLES / "loan-mended.pnml"], ["sound", "E F final"])
    assert list(results.to_frame()["verdict"]) == ["violated", "holds", "holds", "holds"]
    assert "3 holds, 1 violated" in results._repr_html_()


def test_rules_on_a_model() -> None:
    results = ada.check_all(LOAN, rules={"assessed": 'G ("Approve" -> O "Assess")', "small": "G amount < 100"})
    assert [(result.rule, result.verdict) for result in results] == [("assessed", "holds"), ("small", "violated")]


@pytest.mark.parametrize("form", [True, "diagram"])
def test_a_map_judges_a_frame(form: bool, tmp_path: Path) -> None:
    ada.check(FINE, "E X final", map=form).save(tmp_path / "map.json")
    rows = pandas.DataFrame(
        {
            "at": ["[Issued]", "[Issued]", "[Issued]", "[Decided]", "[Decided]", None],
            "amount": pandas.Series([62.59, 62.59, 62.59, None, None, 1], dtype="float32"),
            "fee": [Decimal("11.62"), 11.62, None, None, None, Fraction(1, 3)],
            "sum": [74.21, 74.2, 74.21, None, None, 1],
            "ruling": [None, None, None, "", None, None],
        }
    ).set_axis(list("aabcde"))
    found = ada.Map.load(tmp_path / "map.json").evaluate(rows, state="at", columns={"paid": "sum"})
    assert list(found.index) == list("aabcde")
    assert list(found["verdict"]) == ["holds", "violated", "unknown", "violated", "unknown", "unknown"]
    assert list(found["reason"].dropna()) == ["no value for fee", "no value for ruling", "no value for at"]


def test_a_map_with_gaps_bits_and_no_rows(typed: Path) -> None:
    can_finish = ada.check(typed, "E F final").map
    assert list(can_finish.to_frame()["condition"]) == ["ok", "true"]
    rows = pandas.DataFrame({"at": "<b>$a$", "ok": [1, 0, None]})
    assert list(can_finish.evaluate(rows, state="at")["verdict"]) == ["holds", "violated", "unknown"]
    assert list(can_finish.evaluate(rows[2:], state="at")["reason"]) == ["no value for ok"]
    assert can_finish.evaluate(rows[:0], state="at").empty
    with pytest.raises(ada.InputError, match="has no map"):
        _ = ada.check(typed, "E F final", map=False).map


def test_repairs_are_sound(tmp_path: Path) -> None:
    repairs = ada.repair(LOAN)
    assert "amount <= 5000" in list(repairs.to_frame()["guard"])
    assert "amount &lt;= 5000" in repairs._repr_html_()
    texts = set()
    for number in range(1, len(repairs) + 1):
        repairs.save(tmp_path / "mended.pnml", number)
        texts.add((tmp_path / "mended.pnml").read_text())
        assert ada.check(tmp_path / "mended.pnml").verdict == "holds"
    assert len(texts) == len(repairs) == 3
    with pytest.raises(ada.InputError, match="no repair 4"):
        repairs.save(tmp_path / "mended.pnml", 4)
    assert repr(ada.repair(tmp_path / "mended.pnml")).endswith("is sound already")


def test_a_log_ranks_repairs(fines: pandas.DataFrame) -> None:
    fits = list(ada.repair(FINE, fines).to_frame()["fits"])
    assert fits[0] == 5
    assert fits == sorted(fits, reverse=True)
