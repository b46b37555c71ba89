"""The files of a project that no output may replace."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dictemb.project.project import Project


def protected(project: "Project") -> list[Path]:
    """What it is made of, and what an editor has decided about it. They are a writer's `inputs`."""
    checking = project.checking
    return [*project.inputs, project.decisions, *filter(None, [checking.baseline]), *checking.texts]
