"""The commands of docs/editing.md, in their order, with the output that it shows."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.compat.support import V2
from tests.editing.support import run


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.S)


@pytest.mark.usefixtures("glossary")
def test_the_page_s_commands_run(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs/editing.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    for name in ("glossary.csv", "domains.csv"):
        shutil.copy(V2 / name, name)
    results = []
    for line in re.findall(r"^dictemb (?!serve)(.*)", "".join(blocks(page, "sh")), re.M):
        if line.startswith("apply glossary.csv"):  # The editor has filled the sheet in.
            shutil.copy(V2 / "review.xlsx", "findings.xlsx")
        results.append(run(*shlex.split(line)))
    assert [done.exit_code for done in results] == [1, 0, 0, 0, 1]
    assert results[2].stdout == blocks(page, "text")[0]
    first, last = results[0].stdout, results[-1].stdout
    assert ["Hardening" in first, "Hardening" in last, "Sandbox" in last] == [True, False, True]
    exec(blocks(page, "python")[0], {})
    assert "by hand row 2 Sandbox glossary.csv, line 17" in capsys.readouterr().out
