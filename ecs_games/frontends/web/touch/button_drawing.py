"""Draw the on-screen buttons."""

from functools import lru_cache

from ecs_games.frontends.shared.art.font import HEIGHT, LINE
from ecs_games.frontends.shared.frame import Quad, Rect, figure, text_width
from ecs_games.frontends.shared.theme import THEMES, Theme
from ecs_games.frontends.shared.widgets import label, outlined
from ecs_games.frontends.web.touch.button_layout import TARGET, Button
from ecs_games.scene.colors import Rgb, mix
from ecs_games.shell.icons import has_icon, icon

# In CSS pixels: the size of one dot of a caption's font, and the room that is left beside its words.
_SMALLEST_DOT, _LARGEST_DOT, _CAPTION_MARGIN = 0.9, 1.5, 8
_DOTS_PER_BUTTON = 48
"""A button is at least this many of its caption's dots wide and high, which leaves room for the icon."""
_NEED_NO_CAPTION = ("Pause", "Back", "Menu")


@lru_cache(maxsize=8)
def draw_buttons(
    buttons: tuple[Button, ...], pressed: frozenset[Button], finger: int, theme: Theme
) -> list[Quad]:
    pixel = finger / TARGET
    # Buttons that stand together look alike: if one has no room for its name, they show only their icons.
    cramped = {each.control.place for each in buttons if _caption_scale(each, pixel) < _SMALLEST_DOT * pixel}
    quads: list[Quad] = []
    for button in buttons:
        control, face = button.control, button.rect.grown(-round(2 * pixel))
        is_pressed, radius = button in pressed, min(face.width, face.height) // 4
        edge = mix(theme.edge, theme.accent, 0.6) if control.place == "action" else theme.edge
        fill, ink = (theme.accent, theme.page) if is_pressed else (theme.panel, theme.plain)
        quads += outlined(face, radius, max(round(pixel), 1), fill if is_pressed else edge, fill)
        name = control.icon or control.label.lower().removeprefix("p2 ")
        if has_icon(name) and (control.place in ("pad", "pad2", *cramped) or control.label in _NEED_NO_CAPTION):
            quads.append(_icon(name, face, min(face.width, face.height) // 2, ink))
        else:
            scale = max(_caption_scale(button, pixel), _SMALLEST_DOT * pixel)
            quads += _captioned(name if has_icon(name) else "action", control.label, face, scale, ink)
    return quads


def _caption_scale(button: Button, pixel: float) -> float:
    fitting = (button.rect.width - _CAPTION_MARGIN * pixel) / max(text_width(button.control.label, 1), 1)
    return min(fitting, _LARGEST_DOT * pixel, min(button.rect.width, button.rect.height) / _DOTS_PER_BUTTON)


def _captioned(name: str, words: str, face: Rect, scale: float, ink: Rgb) -> list[Quad]:
    """An icon with its words under it. If they take two rows, the icon is smaller."""
    rows = words.rsplit(" ", 1) if text_width(words, scale) > face.width else [words]
    side = min(face.width, face.height)
    size, line = side * 2 // 5 if len(rows) == 1 else side // 4, round(LINE * scale)
    top, height = face.y + (face.height - size - len(rows) * line) // 2, round(HEIGHT * scale)
    quads = [_icon(name, Rect(face.x, top, face.width, size), size, ink)]
    for at, row in enumerate(rows, 1):
        quads += label(row, face._replace(y=top + size + at * line - height, height=height), scale, ink, 0.5)
    return quads


def _icon(name: str, area: Rect, size: int, ink: Rgb) -> Quad:
    x, y = area.x + (area.width - size) // 2, area.y + (area.height - size) // 2
    return figure(icon(name)._replace(color="#ffffff"), x, y, size, THEMES["dark"])._replace(tint=ink)
