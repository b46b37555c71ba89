"""Classes and functions that the config names, and checking options against their signatures."""

import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from dictemb.errors import DictembError
from dictemb.storage.cache import digest
from dictemb.training.config.overrides import suggestion

# Keys of a component's config that are not its arguments.
OWN_KEYS = ("_target_", "name", "weight", "enabled")


@cache
def resolve(target: str) -> Callable[..., Any]:
    """`package.module.Name`, or `path/to/file.py:Name`."""
    file, _, name = target.rpartition(":")
    try:
        if spec := spec_from_file_location(f"dictemb_extension_{digest(file)}", file):
            assert spec.loader is not None
            module = sys.modules[spec.name] = module_from_spec(spec)
            spec.loader.exec_module(module)
        else:
            package, _, name = target.rpartition(".")
            module = import_module(package)
        return getattr(module, name)
    except (ImportError, AttributeError, ValueError, FileNotFoundError) as error:
        raise DictembError(
            f"_target_={target} cannot be loaded ({error}). Write package.module.Name or file.py:Name."
        ) from None


def source_file(target: str) -> Path:
    return Path(inspect.getfile(resolve(target)))


def options_of(component: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in component.items() if key not in OWN_KEYS}


def build(component: Mapping[str, Any], *arguments: Any, **offered: Any) -> Any:
    """Call the component's target. Of `offered`, it gets those that it has a parameter for."""
    target = resolve(component["_target_"])
    taken = {name: value for name, value in offered.items() if name in parameters(target)}
    return target(*arguments, **taken, **options_of(component))


def parameters(target: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """Named parameters, with those of the base classes that `**options` are passed on to."""
    found: dict[str, inspect.Parameter] = {}
    bases = [
        base for base in getattr(target, "__mro__", ()) if "__init__" in vars(base) and base is not object
    ]
    for function in [base.__init__ for base in bases] or [target]:
        own = inspect.signature(function).parameters.values()
        found = {p.name: p for p in own if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)} | found
        if not any(p.kind == p.VAR_KEYWORD for p in own):
            break
    found.pop("self", None)
    return found


def mistakes(
    prefix: str, options: Mapping[str, Any], *targets: Callable[..., Any], supplied: Collection[str] = ()
) -> list[str]:
    """A line for each option that no target takes, or whose value does not fit its annotation."""
    known = {name: p for target in targets for name, p in parameters(target).items() if name not in supplied}
    found = []
    for key, value in options.items():
        if key not in known:
            found.append(f"{prefix}{key} is not a setting.{suggestion(str(key), [*known, *OWN_KEYS])}")
        elif problem := misfit(value, known[key].annotation):
            found.append(f"{prefix}{key}={value}: {problem}")
    return found


def misfit(value: Any, annotation: Any) -> str | None:
    if annotation is inspect.Parameter.empty or isinstance(annotation, str):
        return None
    config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
    try:
        TypeAdapter(list[annotation], config=config).validate_python([value], strict=True)
    except ValidationError as error:
        problem = error.errors()[0]["msg"].replace("Input", "it").replace("a valid boolean", "true or false")
        return problem.replace("a valid ", "of type ") + "."
    return None
