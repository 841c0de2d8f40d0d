"""The Pen that a shape is painted with. Each way of making pixels has one of its own."""

from collections.abc import Iterable
from typing import Protocol

from ecs_games.scene.colors import Ink, Rgb

Point = tuple[float, float]


class Pen(Protocol):
    """It paints on a square that runs from -0.5 to 0.5, with y downward. An ink replaces what it covers."""

    color: Rgb
    """The look's colour."""
    light: Rgb
    dark: Rgb
    gray: Rgb
    """A gray that shows on the board in either theme."""
    on_light_board: bool

    def faint(self, amount: float) -> Rgb:
        """This much of the look's colour, and the rest the board's."""

    def disc(self, x: float, y: float, radius: float, ink: Ink, tall: float = 1.0) -> None:
        """A disc, or an ellipse that is `tall` times as high as it is wide."""

    def box(self, left: float, top: float, right: float, bottom: float, ink: Ink, radius: float = 0.0) -> None:
        """A rectangle, with corners of this radius."""

    def square(self, reach: float, ink: Ink, radius: float = 0.0) -> None:
        """A box about the middle."""

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        """A filled polygon."""

    def stroke(self, points: Iterable[Point], width: float, ink: Ink) -> None:
        """A line through the points, with round ends."""

    def pie(self, radius: float, start: float, end: float, ink: Ink) -> None:
        """A slice of a disc about the middle, in degrees clockwise from the right."""

    def blob(self, joins: int, rim: Ink, fill: Ink) -> None:
        """A rounded patch that runs into the neighbours in `joins`. It lies under whatever else is painted."""
