"""The image operations that Pillow and the browser each provide. Each returns a new picture."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from ecs_games.frontends.shared.theme import Theme
from ecs_games.scene.colors import BLACK, WHITE, Ink, Rgb, checked_rgb, mix
from ecs_games.scene.shapes.pen import Pen

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class Sized(Protocol):
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...


Picture = TypeVar("Picture", bound=Sized)
Finished_co = TypeVar("Finished_co", covariant=True)


class EaselPen(Pen, Protocol[Finished_co]):
    """The part of a Pen that is the same on every easel."""

    board: Rgb

    def dip(self, color: Rgb, theme: Theme) -> None:
        self.color, self.gray, self.board, self.on_light_board = color, theme.dim, theme.board, theme.is_light
        self.light, self.dark = mix(color, WHITE, 0.4), mix(color, BLACK, 0.35)

    def faint(self, amount: float) -> Rgb:
        return mix(self.board, self.color, amount)

    def square(self, reach: float, ink: Ink, radius: float = 0.0) -> None:
        self.box(-reach, -reach, reach, reach, ink, radius)

    def finish(self, degrees: float = 0) -> Finished_co:
        """The picture, turned clockwise."""


class Easel(Protocol[Picture]):
    def pen(self, side: int, color: Rgb, theme: Theme, span: int = 1) -> EaselPen[Picture]:
        """With a `span` of 3, its square reaches from -1.5 to 1.5."""

    def from_pixels(self, width: int, height: int, rgba: bytes) -> Picture: ...

    def from_png(self, png: bytes) -> Picture: ...

    def glyph(self, char: str, width: int, height: int) -> Picture | None:
        """In a font of the system's, if any has it: white on clear, and made narrower if it must be.

        The picture is 1.3 em high, with the baseline 1 em down.
        """

    def cropped(self, picture: Picture, box: Box) -> Picture:
        """Whatever of the box lies outside the picture is clear."""

    def collage(self, width: int, height: int, parts: Iterable[tuple[Picture, int, int]]) -> Picture:
        """Each part is laid over those before it, with its corner at that pixel."""

    def resized(self, picture: Picture, width: int, height: int, smooth: bool) -> Picture: ...

    def turned(self, picture: Picture, quarters: int, mirrored: bool = False) -> Picture:
        """Mirrored left to right, and then turned clockwise."""

    def tinted(self, picture: Picture, color: Rgb) -> Picture:
        """Multiplied by the colour."""

    def faded(self, picture: Picture, color: Rgb, amount: float) -> Picture:
        """Mixed with the colour, and as clear as it was."""

    def painted_box(self, picture: Picture) -> Box | None:
        """The least box around all that is not clear."""

    def mean(self, picture: Picture, behind: Rgb) -> Rgb:
        """Its average colour, when it is laid over this one."""


def numbers(ink: Ink) -> tuple[int, ...]:
    return checked_rgb(ink) if isinstance(ink, str) else ink
