"""The HUD's gauges."""

from collections.abc import Callable

from ecs_games.board.hitboxes import box_of_kind
from ecs_games.components import LEFT, STILL, Drawing, Hud, Look, Player
from ecs_games.core.checks.read_only import read_only
from ecs_games.core.hooks import crowds
from ecs_games.core.pack import Part
from ecs_games.core.world import World
from ecs_games.rules.language.conditions import amount
from ecs_games.rules.language.templates import evaluate_text
from ecs_games.scene.hud.bars import gauge_of
from ecs_games.scene.hud.stopwatch import seconds_played
from ecs_games.scene.poses import pose_of
from ecs_games.scene.scene import Gauge, Pose

HIGH_SCORE = "high_score"
_MOST_ICONS, _FLATTEST_ICON = 5, 0.4


class GaugeReader(Part):
    """What `@gauge` makes of a function."""

    sort = "gauge"


def gauge(function: Callable[[World], object], /) -> GaugeReader:
    """Declare an item for `hud`: a function that takes the world.

    It returns the number or text to show, or a whole Gauge.
    """
    made = GaugeReader(function.__name__, function)
    made.check_call("world")
    return made


@gauge
def time(world: World) -> str:
    """How long this level has been played."""
    return clock_face(int(seconds_played(world)))


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def read_gauges(world: World, high_score: int) -> tuple[Gauge, ...]:
    hud = world.resources.find(Hud) or Hud()
    bars = (gauge_of(world, heading, bar) for heading, bar in hud.bars.items())
    return (*bars, *(read_gauge(world, name, high_score) for name in hud.show))


def read_gauge(world: World, name: str, high_score: int) -> Gauge:
    if "{" in name:
        heading, colon, rest = name.partition(":")
        has_heading = colon and "{" not in heading
        return Gauge(
            heading.upper() if has_heading else "",
            str(evaluate_text(world, rest.strip() if has_heading else name)),
        )
    label = name.replace("_", " ").upper()
    if name == "lives" and 0 < world.variables[name] <= _MOST_ICONS:
        return Gauge(label, str(world.variables[name]), (_life(world),) * world.variables[name])
    if name in world.kinds and any(crowd.kind == name for crowd in crowds(world).values()):
        label = "POPULATION"
    if name not in world.variables and name not in world.kinds:
        if meter := world.pack.named(GaugeReader).get(name):
            with read_only(world, meter):
                reading = meter.inside(world, world)
            if reading is None:
                raise meter.wrong_result(reading, 'the number or words to show, or "" for none')
            return reading if isinstance(reading, Gauge) else Gauge(label, str(reading))
        if name == HIGH_SCORE:
            return Gauge("BEST", str(max(high_score, world.variables["score"])))
    return Gauge(label, str(amount(world, name)))


def _life(world: World) -> Pose:
    """The icon for a life: a small picture of the player. A wide one, such as a paddle, stays wide."""
    kind = next((kind for kind in world.kinds.values() if kind.find(Player) and kind.find(Look)), None)
    look, box = (kind.find(Look), box_of_kind(world, kind)) if kind else (None, None)
    icon = pose_of(world, look or Look("heart", "red"), LEFT, seconds=0.05)._replace(size=1.0)
    if isinstance(icon.drawing, Drawing):
        return icon._replace(facing=STILL)
    wide, tall = (box.width, box.height) if box else (1, 1)
    return icon._replace(height=max(tall / wide, _FLATTEST_ICON)) if tall < wide else icon
