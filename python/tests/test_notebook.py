"""The notebook of docs/logs.md needs pm4py, and is skipped without it."""

import re

import pytest
from conftest import EXAMPLES

pytest.importorskip("pm4py")


def test_the_notebook_finds_the_doomed_case(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    monkeypatch.chdir(EXAMPLES.parent)
    page = (EXAMPLES.parent / "docs" / "logs.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    printed = capsys.readouterr().out
    assert re.search(r"F6 +0 +1\.0", printed), printed
    assert re.search(r"F2 +Decide +ruling ==", printed), printed
