"""The commands of docs/editing.md, in their order."""

import gzip
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.editing.support import GLOSSARY, run
from tests.editing.test_apply import TEXTS
from tests.editing.test_tag import SEMDOM


@pytest.mark.usefixtures("glossary")
def test_the_page_s_commands_run(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs/editing.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    for name in ("glossary.csv", "other.csv"):
        shutil.copy(GLOSSARY, name)
    Path("field.lift").write_bytes(lift := TEXTS["d.lift"][0].encode())
    Path("SILCAWL.lift.gz").write_bytes(gzip.compress(lift.replace(b">drum<", b">moon<")))
    Path("SemDom.xml").write_text(SEMDOM)
    codes, printed = [], ""
    for line in re.findall(r"^dictemb (.*)", page, re.M):
        command, _, target = line.partition(" > ")
        done = run(*shlex.split(command))
        codes, printed = [*codes, done.exit_code], printed + done.stdout
        if target:
            Path(target).write_text(done.stdout)
    assert codes == [1, 0, 0, 0, 0, 0, 1, 0]
    assert "moon  (missing)" in printed
    assert Path("field-new.lift").read_bytes() == lift
    Path("baseline.json").write_text("[]")
    exec(re.findall(r"```python\n(.*?)```", page, re.S)[0], {})
    assert "undefined ('TLS',)" in capsys.readouterr().out
