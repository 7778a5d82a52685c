import re

import pytest
from conftest import EXAMPLES


def test_the_pages_examples_run(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    monkeypatch.chdir(EXAMPLES.parent)
    page = (EXAMPLES.parent / "docs" / "python.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    printed = capsys.readouterr().out
    for pattern in (r"Decide +ruling ==", "fine.pnml is not sound", r"has \d repair", r"F3 +violated"):
        assert re.search(pattern, printed), printed
