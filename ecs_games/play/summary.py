"""The state of a game as plain data, for `--json`."""

import json
from collections import Counter
from dataclasses import is_dataclass
from typing import Any

from ecs_games.board.hitboxes import Box, box_of
from ecs_games.components import Banner, Kind, Player, Position, Velocity
from ecs_games.components.declare import key_for
from ecs_games.components.description import fields_of, is_built_in
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.loading.levels.world_as_text import draw
from ecs_games.play.playthrough import Playthrough


def counts(world: World) -> dict[str, int]:
    return dict(Counter(kind.name for _, kind in world.query(Kind))) | {
        crowd.kind: world.count(crowd.kind) for crowd in crowds(world).values()
    }


def summary(play: Playthrough) -> dict[str, Any]:
    world = play.world
    return {
        "game": play.game.name,
        "tick": world.tick,
        "status": play.status,
        "score": play.score,
        "lives": world.variables["lives"],
        "level": world.variables["level"],
        "variables": world.variables,
        "counts": counts(world),
        "actors": [
            {"kind": kind.name, "x": position.x, "y": position.y} | _motion(box_of(world, entity))
            for entity, kind, position in world.query(Kind, Position)
            if world.has(entity, Velocity) or world.has(entity, Player)
        ],
        "words": (world.resources.find(Banner) or Banner()).verdict,
        "entities": _entities_with_fields(world),
        "board": draw(world),
        "digest": world.digest(),
    }


def _motion(box: Box | None) -> dict[str, Any]:
    return {"body": {name: getattr(box, name) for name in ("x", "y", "vx", "vy", "angle")}} if box else {}


def _entities_with_fields(world: World) -> list[dict[str, Any]]:
    """The entities with fields of the game's own components. A field name in two is given as `owner.name`."""
    rows = []
    for entity in world.entities():
        own = [
            each
            for each in world.entities.components(entity).values()
            if is_dataclass(each) and not is_built_in(type(each))
        ]
        found = [
            (key_for(type(each)), field.name, getattr(each, field.name))
            for each in own
            for field in fields_of(type(each))
        ]
        uses = Counter(name for _, name, _ in found)
        kind, position = world.find(entity, Kind), world.find(entity, Position)
        if found:
            values = {
                name if uses[name] == 1 else f"{owner}.{name}": _as_json(value) for owner, name, value in found
            }
            rows.append(
                {
                    "kind": kind and kind.name,
                    "x": position and position.x,
                    "y": position and position.y,
                    "fields": values,
                }
            )
    return rows


def _as_json(value: object) -> Any:
    try:
        return json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError, RecursionError):
        return f"<{type(value).__name__}>"
