"""Lay out the editor's toolbox: beside the board in a wide window, and under it in a tall one."""

from collections.abc import Iterator
from functools import lru_cache

from ecs_games.frontends.shared.art.font import ADVANCE, HEIGHT, LINE
from ecs_games.frontends.shared.frame import Quad, Rect, card, figure, rounded, text, text_width
from ecs_games.frontends.shared.panels import PanelLayout
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.widgets import small
from ecs_games.frontends.shared.wording import fit, problem_rows, wrap_hint, wrap_lines
from ecs_games.scene.colors import Rgb, mix
from ecs_games.shell.screen import Button, Toolbox

_WIDTH, _PADDING = 158, 4
_BUTTON, _NARROW_BUTTON, _BRUSH = (28, 27), (24, 25), (25, 22)
_CAPTIONED_BUTTON, _CAPTIONED_WIDTH = (42, 36), 218
"""In pixels, whatever the unit: the least that has room for a caption, and for five such in a row."""
_HINT_ROWS, _PROBLEM_ROWS = 2, 3


@lru_cache(maxsize=4)
def lay_out_toolbox(
    toolbox: Toolbox, title: str, hint: str, whole: Rect, unit: int, theme: Theme, finger: int = 0
) -> tuple[PanelLayout, Rect]:
    """The toolbox, and the room that is left for the board. No title, hint or problem changes that room."""
    # On a tablet, buttons that are much larger than a finger would leave little room for the board.
    unit = min(unit, -(-finger // _BRUSH[1])) if finger else unit
    area, line, gap = whole.grown(-4 * unit), LINE * unit, 6 * unit
    # Buttons for fingers are wide, and would take half of an area that is about square.
    if area.width >= area.height * (1.3 if finger else 1):
        wanted = max(_WIDTH * unit, 8 * finger + 2 * _PADDING * unit, _CAPTIONED_WIDTH * (area.height >= 400))
        rect = area._replace(width=min(wanted, area.width * 2 // 3))
        rest = Rect(rect.right + gap, area.y, area.width - rect.width - gap, area.height)
    else:
        height = min(_least_height(toolbox, area.width, unit, finger), area.height * 2 // 3)
        rect = Rect(area.x, area.bottom - height, area.width, height)
        rest = area._replace(height=area.height - height - unit)
    columns, middle = max(rest.width // (ADVANCE * unit), 1), rest.x + rest.width // 2
    words = list(text(fit(title, columns), middle, rest.y + unit, unit, theme.accent, 0.5))
    words += _hint(
        hint, rest._replace(y=rest.bottom - _HINT_ROWS * line, height=_HINT_ROWS * line), unit, theme
    )
    while unit > 1 and not finger and _least_height(toolbox, rect.width, unit, 0) > rect.height:
        unit -= 1
    board = Rect(rest.x, rest.y + line, rest.width, rest.height - (_HINT_ROWS + 1) * line)
    laid = _contents(toolbox, rect, unit, theme, finger)
    return laid._replace(quads=laid.quads + words), board


def _hint(hint: str, area: Rect, unit: int, theme: Theme) -> Iterator[Quad]:
    """In the largest text with which it fits."""
    for scale in sorted({unit, small(unit), max(unit - 1, 1)}, reverse=True):
        rows, room = (
            wrap_hint(hint, max(int(area.width / (ADVANCE * scale)), 1)),
            int(area.height / (LINE * scale)),
        )
        if len(rows) <= room:
            break
    for at, row in enumerate(rows[:room]):
        top = area.y + 2 * unit + round(at * LINE * scale)
        yield from text(row, area.x + area.width // 2, top, scale, theme.dim, 0.5)


def _least_height(toolbox: Toolbox, width: int, unit: int, finger: int) -> int:
    inner = Rect(0, 0, width, 0).grown(-_PADDING * unit)
    return _places(toolbox, inner, unit, finger)[1] + ((_PROBLEM_ROWS + 1) * LINE + _PADDING + 3) * unit


def _places(toolbox: Toolbox, inner: Rect, unit: int, finger: int) -> tuple[list[Rect], int]:
    """Where each button and brush goes, and where they end."""
    places, y = [], inner.y
    # Under a board there is width to spare and no height, so the buttons stand closer.
    button = _BUTTON if inner.width == (_WIDTH - 2 * _PADDING) * unit else _NARROW_BUTTON
    if unit == 1 and inner.width >= _CAPTIONED_WIDTH - 2 * _PADDING:
        button = _CAPTIONED_BUTTON
    for count, (width, height) in ((len(toolbox.buttons), button), (len(toolbox.brushes), _BRUSH)):
        across, tall = max(inner.width // max(width * unit, finger), 1), max(height * unit, finger)
        pitch = inner.width // across
        for at in range(count):
            places.append(Rect(inner.x + at % across * pitch, y + at // across * tall, pitch, tall))
        y += -(-count // across) * tall + 4 * unit
    return places, y


def _contents(toolbox: Toolbox, rect: Rect, unit: int, theme: Theme, finger: int) -> PanelLayout:
    inner, quads = rect.grown(-_PADDING * unit), list(card(rect, unit, theme.panel, theme))
    places, y = _places(toolbox, inner, unit, finger)
    for button, place in zip(toolbox.buttons, places, strict=False):
        quads += _button(button, place.grown(-unit), unit, theme)
    for brush, place in zip(toolbox.brushes, places[len(toolbox.buttons) :], strict=True):
        quads += _brush(brush, place.grown(-unit), unit, theme)
    items = [(place, at) for at, place in enumerate(places)]
    inner = inner.grown(-unit)
    columns = max((inner.width // unit + 1) // ADVANCE, 4)
    status = wrap_lines((toolbox.status,), columns)[0]
    quads += text(status.text, inner.x, y, unit, theme.tone(status.tone))
    quads += text(status.value, inner.right, y, unit, theme.dim, 1.0)
    y += (LINE + 3) * unit
    for rows, at in problem_rows(toolbox, columns, (inner.bottom + 2 * unit - y) // (LINE * unit)):
        items.append((Rect(rect.x, y - 2 * unit, rect.width, len(rows) * LINE * unit), len(places) + at))
        quads.append(Quad(None, Rect(inner.x, y - 2 * unit, inner.width, max(unit // 2, 1)), theme.edge))
        for row in rows:
            quads += text(row.text, inner.x, y, unit, theme.tone(row.tone))
            y += LINE * unit
    return PanelLayout(rect, quads, items)


def _plate(rect: Rect, fill: Rgb, chosen: bool, unit: int, theme: Theme) -> list[Quad]:
    rim = rounded(rect.grown(unit), 3 * unit, theme.accent) if chosen else ()
    return [*rim, *rounded(rect, 2 * unit, fill)]


def _button(button: Button, rect: Rect, unit: int, theme: Theme) -> list[Quad]:
    quads = _plate(
        rect, mix(theme.panel, theme.edge, 0.4 if button.enabled else 0.15), button.chosen, unit, theme
    )
    widest, middle = text_width("n" * 6, 1), rect.x + rect.width // 2
    scale = min((rect.width - 3 * unit) / widest, unit)
    # In the smallest windows there is no room for a caption, and the icon stands alone.
    is_captioned, tall = scale >= 1, round(HEIGHT * scale)
    side = min(rect.height - 4 * unit - (tall + unit) * is_captioned, 16 * unit)
    if button.icon:
        icon = figure(button.icon, middle - side // 2, rect.y + 2 * unit, side, theme)
        quads.append(icon._replace(alpha=255 if button.enabled else 60))
    if is_captioned:
        ink = theme.accent if button.chosen else theme.plain if button.enabled else theme.edge
        quads += text(button.caption, middle, rect.bottom - 2 * unit - tall, scale, ink, 0.5)
    return quads


def _brush(brush: Button, rect: Rect, unit: int, theme: Theme) -> list[Quad]:
    quads, side = _plate(rect, theme.board, brush.chosen, unit, theme), 14 * unit
    top = rect.y + (rect.height - HEIGHT * unit) // 2
    if brush.icon is None:
        return [*quads, *text(brush.caption, rect.x + rect.width // 2, top, unit, theme.plain, 0.5)]
    quads.append(figure(brush.icon, rect.x + 3 * unit // 2, rect.y + (rect.height - side) // 2, side, theme))
    return [*quads, *text(brush.caption, rect.right - 3 * unit // 2, top + 4 * unit, unit, theme.dim, 1.0)]
