"""Which overlays can be drawn. Their numbers come from a game's own Python, and may be anything."""

from collections.abc import Iterator
from typing import Any

from ecs_games.scene.scene import Circle, Label, Overlay, Rectangle, Scene, Segment

OVERHANG = 1
"""How many cells beyond the board an overlay still shows."""
_FAR = 1e9


def drawable(scene: Scene) -> Iterator[Overlay]:
    """The overlays that have some size, with every number made finite."""
    for overlay in scene.overlays:
        # Only NaN differs from itself, and math.isnan cannot take the largest integers.
        if all(part == part for part in overlay):
            near = type(overlay)(*map(_finite, overlay))
            if _thickness(near) > 0:
                yield near


def _finite(part: Any) -> Any:
    return part if isinstance(part, str) or -_FAR <= part <= _FAR else _FAR if part > 0 else -_FAR


def _thickness(overlay: Overlay) -> float:
    match overlay:
        case Rectangle(width=width, height=height):
            return min(width, height)
        case Segment(x1, y1, x2, y2, width=width):
            return width if (x1, y1) != (x2, y2) else 0
        case Circle(radius=radius):
            return radius
        case Label(size=size):
            return size
