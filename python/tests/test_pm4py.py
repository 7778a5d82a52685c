"""These need pm4py, and are skipped without it."""

from pathlib import Path
from typing import Any

import pandas
import pytest
from conftest import CASE, EXAMPLES, FINE, VERDICTS

import ada

pm4py = pytest.importorskip("pm4py")


def test_a_data_net_and_a_log_as_pm4py_reads_them() -> None:
    net = pm4py.read_pnml(str(FINE), auto_guess_final_marking=True)
    log = pm4py.read_xes(str(EXAMPLES / "logs" / "fines.xes"), variant="iterparse")
    assert list(ada.replay(net, log)["verdict"]) == list(ada.replay(FINE, EXAMPLES / "logs" / "fines.xes")["verdict"])
    assert ada.check(net).problems["when"][0] == 'ruling != "upheld" && ruling != "rejected"'
    assert ada.check(net).model == "net.pnml"


def test_a_repair_opens_in_pm4py(tmp_path: Path) -> None:
    ada.repair(pm4py.read_pnml(str(FINE), auto_guess_final_marking=True)).save(tmp_path / "mended.pnml")
    assert ada.check(pm4py.read_pnml(str(tmp_path / "mended.pnml"))).verdict == "holds"


def test_a_mined_net_and_its_alignments(fines: pandas.DataFrame) -> None:
    net = pm4py.discover_petri_net_inductive(fines[fines[CASE] <= "F3"])
    assert ada.check(net).verdict == "holds"
    costs = [found["cost"] // 10_000 for found in pm4py.conformance_diagnostics_alignments(fines, *net)]
    assert list(ada.replay(net, fines, align=True, closed=True)["cost"]) == costs
    assert len(costs) == len(VERDICTS)
    assert max(costs) > 0


def test_a_net_with_mined_guards() -> None:
    pytest.importorskip("sklearn")
    from pm4py.algo.decision_mining import algorithm

    def log_of(cases: list[tuple[int, str, str]]) -> pandas.DataFrame:
        events: list[dict[str, Any]] = []
        for number, (amount, kind, last) in enumerate(cases):
            events.append({CASE: str(number), "concept:name": "Open", "Loan Amount": amount, "kind": kind})
            events.append({CASE: str(number), "concept:name": last, "Loan Amount": amount, "kind": kind})
        return pandas.DataFrame(events).assign(**{"time:timestamp": pandas.date_range("2024", periods=len(events), tz="UTC")})

    kinds = ("gold card", "plain")
    log = log_of([(n, kind, "Ship" if n < 20 or kind == "gold card" else "Drop") for n in range(40) for kind in kinds])
    net = algorithm.create_data_petri_nets_with_decisions(log, *pm4py.discover_petri_net_inductive(log))
    if "guard=" not in ada.to_pnml(*net):
        pytest.skip("this pm4py mines no guards with this pandas")
    assert ada.replay(net, log)["fits"].all()
    other = log_of([(30, "plain", "Ship"), (30, "gold card", "Drop"), (3, "plain", "Ship")])
    assert list(ada.replay(net, other)["fits"]) == [False, False, True]


def test_weights_arc_types_and_names_alike() -> None:
    from pm4py.objects.petri_net.obj import ResetInhibitorNet
    from pm4py.objects.petri_net.utils.petri_utils import add_arc_from_to

    net = ResetInhibitorNet("<&>")
    start, pile, end = (net.Place(name) for name in ("t", "pile", "end"))
    clear, blocked = net.Transition("t", None), net.Transition("t", "a & <b>")
    net.places.update([start, pile, end])
    net.transitions.update([clear, blocked])
    add_arc_from_to(start, clear, net, weight=2)
    add_arc_from_to(pile, clear, net, type="reset")
    add_arc_from_to(clear, end, net)
    add_arc_from_to(start, blocked, net)
    add_arc_from_to(pile, blocked, net, type="inhibitor")
    model = (net, pm4py.Marking({start: 2, pile: 3}), pm4py.Marking({end: 1}))
    assert list(ada.check(model, "E F final").run["state"]) == ["[3*pile, 2*t]", "[end]"]
    assert ada.check(model).problems[["kind", "name"]].to_numpy().tolist() == [["dead-transition", "a & <b>"]]
