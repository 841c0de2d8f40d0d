"""The `parts` of a Game. Each is used or refused."""

from collections.abc import Iterable
from dataclasses import is_dataclass
from types import ModuleType

from ecs_games.components.declare import declaration_of
from ecs_games.components.description import is_built_in
from ecs_games.core.esper_context import Processor
from ecs_games.core.pack import Pack, Part
from ecs_games.core.schedule.system import as_system
from ecs_games.loading.problems import Spot, fault
from ecs_games.loading.python.call_site import Site
from ecs_games.loading.python.discovery import declared_in, is_processor_class
from ecs_games.loading.python.translator import Translator
from ecs_games.loading.python.validation import not_declared
from ecs_games.loading.toml.nodes import Node


def read_parts(parts: object, site: Site, table: dict[str, Node], translator: Translator) -> list[object]:
    """The things for the game's pack. A resource's instance is a setting, so it goes into the `table`."""
    if isinstance(parts, str) or not isinstance(parts, Iterable):
        raise fault(site.spot, "parts is a list, as in parts=[collect]", "wrong-type")
    listed, things = list(parts), list[object]()
    for at, part in enumerate(listed):
        where, declaration = site.item(at, len(listed)), declaration_of(type(part))
        if declaration is None or not declaration.is_resource:
            things += _things_in(part, where.spot)
        elif declaration.name in table:
            raise fault(where.spot, f"{declaration.name} is set twice; keep one")
        else:
            table[declaration.name] = translator.value(part, where, declaration.name)
    return things


def _things_in(part: object, spot: Spot) -> list[object]:
    if isinstance(part, ModuleType):
        return list(declared_in(vars(part)))
    if isinstance(part, Part | Pack | Processor) or declaration_of(part) or is_processor_class(part):
        return [part]
    if declaration_of(type(part)):
        raise fault(spot, f"{type(part).__name__} is a component; put it in a kind or in the legend")
    if isinstance(part, type) and not is_built_in(part):
        raise not_declared(part, "component", spot)
    if is_dataclass(type(part)) and not is_built_in(type(part)):
        raise not_declared(type(part), "resource", spot)
    if isinstance(part, type) or not callable(part):
        remedy = "list systems, resources, packs and the like"
        raise fault(spot, f"{part!r:.40} cannot be part of a game; {remedy}", "wrong-type")
    try:
        return [as_system(part).check()]
    except TypeError as error:
        raise fault(spot, str(error), "wrong-type") from None
