"""The HUD's gauges."""

from ecs_games.components import LEFT, Dealer, Hud, Look, Player
from ecs_games.components.blocks import Dealt
from ecs_games.core.world import World
from ecs_games.rules.conditions import amount
from ecs_games.rules.rulebook import RuleMemory
from ecs_games.scene.appearance import block_arts, pose_of
from ecs_games.scene.scene import Gauge, Sprite
from ecs_games.systems.blocks.dealing import footprint
from ecs_games.systems.life.automata import dense_counts

SPECIAL_GAUGES = ("high_score", "time", "next", "hold")
_MOST_ICONS = 5


def gauges(world: World, high_score: int) -> tuple[Gauge, ...]:
    return tuple(_gauge(world, name, high_score) for name in (world.find_resource(Hud) or Hud()).show)


def _gauge(world: World, name: str, high_score: int) -> Gauge:
    label = name.replace("_", " ").upper()
    if name == "lives" and 0 < world.variables[name] <= _MOST_ICONS:
        icon = pose_of(world, _player_look(world), LEFT, seconds=0.05)._replace(size=1.0)
        return Gauge(label, str(world.variables[name]), (icon,) * world.variables[name])
    if name in dense_counts(world):
        return Gauge("POPULATION", str(amount(world, name)))
    if name in world.variables or name in world.kinds or name not in SPECIAL_GAUGES:
        return Gauge(label, str(amount(world, name)))
    if name in ("next", "hold"):
        dealer = world.find_resource(Dealer) or Dealer()
        slots, pieces = (dealer.preview, dealer.queue) if name == "next" else (1, (dealer.held,))
        figures = tuple(_figure(world, each) for each in pieces[:slots] if each)
        return Gauge(label, figures=figures, slots=slots)
    if name == "high_score":
        return Gauge("BEST", str(max(high_score, world.variables["score"])))
    seconds = (world.find_resource(RuleMemory) or RuleMemory()).clock // world.rate
    return Gauge(label, clock_face(seconds))


def _figure(world: World, dealt: Dealt) -> tuple[Sprite, ...]:
    cells, plain = footprint(world, dealt.kind), pose_of(world, world.kinds[dealt.kind].find(Look) or Look())
    arts = block_arts(world, dealt.blocks, plain) or [plain] * len(cells)
    return tuple(Sprite(x, y, 0, art) for (x, y), art in zip(cells, arts, strict=True))


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _player_look(world: World) -> Look:
    looks = (kind.find(Look) for kind in world.kinds.values() if kind.find(Player))
    return next(filter(None, looks), Look("heart", "red"))
