"""Mistakes in a game's Python that Python itself accepts. Each is shown at its line, with a remedy."""

import ast
import inspect
import linecache
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import PurePath
from typing import Any, NamedTuple, get_args, get_origin

from ecs_games.components.declare import declaration_of
from ecs_games.components.description import describe, is_built_in
from ecs_games.core.pack import Part
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, warning

_COPY = re.compile(r" copy\b| \(\d+\)", re.IGNORECASE)


class Definition(NamedTuple):
    """Where a class or a function is written, and its statements."""

    spot: Spot
    body: list[ast.stmt]

    def line_of(self, name: str) -> Spot:
        for statement in self.body:
            targets = getattr(statement, "targets", [getattr(statement, "target", None)])
            for node in (node for target in filter(None, targets) for node in ast.walk(target)):
                if isinstance(node, ast.Name) and node.id == name:
                    return self.spot._replace(line=node.lineno)
        return self.spot


def definition_of(thing: Any) -> Definition:
    thing = inspect.unwrap(thing.function) if isinstance(thing, Part) else thing
    file = getattr(sys.modules.get(thing.__module__), "__file__", None) or thing.__module__
    try:
        lines, first = inspect.getsourcelines(thing)
        tree = ast.increment_lineno(ast.parse(textwrap.dedent("".join(lines))), first - 1).body[0]
    except (OSError, TypeError, SyntaxError):
        return Definition(Spot(file), [])
    return Definition(Spot(file, tree.lineno), getattr(tree, "body", []))


def unannotated(cls: type) -> dict[str, type]:
    """The attributes that look meant as fields and are not, each with the class that has it."""
    fields = {name for base in cls.__mro__ for name in inspect.get_annotations(base)}
    return {
        name: base
        for base in reversed(cls.__mro__)
        for name, value in vars(base).items()
        if not (name in fields or name.isupper() or name.startswith("_"))
        and not (callable(value) or hasattr(value, "__get__"))
    }


def annotated(cls: type, name: str) -> str:
    """The line that would make a field of this attribute."""
    value = getattr(cls, name)
    return f"{name}: {type(value).__name__} = {repr(value) if len(repr(value)) < 30 else '...'}"


def not_a_field(cls: type, name: str, set_at: Spot | None = None) -> Problem:
    """A warning, or an error if a game file tries to set it."""
    spot = definition_of(unannotated(cls)[name]).line_of(name)
    message = f"{name} has no annotation, so it is not a field of {cls.__name__}"
    remedy = f"write {annotated(cls, name)}"
    if set_at is None:
        return warning(spot, f"{message}; {remedy}, or name a constant {name.upper()}", "no-annotation")
    return Problem(spot, f"{message}, and {set_at} cannot set it; {remedy}", code="no-annotation")


def not_declared(cls: type, decorator: str, used_at: Spot) -> LoadError:
    where = "in place of @dataclass" if "__dataclass_fields__" in vars(cls) else "above it"
    message = f"{cls.__name__} is not a {decorator}, so {used_at} cannot name it; write @{decorator} {where}"
    return fault(definition_of(cls).spot, message, "not-declared")


def made_too_early(cls: type) -> Problem:
    message = f"entities with a {cls.__name__} are made as this file is imported, so they are in no level"
    return warning(definition_of(cls).spot, f"{message}; make them in a @system(Phase.START)", "not-in-game")


def never_added(processor_class: type) -> Problem:
    name = processor_class.__name__
    remedy = f"call esper.add_processor({name}(...)) in a @system(Phase.START)"
    message = f"the processor {name} needs arguments, and none is running as the level begins; {remedy}"
    return warning(definition_of(processor_class).spot, message, "not-in-game")


def left_out(thing: Any) -> Problem:
    sort, name = _sort_and_name(thing)
    remedy = "put it above a Game that is made at the top level of the file, or list it in parts=[...]"
    return warning(definition_of(thing).spot, f"the {sort} {name} is not in the game; {remedy}", "not-in-game")


def problems_in_class(cls: type) -> Iterator[Problem]:
    yield from (not_a_field(cls, name) for name in unannotated(cls))
    for name in (name for name, hint in describe(cls).known_hints.items() if _holds_a_set(hint)):
        remedy = f"loop over sorted(...) of {name}, or replays may differ"
        message = f"the order of a set is not repeatable; {remedy}"
        yield warning(definition_of(cls).line_of(name), message, "set-order")


def _holds_a_set(hint: Any) -> bool:
    return (get_origin(hint) or hint) in (set, frozenset) or any(map(_holds_a_set, get_args(hint)))


def defined_twice(things: Iterable[Any]) -> Iterator[Problem]:
    """Parts, declared classes and processor classes that have one name in two files."""
    first_of: dict[tuple[str, str], Any] = {}
    for thing in things:
        sort, name = _sort_and_name(thing)
        first = first_of.setdefault((sort, name), thing)
        if first is thing:
            continue
        original, twin = sorted(map(definition_of, (first, thing)), key=_looks_copied)
        if original.spot.file == twin.spot.file:
            continue
        message = f"the {sort} {name} is defined both here and at {original.spot}"
        if _looks_copied(twin) or (twin.body and _spelled(twin) == _spelled(original)):
            remedy = "every .py file in the folder runs, so delete the copy or move it out"
            yield Problem(twin.spot, f"{message}; {remedy}", code="defined-twice")
        else:
            outcome = "both run" if sort == "system" else "only one is used"
            yield warning(twin.spot, f"{message}, and {outcome}; rename one", "defined-twice")


def redefined(things: Iterable[Any]) -> Iterator[Problem]:
    """Parts and classes that have the name of an earlier one in their file. Python keeps only the last."""
    sorts_by_file: dict[str, dict[str, str]] = {}
    for thing in things:
        defined = inspect.unwrap(thing.function) if isinstance(thing, Part) else thing
        file = getattr(sys.modules.get(getattr(defined, "__module__", "")), "__file__", None)
        if file and hasattr(defined, "__qualname__") and not is_built_in(defined):
            sorts_by_file.setdefault(file, {})[defined.__qualname__] = _sort_and_name(thing)[0]
    for file, sorts in sorts_by_file.items():
        definitions = _top_level_definitions(file)
        for name, sort in sorts.items():
            for earlier, later in pairwise(
                Spot(file, each.lineno) for each in definitions if each.name == name
            ):
                message = f"the {sort} {name} is defined both here and at {earlier}, and this replaces that"
                yield warning(later, f"{message}; rename one", "defined-twice")


def _top_level_definitions(file: str) -> list[ast.FunctionDef | ast.ClassDef]:
    linecache.checkcache(file)
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:  # The file has changed since it ran.
        return []
    return [each for each in tree.body if isinstance(each, ast.FunctionDef | ast.ClassDef)]


def _sort_and_name(thing: Any) -> tuple[str, str]:
    if isinstance(thing, Part):
        return thing.sort, thing.name
    if declaration := declaration_of(thing):
        return "resource" if declaration.is_resource else "component", declaration.name
    return "system", thing.__name__


def _looks_copied(definition: Definition) -> bool:
    return bool(_COPY.search(PurePath(definition.spot.file).stem))


def _spelled(definition: Definition) -> list[str]:
    return [ast.dump(statement) for statement in definition.body]
