"""Lay out the main menu: a marquee, rows of cards, some buttons, and a preview of the chosen game."""

from functools import lru_cache
from typing import NamedTuple

from ecs_games.frontends.shared.art.font import ADVANCE, LINE
from ecs_games.frontends.shared.art.sources import Thumbnail
from ecs_games.frontends.shared.frame import Quad, Rect, rounded, text_width
from ecs_games.frontends.shared.panels import PanelLayout, divided, scroll_bar
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.widgets import draw_item, label, line_of_text, outlined, plate, small
from ecs_games.frontends.shared.wording import window_around, wrap_lines
from ecs_games.shell.screen import Card, Panel, in_rows

_GAP, _MARQUEE, _HEADING, _CAPTION, _BUTTON = 5, 32, 12, 13, 22
_FLATTEST, _USUAL, _TALLEST = 0.42, 0.8, 1.3
"""A picture's height, for its width."""
_WIDEST, _LEAST_PREVIEW, _NOTE_ROWS = 1.9, 200, 4


class MenuLayout(NamedTuple):
    """Of the main menu, or of a title screen."""

    laid: PanelLayout
    lane: Rect
    """For the marquee's snake."""
    preview: Rect | None
    """For the chosen game, if there is room to play it."""


@lru_cache(maxsize=2)
def lay_out_shelf(panel: Panel, area: Rect, unit: int, theme: Theme, finger: int) -> MenuLayout:
    *rows, buttons = in_rows(panel.items)
    across, gap = max(2, *map(len, rows)), _GAP * unit
    width = min(area.width, round(area.height * _WIDEST * max(across / 4, 1)))
    area = Rect(area.x + (area.width - width) // 2, area.y, width, area.height)
    marquee, rest = _cut(area, _MARQUEE * unit, gap // 2)
    quads, lane = _marquee(panel.title, marquee, unit, theme)
    rest, about = _share_room(rest, across, len(rows), unit, finger)
    cards, strip = _cut(rest, rest.height - max(_BUTTON * unit, finger) - gap // 2, gap // 2)
    laid = _cards(panel, rows, across, cards, unit, theme)
    quads += laid.quads
    for index, place in zip(buttons, divided(strip, len(buttons)), strict=True):
        face = place.grown(-2 * unit)
        quads += outlined(face.grown(max(unit // 2, 1)), 4 * unit, unit, theme.edge, theme.button)
        quads += draw_item(panel.items[index], face, index == panel.selected, unit, theme, 0.5)
        laid.items.append((place, index))
    words, preview = _about(panel, about, unit, theme) if about else ([], None)
    return MenuLayout(laid._replace(quads=quads + words), lane, preview)


def _cut(rect: Rect, height: int, gap: int) -> tuple[Rect, Rect]:
    """Into what is above and what is below."""
    height = max(height, 1)
    below = rect._replace(y=rect.y + height + gap, height=max(rect.height - height - gap, 1))
    return rect._replace(height=height), below


def _share_room(rest: Rect, across: int, rows: int, unit: int, finger: int) -> tuple[Rect, Rect | None]:
    """The room for the cards, and any that there is for the chosen game: beside them, or above."""
    gap = _GAP * unit
    if across <= 4 and rest.width >= 1.2 * rest.height:
        width = rest.width * 4 // 7
        beside = Rect(
            rest.x + width + 2 * gap, rest.y + gap, rest.width - width - 2 * gap, rest.height - gap - unit
        )
        return rest._replace(width=width), beside
    pitch = round(rest.width / across * _USUAL) + (_HEADING + _CAPTION) * unit
    spare = rest.height - rows * pitch - max(_BUTTON * unit, finger) - 2 * gap
    # A tap opens a game at once, so on a crowded touch screen nothing is said of the chosen one.
    if spare < _LEAST_PREVIEW * unit and finger:
        return rest, None
    above, below = _cut(
        rest._replace(y=rest.y + gap, height=rest.height - gap), max(spare, _words_height(unit)), 0
    )
    return below, above


def _marquee(title: str, rect: Rect, unit: int, theme: Theme) -> tuple[list[Quad], Rect]:
    scale = max(min(2.5 * unit, rect.width * 0.42 / text_width(title, 1)), 1)
    name = Rect(rect.x + 8 * unit, rect.y - unit, text_width(title, scale) + unit, rect.height)
    lane = rect.grown(-4 * unit)
    lane = lane._replace(x=name.right + 6 * unit, width=max(lane.right - name.right - 6 * unit, 1))
    behind = plate(rect, 6 * unit, unit, theme)
    return [*behind, *label(title, name, scale, theme.accent)], lane


def _words_height(unit: int) -> int:
    return (26 + _NOTE_ROWS * LINE) * unit


def _about(panel: Panel, rect: Rect, unit: int, theme: Theme) -> tuple[list[Quad], Rect | None]:
    inner, scale = rect.grown(-7 * unit), float(unit)
    notes = wrap_lines(panel.notes, max(inner.width // (ADVANCE * unit), 4))
    if len(notes) > _NOTE_ROWS:
        scale = small(unit)
        notes = wrap_lines(panel.notes, max(int(inner.width / (ADVANCE * scale)), 4))
    height = min(max(_words_height(unit), round(26 * unit + len(notes) * LINE * scale)), rect.height)
    quads = list(plate(rect, 6 * unit, unit, theme))
    top = rect.bottom - height
    quads += label(panel.headline, inner._replace(y=top + 4 * unit, height=16 * unit), 1.5 * unit, theme.plain)
    for at, note in enumerate(notes):
        quads += line_of_text(note, inner._replace(y=top + 24 * unit + round(at * LINE * scale)), scale, theme)
    preview = rect._replace(height=rect.height - height + 5 * unit).grown(-5 * unit)
    return quads, preview if preview.height >= 40 * unit else None


def _cards(panel: Panel, rows: list[range], across: int, area: Rect, unit: int, theme: Theme) -> PanelLayout:
    words, width = (_HEADING + _CAPTION) * unit, area.width // across
    fitting = max(area.height // (round(width * _FLATTEST) + words), 1)
    shown = window_around(panel.row_in_view(rows), len(rows), fitting)
    pitch = min(area.height // len(shown), round(width * _TALLEST) + words + 4 * unit)
    quads, targets = list[Quad](), []
    if len(shown) < len(rows):
        quads += scroll_bar(area._replace(x=area.right + unit, width=2 * unit), shown, len(rows), theme)
    for down, row in enumerate(rows[at] for at in shown):
        strip = area._replace(y=area.y + down * pitch, height=pitch)
        heading, strip = _cut(strip, _HEADING * unit, 0)
        cards = {at: card for at in row if isinstance(card := panel.items[at].widget, Card)}
        for (index, card), place in zip(cards.items(), divided(strip, across), strict=False):
            end = next((at for at in cards if at > index and cards[at].heading), row.start + across)
            box = Rect(place.x + 3 * unit, heading.y + unit, (end - index) * width - 4 * unit, heading.height)
            quads += label(card.heading.upper(), box, small(unit), theme.dim)
            name, is_chosen = panel.items[index].label, index == panel.selected
            face = place.grown(-2 * unit)._replace(height=place.height - unit)
            quads += _card(name, card, face, is_chosen, unit, theme)
            targets.append((place, index))
    return PanelLayout(area, quads, targets, middle=rows[shown[len(shown) // 2]][0])


def _card(name: str, card: Card, rect: Rect, is_chosen: bool, unit: int, theme: Theme) -> list[Quad]:
    rect = rect._replace(y=rect.y - unit)
    if is_chosen:
        quads = list(rounded(rect.grown(unit), 5 * unit, theme.accent))
    else:
        quads = list(plate(rect, 4 * unit, unit, theme))
    window, caption = _cut(rect.grown(-unit), rect.height - _CAPTION * unit, 0)
    board_theme = theme.for_board(bool(card.cover and card.cover.dark))
    quads += rounded(window, 3 * unit, board_theme.board)
    picture = window.grown(-unit)
    if card.cover and min(picture.width, picture.height) > 0:
        quads.append(Quad(Thumbnail(card.cover, picture.width, picture.height, board_theme), picture))
    else:
        quads += label(name[:1], picture, 2 * unit, theme.edge, 0.5)
    ink = theme.panel if is_chosen else theme.plain
    return [*quads, *label(name, caption, max(unit * 5 / 6, 1), ink, 0.5)]
