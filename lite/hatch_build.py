"""Build hooks: the dependencies of both distributions, and the source of the light one."""

import tomllib
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface


class Dependencies(MetadataHookInterface):
    """A source archive has them in its PKG-INFO, and Hatch then does not ask."""

    def update(self, metadata: dict) -> None:
        listed = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))

        def lines(groups: list[str]) -> list[str]:
            return [line for group in groups for line in listed["dependency-groups"][group]]

        metadata["dependencies"] = lines(self.config["groups"])
        metadata["optional-dependencies"] = {
            name: lines(each) for name, each in self.config["extras"].items()
        }


class Source(BuildHookInterface):
    """Takes the source from the folder above, or from an unpacked source archive, which holds a copy."""

    def initialize(self, version: str, build_data: dict) -> None:
        here = Path(self.root)
        if (here / "PKG-INFO").exists():
            build_data["force_include"][str(here / "dictemb")] = "dictemb"
        else:
            places = {"dictemb": "dictemb", "conf": "dictemb/conf"}
            build_data["force_include"] |= {str(here.parent / name): to for name, to in places.items()}
