from pathlib import Path

import pandas
import pytest
from conftest import EXAMPLES, FINE

import ada


def test_a_missing_program_says_how_to_get_it(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("ADA_PROGRAM", raising=False)
    with pytest.raises(ada.ProgramNotFoundError, match=r"not on the PATH.*go install"):
        ada.check(FINE)
    monkeypatch.setenv("ADA_PROGRAM", str(tmp_path))
    with pytest.raises(ada.ProgramNotFoundError, match="which is no program"):
        ada.check(FINE)


@pytest.mark.parametrize(("script", "message"), [("echo no usable Z3 >&2; exit 4", "no usable Z3"), ("kill -9 $$", "status -9")])
def test_a_fault_is_no_verdict(monkeypatch: pytest.MonkeyPatch, tmp_path: Path, script: str, message: str) -> None:
    program = tmp_path / "ada"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("ADA_PROGRAM", str(program))
    with pytest.raises(ada.CannotRunError, match=message):
        ada.check(FINE)


def test_a_refusal_has_adas_message() -> None:
    with pytest.raises(ada.InputError, match=r'(?s)unknown.*"amout"; did you mean "amount".*\^\^\^\^\^'):
        ada.check(FINE, "E F amout > 0")
    with pytest.raises(ValueError, match=r"absent\.pnml: cannot read it"):
        ada.check("absent.pnml")


def test_a_refusal_names_the_frames_row(fines: pandas.DataFrame) -> None:
    log = fines.astype({"paid": object}).set_axis(range(100, 116))
    log.loc[106, "paid"] = "line 3"
    with pytest.raises(ada.InputError, match=r'^data frame, row 106: column "paid": "line 3" is not a number'):
        ada.replay(FINE, log)


def test_a_name_is_never_a_flag(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    monkeypatch.chdir(tmp_path)
    for name in ("-", "--help"):
        Path(name).write_bytes((EXAMPLES / "loan-mended.pnml").read_bytes())
        assert ada.check(name).verdict == "holds"


def test_wrong_arguments_are_refused() -> None:
    with pytest.raises(TypeError, match="timout"):
        ada.check(FINE, timout=3)  # type: ignore[call-arg]
    with pytest.raises(TypeError, match="not a list"):
        ada.replay(FINE, [])  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="either a formula or rules"):
        ada.monitor("log.csv")
    with pytest.raises(ada.InputError, match="no column 'case:concept:name'"):
        ada.replay(FINE, pandas.DataFrame({"id": [1]}))
    with pytest.raises(ada.InputError, match="two columns"):
        ada.monitor(pandas.DataFrame([[1, 2]], columns=["x", "x"]), "x > 0")
