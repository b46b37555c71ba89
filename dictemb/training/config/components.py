"""Classes and functions that the config names, and checking options against their signatures."""

import inspect
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from dictemb.errors import DictembError
from dictemb.storage.cache import digest, file_digest
from dictemb.training.config.overrides import suggestion

# Keys of a component's config that are not its arguments.
OWN_KEYS = ("_target_", "name", "weight", "enabled")
# Where the targets that come with dictemb live.
OURS = ("dictemb.models.", "dictemb.baselines.")
_given: ContextVar[Mapping[str, Any]] = ContextVar("given")


@contextmanager
def given(classes: Mapping[str, Any]) -> Iterator[None]:
    """Meanwhile these targets are these classes, which may be a notebook's and have no name to import."""
    token = _given.set({**_given.get({}), **classes})
    try:
        yield
    finally:
        _given.reset(token)


def only_given(targets: Iterable[str], classes: Iterable[type]) -> AbstractContextManager[None]:
    """As `given`, for targets that a file names. Each must be ours, or one of `classes` by its name."""
    named = {each.__name__: each for each in classes}
    foreign = {target: re.split("[.:]", target)[-1] for target in targets if not _is_ours(target)}
    if missing := [name for name in foreign.values() if name not in named]:
        raise DictembError(
            f"The checkpoint uses classes that are not dictemb's, and loading never imports code. "
            f"Pass them as components=[{', '.join(missing)}]."
        )
    return given({target: named[name] for target, name in foreign.items()})


def resolve(target: str) -> Callable[..., Any]:
    """`package.module.Name`, or `path/to/file.py:Name`."""
    if target in _given.get({}):
        return _given.get()[target]
    file, _, name = target.rpartition(":")
    try:
        if file.endswith(".py"):
            return getattr(_load(file, file_digest(Path(file))), name)
        package, _, name = target.rpartition(".")
        return getattr(import_module(package), name)
    except (ImportError, AttributeError, ValueError, OSError) as error:
        raise DictembError(
            f"_target_={target} cannot be loaded ({error}). Write package.module.Name or file.py:Name."
        ) from None


def code_digest(target: str) -> str:
    """Of the file that defines it. A notebook's class has none, and is known by its compiled methods."""
    component = resolve(target)
    try:
        return file_digest(Path(inspect.getfile(component)))
    except (OSError, TypeError):
        functions = filter(inspect.isfunction, [component, *vars(component).values()])
        return digest([_instructions(function.__code__) for function in functions])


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


def _is_ours(target: str) -> bool:
    return (
        bool(re.fullmatch(r"[\w.]+", target))
        and target.startswith(OURS)
        and resolve(target).__module__.startswith(OURS)
    )


@cache
def _load(file: str, content: str) -> ModuleType:
    """`content` is a hash, so that a file which was edited between two runs of a notebook is read again."""
    module = ModuleType(f"dictemb_extension_{digest(file)}")
    module.__file__, sys.modules[module.__name__] = file, module
    exec(compile(Path(file).read_bytes(), file, "exec"), vars(module))
    return module


def _instructions(code: CodeType) -> list[Any]:
    constants = [_instructions(each) if isinstance(each, CodeType) else repr(each) for each in code.co_consts]
    return [code.co_code.hex(), code.co_names, constants]
