"""The HUD's gauges."""

from ecs_games.components import LEFT, Hud, Look, Player
from ecs_games.core.world import World
from ecs_games.systems.appearance import art_of
from ecs_games.systems.conditions import amount
from ecs_games.systems.rulebook import RuleMemory
from ecs_games.systems.scene import Gauge

SPECIAL_GAUGES = ("high_score", "time")
_MOST_ICONS = 5


def gauges(world: World, high_score: int) -> tuple[Gauge, ...]:
    return tuple(_gauge(world, name, high_score) for name in (world.find_resource(Hud) or Hud()).show)


def _gauge(world: World, name: str, high_score: int) -> Gauge:
    label = name.replace("_", " ").upper()
    if name == "lives" and 0 < world.variables[name] <= _MOST_ICONS:
        icon = art_of(world, _player_look(world), LEFT, seconds=0.05)._replace(size=1.0)
        return Gauge(label, str(world.variables[name]), (icon,) * world.variables[name])
    if name in world.variables or name not in SPECIAL_GAUGES:
        return Gauge(label, str(amount(world, name)))
    if name == "high_score":
        return Gauge("BEST", str(max(high_score, world.variables["score"])))
    seconds = (world.find_resource(RuleMemory) or RuleMemory()).clock // world.rate
    return Gauge(label, clock_face(seconds))


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _player_look(world: World) -> Look:
    for kind in world.kinds.values():
        parts = {type(each): each for each in kind.components}
        if Player in parts and isinstance(look := parts.get(Look), Look):
            return look
    return Look("heart", "red")
