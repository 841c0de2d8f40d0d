"""Which kinds a tile or an object is, and which of their fields its properties set."""

from collections.abc import Mapping
from typing import Any

from ecs_games.components.description import is_built_in, settings_of
from ecs_games.core.errors import closest, quoted
from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.tiled.documents import Document
from ecs_games.loading.formats.tiled.unsupported import has_enough_warnings, warn
from ecs_games.loading.problems import LoadError, Spot
from ecs_games.loading.toml.nodes import from_python
from ecs_games.rules.language.fields import field_named


def kinds_of(file: LevelFile, gid: int | None, layer: str, *names: str | None) -> tuple[str, ...] | None:
    """The kinds for a tile's global id, or else its layer, or else the first name that fits. None: scenery."""
    wanted = file.blueprint.settings.tiled
    if gid in wanted.tiles:
        return wanted.tiles[gid]
    if layer in wanted.layers:
        return wanted.layers[layer]
    # Classes are usually written as "Power Pellet", and kinds as power_pellet.
    spellings = (each for name in names if name for each in (name, "_".join(str(name).lower().split())))
    return next(((each,) for each in spellings if each in file.kinds), None)


def warn_of_unknown_class(file: LevelFile, document: Document, name: str, is_left_out: bool) -> None:
    """Warn of a class or name that is no kind, if it is nearly one or if nothing will show for it."""
    if has_enough_warnings(file):
        return
    near = closest(name, file.kinds, cutoff=0.75)
    if near or is_left_out:
        remedy = f"did you mean {quoted(near)}?" if near else "add the kind, or name its layer in tiled.layers"
        result = "left out" if is_left_out else "scenery"
        message = f"{quoted(name)} is not a kind of this game, so it is {result}; {remedy}"
        file.warn(message, document.spot("(?:class|type|name)", name), "misspelt" if near else "left-out")


def _as_setting(file: LevelFile, kind: str, name: str) -> tuple[str, str] | None:
    """A property is named as in a kind, such as `health.hp`, or by a field of the game's own alone."""
    types, (component, _, field) = file.blueprint.component_types, name.partition(".")
    own = {key: cls for key, cls in types.items() if file.kinds[kind].find(cls)}
    if component not in own and not field and (found := field_named(component, own)) and found.is_own:
        return next(key for key, cls in own.items() if cls is found.owners[0].component), component
    return (component, field) if component in types else None


def warn_of_unknown_properties(
    file: LevelFile, kinds: tuple[str, ...], sources: Mapping[str, Document]
) -> None:
    """Warn of each property that means nothing to any of the kinds. `sources` says where each is written."""
    types = file.blueprint.component_types
    for name, document in sources.items() if kinds else ():
        if has_enough_warnings(file) or any(_as_setting(file, kind, name) for kind in kinds):
            continue
        own = {key: cls for key, cls in types.items() if any(file.kinds[kind].find(cls) for kind in kinds)}
        meanings = {key: key for key in types}
        # A bare name is likelier to be a field of this kind than of any other.
        for key, cls in (*types.items(), *own.items()):
            for field in settings_of(cls):
                meanings[f"{key}.{field}"] = f"{key}.{field}"
                if key in own or not is_built_in(cls):
                    meanings[field] = field if key in own and not is_built_in(cls) else f"{key}.{field}"
        near = closest(name.lower(), meanings, cutoff=0.75)
        remedy = f"did you mean {quoted(meanings[near])}?" if near else "name it as in a kind, or remove it"
        message = f"the property {quoted(name)} sets nothing in a {kinds[-1]}, and is passed over; {remedy}"
        warn(file, message, document.spot("name", name), "misspelt" if near else "left-out")


def components_set_by(
    file: LevelFile, kind: str, properties: Mapping[str, Any], sources: Mapping[str, Document]
) -> list[object]:
    usual, changes = file.kinds[kind], dict[str, Any]()
    used = [(name, setting) for name in properties if (setting := _as_setting(file, kind, name))]
    for name, (component, field) in used:
        if field:
            before = changes.get(component)
            changes[component] = (before if isinstance(before, dict) else {}) | {field: properties[name]}
        elif properties[name] is not False:
            changes[component] = properties[name]
        elif usual.find(file.blueprint.component_types[component]):
            message = f"the property {quoted(name)} cannot take that from a {kind}; use a kind that has none"
            warn(file, message, sources[name].spot("name", name))
    if not changes:
        return []
    try:
        made = file.blueprint.maker.make(kind, from_python(changes, Spot(file.name)).value)
    except LoadError as error:
        # One that was meant for another program may happen to have a component's name.
        message, first = f"the properties of a {kind} are not used: {error.problems[0].message}", used[0][0]
        warn(file, message, sources[first].spot("name", first), error.problems[0].code)
        return []
    return [each for each in made.components if each != usual.find(type(each))]
