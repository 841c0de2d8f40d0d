"""The dark and light themes."""

from dataclasses import dataclass

from ecs_games.scene.colors import BLACK, Rgb, brightness, mix, rgb

_BRIGHTEST_ON_LIGHT = 0.66


@dataclass(frozen=True, slots=True, eq=False)
class Theme:
    page: Rgb
    board: Rgb
    panel: Rgb
    button: Rgb
    edge: Rgb
    plain: Rgb
    dim: Rgb
    accent: Rgb
    bad: Rgb
    warn: Rgb
    is_light: bool = False

    def tone(self, name: str) -> Rgb:
        color: Rgb = getattr(self, name)
        return color

    def for_board(self, dark: bool) -> "Theme":
        """The theme in which a board is drawn. Darkness is dark, however light the page around it is."""
        return THEMES["dark"] if dark else self

    def color(self, name: str) -> Rgb:
        """A game's colour. On a light board the palest are darkened, or they would vanish."""
        color = rgb(name)
        if not self.is_light or (excess := brightness(color) / 255 - _BRIGHTEST_ON_LIGHT) < 0:
            return color
        palest = min(color)
        deepened = mix(color, (color[0] - palest, color[1] - palest, color[2] - palest), 0.45)
        darkened = mix(deepened, BLACK, excess * 0.75)
        # A warm colour keeps most of its red, or yellow would turn olive.
        warmth = min((color[0] - palest) / 80, 1) if color[0] == max(color) else 0
        return mix(darkened, (color[0], darkened[1], darkened[2]), 0.7 * warmth)


THEMES = {
    "dark": Theme(
        page=(19, 21, 33),
        board=(8, 9, 16),
        panel=(29, 32, 50),
        button=(40, 44, 68),
        edge=(58, 64, 96),
        plain=(238, 240, 248),
        dim=(141, 149, 180),
        accent=(255, 216, 64),
        bad=(255, 104, 98),
        warn=(255, 180, 84),
    ),
    "light": Theme(
        page=(229, 225, 214),
        board=(251, 249, 242),
        panel=(255, 255, 255),
        button=(242, 239, 231),
        edge=(190, 184, 168),
        plain=(34, 36, 52),
        dim=(102, 104, 120),
        accent=(30, 84, 214),
        bad=(200, 32, 36),
        warn=(168, 92, 0),
        is_light=True,
    ),
}
