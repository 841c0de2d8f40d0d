"""Bars, in the HUD and over entities."""

from ecs_games.components import Bar
from ecs_games.core.world import World
from ecs_games.rules.language.templates import evaluate_text
from ecs_games.scene.scene import Gauge, Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape

NOTCHES = 16


@shape(frames=NOTCHES + 1, nameable=False, glyph="", keeps_color=True, span=2)
def overhead_bar(pen: Pen, pose: Pose) -> None:
    """Its frame is how many notches are filled."""
    pen.box(-0.48, -0.7, 0.48, -0.48, "black")
    pen.box(-0.44, -0.66, 0.44, -0.52, "slate")
    if pose.frame:
        pen.box(-0.44, -0.66, -0.44 + 0.88 * pose.frame / NOTCHES, -0.52, pen.color)


def measure(world: World, bar: Bar, entity: int | None = None) -> tuple[int, int]:
    """Its value, and the value at which it is full."""
    value, full = (
        each if isinstance(each, int) else evaluate_text(world, each, entity, as_words=False)
        for each in (bar.value, bar.of)
    )
    return round(value), round(full)  # type: ignore[call-overload]


def filled(value: int, full: int, notches: int) -> int:
    """A bar looks empty or full only when it is."""
    if value <= 0 or value >= full:
        return notches * (value > 0)
    return min(max(value * notches // full, 1), notches - 1)


def gauge_of(world: World, heading: str, bar: Bar) -> Gauge:
    value, full = measure(world, bar)
    return Gauge(heading.upper(), f"{max(value, 0)}/{full}", bar=(value, full, bar.color))
