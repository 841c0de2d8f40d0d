"""The Pen that a shape is painted with. Pillow and the browser each implement it."""

from collections.abc import Iterable
from typing import Protocol

from ecs_games.scene.colors import Ink, Rgb

Point = tuple[float, float]


class Pen(Protocol):
    """What a shape paints with.

    Its square runs from -0.5 to 0.5, with y downward. An ink replaces what it covers.
    """

    color: Rgb
    """The look's colour."""
    light: Rgb
    """The look's colour made lighter."""
    dark: Rgb
    """The look's colour made darker."""
    gray: Rgb
    """A gray that shows on the board in either theme."""
    on_light_board: bool
    """Whether the player uses the light theme."""

    def faint(self, amount: float) -> Rgb:
        """The look's colour mixed into the board's, by an amount from 0 to 1."""

    def disc(self, x: float, y: float, radius: float, ink: Ink, tall: float = 1.0) -> None:
        """A disc, or an ellipse that is `tall` times as high as it is wide."""

    def box(self, left: float, top: float, right: float, bottom: float, ink: Ink, radius: float = 0.0) -> None:
        """A rectangle, with corners of this radius."""

    def square(self, reach: float, ink: Ink, radius: float = 0.0) -> None:
        """A centred square that reaches this far from the middle."""

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        """A filled polygon."""

    def stroke(self, points: Iterable[Point], width: float, ink: Ink) -> None:
        """A line through the points, with round ends."""

    def pie(self, radius: float, start: float, end: float, ink: Ink) -> None:
        """A slice of a disc about the middle, in degrees clockwise from the right."""

    def blob(self, joins: int, rim: Ink, fill: Ink) -> None:
        """A maze wall that joins the neighbours in `joins`. It lies under whatever else is painted."""
