"""Takes the source from the folder above, or from an unpacked source archive, which holds a copy."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Source(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        here = Path(self.root)
        if (here / "PKG-INFO").exists():
            build_data["force_include"][str(here / "dictemb")] = "dictemb"
        else:
            places = {"dictemb": "dictemb", "conf": "dictemb/conf"}
            build_data["force_include"] |= {str(here.parent / name): to for name, to in places.items()}
