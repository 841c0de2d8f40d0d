"""Which kinds a tile or an object is, and which of their fields its properties set."""

from collections.abc import Mapping
from typing import Any

from ecs_games.core.errors import closest, quoted
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.tiled.documents import Document
from ecs_games.loading.problems import LoadError, Spot
from ecs_games.loading.toml.nodes import from_python
from ecs_games.rules.language.fields import field_named

_MOST_WARNINGS = 100


def kinds_of(file: LevelFile, gid: int | None, layer: str, *names: str | None) -> tuple[str, ...] | None:
    """By its global id, or else its layer, or else its class or name. None is scenery."""
    wanted = file.blueprint.settings.tiled
    if gid in wanted.tiles:
        return wanted.tiles[gid]
    if layer in wanted.layers:
        return wanted.layers[layer]
    # Classes are usually written as "Power Pellet", and kinds as power_pellet.
    spellings = (each for name in names if name for each in (name, "_".join(str(name).lower().split())))
    return next(((each,) for each in spellings if each in file.kinds), None)


def doubt(file: LevelFile, document: Document, name: str, is_left_out: bool) -> None:
    """Warn of a class or name that is no kind, if it is nearly one or if nothing will show for it."""
    if len(file.warnings) > _MOST_WARNINGS:
        return
    near = closest(name, file.kinds, cutoff=0.75)
    if near or is_left_out:
        remedy = f"did you mean {quoted(near)}?" if near else "add the kind, or name its layer in tiled.layers"
        result = "left out" if is_left_out else "scenery"
        message = f"{quoted(name)} is not a kind of this game, so it is {result}; {remedy}"
        file.warn(message, document.spot("(?:class|type|name)", name), "misspelt" if near else "left-out")


def components_set_by(
    file: LevelFile, kind: str, properties: Mapping[str, Any], document: Document
) -> list[object]:
    """A property is named as in a kind, such as `health.hp`, or by a field alone. Any other is passed over."""
    types, usual = file.blueprint.component_types, file.kinds[kind]
    own = {name: cls for name, cls in types.items() if usual.find(cls)}
    changes: dict[str, Any] = {}
    for name, value in properties.items():
        component, _, field = str(name).partition(".")
        if component not in own and not field and (found := field_named(component, own)) and found.is_own:
            component, field = (
                next(key for key, cls in own.items() if cls is found.homes[0].component),
                component,
            )
        if component in types and field:
            before = changes.get(component)
            changes[component] = (before if isinstance(before, dict) else {}) | {field: value}
        elif component in types and value is not False:
            changes[component] = value
    if not changes:
        return []
    try:
        made = file.blueprint.maker.make(kind, from_python(changes, Spot(file.name)).value)
    except LoadError as error:
        # One that was meant for another program may happen to have a component's name.
        if len(file.warnings) < _MOST_WARNINGS:
            message = f"the properties of a {kind} are not used: {error.problems[0].message}"
            file.warn(message, document.spot("name", next(iter(properties))), error.problems[0].code)
        return []
    return [each for each in made.components if each != usual.find(type(each))]
