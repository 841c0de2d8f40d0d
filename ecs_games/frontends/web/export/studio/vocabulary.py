"""The names that the studio completes, with the docstrings that the reference is made from.

They are read here because a page has the engine only as bytecode. `studio/completion.py` uses them.
"""

import inspect
from typing import Any, Literal, get_args, get_origin

from ecs_games import api, effects
from ecs_games.components.declare import key_for
from ecs_games.components.palette import COLORS, SOUNDS
from ecs_games.components.values import DIRECTIONS, Meaning
from ecs_games.core.pack import STANDARD
from ecs_games.core.schedule.system import Phase
from ecs_games.core.world import World
from ecs_games.loading.finding import shipped_games
from ecs_games.loading.language.arguments import usage
from ecs_games.loading.language.assets import Art
from ecs_games.loading.language.describing import about, settings_in
from ecs_games.loading.language.rule_tables import RULE_KEYS
from ecs_games.loading.language.settings import STRUCTURES, Check, Rank, Settings, Shelving
from ecs_games.play.playthrough import Playthrough
from ecs_games.rules.firing import Place
from ecs_games.rules.rulebook import Effect
from ecs_games.scene.shapes.shape import nameable_shapes


def vocabulary() -> dict[str, Any]:
    tables: dict[str, type] = {key_for(cls): cls for cls in (Check, Rank, Art)} | {"shelf": Shelving}
    tables |= STANDARD.components | STANDARD.resources
    fields = {key: settings_in(cls) for key, cls in (tables | {"": Settings}).items()}
    shapes = nameable_shapes(STANDARD).items()
    names = {
        "setting": dict(STRUCTURES) | {each.name: each.about for each in fields[""]},
        "component": {name: about(cls) for name, cls in STANDARD.components.items()},
        "resource": {name: about(cls) for name, cls in STANDARD.resources.items()},
        "rule key": RULE_KEYS,
        "effect": {name: f"`{usage(it)}` {about(it.function)}" for name, it in STANDARD.named(Effect).items()},
        "place": {name: about(each.function) for name, each in STANDARD.named(Place).items()},
        "shape": {name: "It lies under all else." if facts.ground else "" for name, facts in shapes},
        "colour": COLORS,
        "sound": dict.fromkeys(SOUNDS, ""),
        "game": dict.fromkeys(shipped_games(), ""),
        "python": _members(api, api.__all__),
        "effects.": _members(effects, effects.__all__),
        "world.": _members(World, dir(World)),
        "play.": _members(Playthrough, dir(Playthrough)),
        "phase.": dict.fromkeys(Phase.__members__, ""),
    }
    choices = {f"{key}.{it.name}".lstrip("."): _choices(it.hint) for key, each in fields.items() for it in each}
    return {
        "names": names,
        "fields": {key: {it.name: it.about for it in each} for key, each in fields.items()},
        "choices": {field: each for field, each in choices.items() if each},
    }


def _choices(hint: Any) -> list[str]:
    if hint is Meaning.DIRECTION:
        return list(DIRECTIONS)
    if get_origin(hint) is Literal:
        return [each for each in get_args(hint) if isinstance(each, str)]
    return [choice for each in get_args(hint) for choice in _choices(each)]


def _members(owner: object, names: list[str]) -> dict[str, str]:
    found = {}
    for name in (each for each in names if not each.startswith("_")):
        thing = getattr(owner, name)
        if inspect.isfunction(thing):
            parameters = ", ".join(each for each in inspect.signature(thing).parameters if each != "self")
            found[name] = f"`{name}({parameters})` {about(thing)}"
        else:
            found[name] = about(thing) if isinstance(thing, type | property) else ""
    return found
