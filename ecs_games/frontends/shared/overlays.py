"""Which of a scene's overlays can be drawn. Their numbers come from a game's own Python, and may be anything."""

from collections.abc import Iterator

from ecs_games.scene.scene import Circle, Label, Overlay, Rectangle, Scene, Segment

OVERHANG = 1
"""How many cells beyond the board an overlay still shows."""
_FAR = 1e9


def drawable(scene: Scene) -> Iterator[Overlay]:
    """Those that have some size, with every number finite."""
    for overlay in scene.overlays:
        if all(isinstance(part, str) or -_FAR <= part <= _FAR for part in overlay):
            tamed: Overlay | None = overlay
        else:
            tamed = _brought_near(overlay)
        if tamed is not None and _thickness(tamed) > 0:
            yield tamed


def _brought_near(overlay: Overlay) -> Overlay | None:
    # Only NaN differs from itself, and math.isnan cannot take the largest integers.
    if any(part != part for part in overlay):
        return None
    return overlay._make(part if isinstance(part, str) else min(max(part, -_FAR), _FAR) for part in overlay)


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
