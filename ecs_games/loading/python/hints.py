"""Remedies for the errors that Python raises when a class, a component and an entity are mixed up."""

import re
import traceback

from ecs_games.components import Position
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import describe, is_built_in
from ecs_games.core.errors import closest, unknown
from ecs_games.loading.python.validation import annotated, unannotated

# The message is read because `name` and `obj` are not set on an error that comes from an assignment.
_BAD_ATTRIBUTE = re.compile(r"'(\w+)' object (?:has no )?attribute '(\w+)'")
_BAD_ARGUMENTS = re.compile(r"(\w+)\.__init__\(\) ")


def hint_for(error: BaseException) -> str | None:
    if not isinstance(error, AttributeError | TypeError):
        return None
    message, classes = str(error), _classes_in_scope(error)
    if "member_descriptor" in message:
        return "a class holds no values; write world.get(entity, Class).field or world.resource(Class).field"
    if found := _BAD_ATTRIBUTE.match(message):
        owner, name = found.groups()
        return (
            _not_a_field(classes[owner], name) if owner in classes else _not_a_component(owner, name, classes)
        )
    if (found := _BAD_ARGUMENTS.match(message)) and (cls := classes.get(found[1])):
        return next((_not_a_field(cls, name) for name in unannotated(cls)), None)
    return None


def _classes_in_scope(error: BaseException) -> dict[str, type]:
    """Position, and the components and resources that the failing line can see, by name."""
    things: list[object] = []
    for frame, _ in list(traceback.walk_tb(error.__traceback__))[-1:]:
        things += [*frame.f_globals.values(), *map(type, frame.f_locals.values())]
    declared = (each for each in things if isinstance(each, type) and declaration_of(each))
    return {cls.__name__: cls for cls in (Position, *declared)}


def _not_a_field(cls: type, name: str) -> str:
    fields = describe(cls).names
    if name in unannotated(cls):
        return f"{name} has no annotation, so it is not a field; write {annotated(cls, name)}"
    if is_built_in(cls) or closest(name, fields):
        return unknown("field", name, fields) if fields else "it has no fields"
    return f"declare each field in the class, as in {name}: int = 1, and write no __init__"


def _not_a_component(owner: str, name: str, classes: dict[str, type]) -> str | None:
    """For a field that is looked for on an entity, or on a row of a query."""
    holders = [cls for cls in classes.values() if hasattr(cls, name) and not _is_resource(cls)]
    if not holders:
        return None
    holder = min(holders, key=is_built_in).__name__
    if owner == "int":
        return f"an entity is only a number, so write world.get(entity, {holder}).{name}"
    if owner == "tuple":
        return f"take each row of a query apart, as in: for entity, component in world.query({holder})"
    return None


def _is_resource(cls: type) -> bool:
    declaration = declaration_of(cls)
    return bool(declaration and declaration.is_resource)
