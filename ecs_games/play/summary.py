"""The state of a game as plain data, for `--json`."""

from collections import Counter
from typing import Any

from ecs_games.components import Kind, Player, Position, Velocity
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.loading.world_as_text import draw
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
            {"kind": kind.name, "x": position.x, "y": position.y}
            for entity, kind, position in world.query(Kind, Position)
            if world.has(entity, Velocity) or world.has(entity, Player)
        ],
        "board": draw(world),
        "digest": world.digest(),
    }
