import ast
import subprocess
import sys
from pathlib import Path

import pytest

import dictemb

PACKAGE = Path(dictemb.__file__).parent
LAYERS = ["dictionaries", "text", "lexicon", "evaluation", "data", "models", "baselines", "training"]
ALLOWED = {layer: LAYERS[: at + 1] for at, layer in enumerate(LAYERS)}
ALLOWED |= {"web": [*LAYERS[:4], "web"], "cli": [*LAYERS[:4], "web", "cli"]}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("layer", ALLOWED)
def test_a_package_imports_only_those_before_it(layer):
    names = {name for path in (PACKAGE / layer).rglob("*.py") for name in imported(path)}
    used = {name.split(".")[1] for name in names if name.startswith("dictemb.")}
    assert used
    assert used & set(ALLOWED) <= set(ALLOWED[layer])


def test_the_first_four_packages_and_the_commands_load_no_torch():
    files = [path for layer in ALLOWED["cli"] for path in (PACKAGE / layer).rglob("*.py")]
    modules = [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in files]
    modules = [
        name
        for name in modules
        if name not in ("dictemb.lexicon.embedders.recurrent", "dictemb.lexicon.embedders.sentence")
    ]
    code = f"import sys, {', '.join(modules)}; print(*{{'torch', 'fasttext'}} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        == "\n"
    )
