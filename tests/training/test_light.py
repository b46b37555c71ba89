"""Asking for training where only the light dependencies are installed."""

import json
import runpy
import sys

import pytest

import dictemb
from dictemb import installing


@pytest.mark.parametrize(
    ("origin", "command"),
    [
        (
            {
                "url": "https://example.org/d.git",
                "vcs_info": {"vcs": "git", "commit_id": "abc"},
                "subdirectory": "lite",
            },
            'pip install "dictemb-lite[full] @ git+https://example.org/d.git@abc#subdirectory=lite"',
        ),
        ({"url": "file:///my%20clone/lite", "dir_info": {}}, 'pip install "/my clone/lite[full]"'),
        (
            {"url": "file:///dictemb_lite-1-py3-none-any.whl", "archive_info": {}},
            'pip install "./lite[full]", in a clone',
        ),
    ],
)
def test_it_gives_the_command_that_installs_the_rest(tmp_path, monkeypatch, capsys, origin, command):
    (record := tmp_path / "dictemb_lite-1.dist-info").mkdir()
    (record / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "torch", None)
    assert installing.install_command().replace("\\", "/").startswith(command)
    with pytest.raises(dictemb.DictembError) as raised:
        dictemb.fit(["model=cpae"])
    assert installing.install_command() in str(raised.value)
    with pytest.raises(SystemExit):
        runpy.run_module("dictemb.train", run_name="__main__")
    assert capsys.readouterr().err == f"Error: {raised.value}\n"
