"""One item of a menu, in pixels: a button, or a label with its switch, slider, selector or keys."""

from ecs_games.frontends.shared.art.font import ADVANCE, HEIGHT, LINE
from ecs_games.frontends.shared.art.sources import Disc
from ecs_games.frontends.shared.frame import Quad, Rect, figure, rounded, text, text_width
from ecs_games.frontends.shared.theme import THEMES, Theme
from ecs_games.frontends.shared.wording import fit, rows_of
from ecs_games.scene.colors import WHITE, Rgb, mix
from ecs_games.scene.scene import Pose
from ecs_games.shell.icons import icon
from ecs_games.shell.screen import Item, Keys, Line, Selector, Slider, Spark, Switch, Tile

_MARGIN, _ICON, _KNOB = 5, 9, 9
_TRACK_SHARE, _SELECTOR_SHARE = 0.36, 0.5
_MOST_SHRINKING = 0.65


def small(unit: int) -> float:
    """The scale of small text."""
    return max(unit * 0.75, 1)


def label(words: str, box: Rect, scale: float, ink: Rgb, align: float = 0.0) -> tuple[Quad, ...]:
    """One row, half way down the box. Words that are too long are made smaller before they are shortened."""
    fitting = box.width / max(text_width(words, 1), 1)
    scale = max(min(scale, int(fitting * ADVANCE) / ADVANCE), scale * _MOST_SHRINKING, 1)
    words = fit(words, int(box.width / scale + 1) // ADVANCE)
    x, y = box.x + round(box.width * align), box.y + round((box.height - HEIGHT * scale) / 2)
    return text(words, x, y, scale, ink, align)


def outlined(rect: Rect, radius: int, line: int, edge: Rgb, fill: Rgb) -> tuple[Quad, ...]:
    return rounded(rect, radius, edge) + rounded(rect.grown(-line), max(radius - line, 1), fill)


def plate(rect: Rect, radius: int, unit: int, theme: Theme) -> tuple[Quad, ...]:
    """A rounded rectangle in a panel's colours."""
    return outlined(rect, radius, max(unit // 2, 1), theme.edge, theme.panel)


def line_of_text(line: Line, row: Rect, scale: float, theme: Theme, align: float = 0.0) -> tuple[Quad, ...]:
    """Along the top of the row, with the line's value against the right edge."""
    ink = theme.tone(line.tone)
    words = text(line.text, row.x + round(row.width * align), row.y, scale, ink, align)
    return words + text(line.value, row.right, row.y, scale, ink, 1.0)


def _tinted_icon(pose: Pose, x: int, y: int, side: int, color: Rgb) -> Quad:
    """It is painted in white, so that one picture serves for every colour."""
    return figure(pose._replace(color="#ffffff"), x, y, side, THEMES["dark"])._replace(tint=color)


def track_of(item: Item, row: Rect, unit: int) -> Rect | None:
    """The part of its row along which a value is set."""
    if isinstance(item.widget, Slider):
        width, margin = round(row.width * _TRACK_SHARE), (_MARGIN + _KNOB // 2) * unit
    elif isinstance(item.widget, Selector):
        width, margin = round(row.width * _SELECTOR_SHARE), 3 * unit
    else:
        return None
    return Rect(row.right - margin - width, row.y, width, row.height)


def draw_item(item: Item, row: Rect, chosen: bool, unit: int, theme: Theme, align: float = 0.0) -> list[Quad]:
    if isinstance(item.widget, Tile):
        return _tile(item, item.widget, row, chosen, unit, theme)
    is_lit = chosen and item.widget is None
    if chosen and not is_lit:
        tinted = mix(theme.panel, theme.accent, 0.1)
        quads = list(outlined(row, 4 * unit, unit, theme.accent, tinted))
    else:
        quads = list(rounded(row, 4 * unit, theme.accent if is_lit else theme.button))
    ink, faint = (theme.panel, theme.panel) if is_lit else (theme.plain, theme.dim)
    margin = min(_MARGIN * unit, row.width // 16)
    left, right = row.x + margin, row.right - margin
    if item.widget:
        parts, right = _widget(item, row, unit, theme)
        quads += parts
    if item.value:
        spare = right - left - text_width(item.label, unit) - 4 * unit - bool(item.icon) * 14 * unit
        scale = small(unit) if item.widget else unit
        width = min(text_width(item.value, scale), max(spare, (right - left) // 2))
        quads += label(item.value, Rect(right - width, row.y, width, row.height), scale, faint, 1.0)
        right -= width + 3 * unit
    if item.icon:
        side, gap = _ICON * unit, 5 * unit * bool(item.label)
        left += round(max(right - left - side - gap - text_width(item.label, unit), 0) * align)
        top = row.y + (row.height - side) // 2
        quads.append(_tinted_icon(item.icon, left, top, side, ink if is_lit else theme.dim))
        left, align = left + side + gap, 0.0
    return [*quads, *label(item.label, Rect(left, row.y, max(right - left, 1), row.height), unit, ink, align)]


def _tile(item: Item, tile: Tile, rect: Rect, chosen: bool, unit: int, theme: Theme) -> list[Quad]:
    """A level's name, with its best result under it, and a tick in the corner once it has been won."""
    green = theme.color("green")
    fill = mix(theme.button, green, 0.22) if tile.is_done else theme.button
    quads = list(rounded(rect, 4 * unit, theme.accent if chosen else fill))
    ink, faint = (theme.panel, theme.panel) if chosen else (theme.plain, theme.dim)
    box = Rect(rect.x + 2 * unit, rect.y + 2 * unit, rect.width - 4 * unit, rect.height - 4 * unit)
    if item.value and rect.height >= 18 * unit:
        below = box._replace(y=box.y + box.height * 11 // 20, height=box.height * 9 // 20)
        quads += label(item.value, below, small(unit), faint, 0.5)
        box = box._replace(height=box.height - below.height)
    scale = unit if item.label.isdigit() else max(unit * 5 / 6, 1)
    rows = rows_of(item.label, int(box.width / (ADVANCE * small(unit))))
    if len(rows) == 2 and box.height >= 2 * LINE * small(unit):
        half = round(LINE * small(unit))
        for at, row in enumerate(rows):
            line = box._replace(y=box.y + box.height // 2 + (at - 1) * half, height=half)
            quads += label(row, line, small(unit), ink, 0.5)
    else:
        quads += label(item.label, box, scale, ink, 0.5)
    if tile.is_done:
        side, x, y = 8 * unit, rect.right - 7 * unit, rect.y - unit
        tick = _tinted_icon(icon("solve"), x + 3 * unit // 2, y + 3 * unit // 2, 5 * unit, theme.panel)
        quads += [_disc(x, y, side, green), tick]
    return quads


def confetti_over(area: Rect, pieces: tuple[Spark, ...], unit: int, theme: Theme) -> list[Quad]:
    quads = []
    for x, y, size, color in pieces:
        height = max(round(5 * unit * size), 1)
        rect = Rect(round(x * area.width), round(y * area.height) - height // 2, 4 * unit, height)
        quads.append(Quad(None, rect, theme.color(color)))
    return quads


def _widget(item: Item, row: Rect, unit: int, theme: Theme) -> tuple[list[Quad], int]:
    """Its quads, and the x at which the room for the label ends."""
    widget, track = item.widget, track_of(item, row, unit) or row
    if isinstance(widget, Slider):
        return _slider(widget, track, unit, theme), track.x - (_KNOB - 1) * unit
    if isinstance(widget, Selector):
        return _selector(widget, _band(track, 13 * unit), unit, theme), track.x - 3 * unit
    right = row.right - _MARGIN * unit
    if isinstance(widget, Keys):
        return _keys(widget, _band(row._replace(width=right - row.x), 12 * unit), unit, theme)
    pill = _band(Rect(right - 20 * unit, row.y, 20 * unit, row.height), 11 * unit)
    return _switch(widget == Switch(True), pill, unit, theme), pill.x - 3 * unit


def _band(rect: Rect, height: int) -> Rect:
    height = min(height, rect.height - 2)
    return Rect(rect.x, rect.y + (rect.height - height) // 2, rect.width, height)


def _disc(x: int, y: int, side: int, color: Rgb) -> Quad:
    return Quad(Disc(side), Rect(x, y, side, side), color)


def _switch(is_on: bool, pill: Rect, unit: int, theme: Theme) -> list[Quad]:
    side = pill.height - 2 * unit
    x = pill.right - unit - side if is_on else pill.x + unit
    return [
        *rounded(pill, pill.height, theme.accent if is_on else theme.edge),
        _disc(x, pill.y + unit, side, theme.panel if is_on or theme.is_light else theme.dim),
    ]


def _slider(slider: Slider, track: Rect, unit: int, theme: Theme) -> list[Quad]:
    rail, side = _band(track, 3 * unit), _KNOB * unit
    filled = round(rail.width * slider.share)
    x, y = rail.x + filled - side // 2, track.y + (track.height - side) // 2
    return [
        *rounded(rail, rail.height, theme.edge),
        *rounded(rail._replace(width=filled), rail.height, theme.accent),
        _disc(x, y, side, theme.accent),
        _disc(x + 2 * unit, y + 2 * unit, side - 4 * unit, WHITE if theme.is_light else theme.panel),
    ]


def _selector(selector: Selector, track: Rect, unit: int, theme: Theme) -> list[Quad]:
    quads, width = list(rounded(track, 3 * unit, theme.page)), track.width // len(selector.names)
    for at, name in enumerate(selector.names):
        part, is_chosen = Rect(track.x + at * width, track.y, width, track.height), at == selector.value
        quads += rounded(part, 3 * unit, theme.accent) if is_chosen else ()
        quads += label(name, part.grown(-unit), unit, theme.panel if is_chosen else theme.dim, 0.5)
    return quads


def _keys(keys: Keys, band: Rect, unit: int, theme: Theme) -> tuple[list[Quad], int]:
    quads, right, scale = list[Quad](), band.right, small(unit)
    for name in reversed(keys.names):
        width = max(text_width(name, scale) + 6 * unit, band.height)
        cap = Rect(right - width, band.y, width, band.height)
        face = cap._replace(height=cap.height - unit)
        quads += rounded(cap, 2 * unit, theme.edge)
        quads += plate(face, 2 * unit, unit, theme)
        quads += label(name, face, scale, theme.plain, 0.5)
        right -= width + 2 * unit
    return quads, right
