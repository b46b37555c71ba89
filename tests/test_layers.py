"""Imports run one way. Those inside a function or under TYPE_CHECKING count too."""

import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import dictemb

PACKAGE = Path(dictemb.__file__).parent
SHARED = ["errors", "options", "vectors", "installing", "progress"]
LIGHT = [
    *SHARED,
    "storage",
    "dictionaries",
    "text",
    "encoder",
    "lexicon",
    "data",
    "building",
    "project",
    "editing",
    "export",
]
LIGHT += ["evaluation", "reports", "web"]
# `dictemb` itself gathers the public names, so only the layers after it may import it.
LAYERS = [*LIGHT, "models", "baselines", "training", "dictemb", "cli", "train", "__main__"]
HEAVY = {"torch", "pytorch_lightning", "hydra", "fasttext", "wandb", "transformers", "gensim"}
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import, which this test cannot follow"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)


def layer(module):
    return module.removeprefix("dictemb.").partition(".")[0]


@pytest.fixture(scope="module")
def imports():
    graph = {module: set(imported(path)) & set(FILES) for module, path in FILES.items()}
    assert "dictemb.errors" in graph["dictemb.lexicon.lexicon"]
    return graph


def test_a_package_imports_only_those_before_it(imports):
    assert {layer(module) for module in FILES} <= set(LAYERS)
    upward = [
        f"{module} imports {other}"
        for module, others in imports.items()
        for other in others
        if LAYERS.index(layer(other)) > LAYERS.index(layer(module))
    ]
    assert not upward, "\n".join(upward)


def test_no_files_import_each_other_in_a_circle(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_the_light_packages_and_the_commands_load_nothing_of_training():
    modules = [module for module in FILES if layer(module) in (*LIGHT, "cli")]
    code = f"import sys, {', '.join(modules)}; print(*{HEAVY} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (0, []), done.stderr
