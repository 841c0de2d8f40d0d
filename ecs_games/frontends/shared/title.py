"""Lay out a title screen: the name and the goal, a preview of the game, the menu and the scores.

The menu's first row is the ways to play, its last is the other buttons, and those between are the levels.
"""

from functools import lru_cache
from typing import NamedTuple

from ecs_games.frontends.shared.art.font import ADVANCE, HEIGHT, LINE
from ecs_games.frontends.shared.frame import Quad, Rect, text, text_width
from ecs_games.frontends.shared.panels import PanelLayout, divided, scroll_bar
from ecs_games.frontends.shared.shelf import MenuLayout
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.widgets import draw_item, line_of_text, outlined, small
from ecs_games.frontends.shared.wording import rows_of, window_around, wrap_lines
from ecs_games.scene.colors import mix
from ecs_games.shell.screen import Line, Panel, in_rows

# In units.
_GAP, _PLAY, _TILE, _BUTTON, _PADDING = 5, 30, 28, 22, 5
_MENU_WIDTH, _WIDEST_STACK, _LEAST_PREVIEW, _LARGEST_NAME = 205, 330, 70, 4
_GOAL_ROWS, _MOST_GOAL_ROWS, _SCORE_ROWS = 2, 5, 4


class _Parts(NamedTuple):
    heading: Rect
    preview: Rect | None
    menu: Rect
    scores: Rect | None


@lru_cache(maxsize=2)
def lay_out_title(panel: Panel, area: Rect, unit: int, theme: Theme, finger: int) -> MenuLayout:
    title = _Title(panel, unit, theme, finger)
    if area.width >= 2.2 * area.height and area.width >= 2 * _MENU_WIDTH * unit:
        parts = title.landscape_phone(area)
    elif area.width >= 1.15 * area.height:
        parts = title.wide(area)
    else:
        parts = title.upright(area)
    laid = title.menu(parts.menu)
    words = title.heading(parts.heading) + (title.scores(parts.scores) if parts.scores else [])
    return MenuLayout(laid._replace(quads=laid.quads + words), parts.heading, parts.preview)


def _centred(area: Rect, width: int, height: int) -> Rect:
    width, height = min(width, area.width), min(height, area.height)
    return Rect(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height)


class _Title:
    def __init__(self, panel: Panel, unit: int, theme: Theme, finger: int) -> None:
        self._panel, self._unit, self._theme, self._gap = panel, unit, theme, _GAP * unit
        self._first, *self._rows, self._last = in_rows(panel.items)
        self._play, self._tile, self._button = (max(each * unit, finger) for each in (_PLAY, _TILE, _BUTTON))
        self._scale = small(unit) if finger else float(unit)
        self._line = round(LINE * self._scale)
        self._scores_height = (_SCORE_ROWS * self._line + 2 * _PADDING * unit) * bool(panel.notes)

    # Sharing out the room

    def upright(self, area: Rect) -> _Parts:
        area = _centred(area, _WIDEST_STACK * self._unit, area.height)
        heading = area._replace(height=self._heading_height(area.width))
        rest = self._below(heading, area)
        menu, scores = self._menu_and_scores(rest, rest.height - (_LEAST_PREVIEW + 2 * _GAP) * self._unit, 1.0)
        return _Parts(heading, self._preview(rest._replace(height=menu.y - rest.y - self._gap)), menu, scores)

    def wide(self, area: Rect) -> _Parts:
        area = _centred(area, area.height * 17 // 10, area.height)
        heading = area._replace(height=self._heading_height(area.width))
        rest, width = self._below(heading, area), min(_MENU_WIDTH * self._unit, area.width * 3 // 5)
        menu, scores = self._menu_and_scores(rest._replace(x=rest.right - width, width=width), rest.height, 0.5)
        return _Parts(
            heading, self._preview(rest._replace(width=rest.width - width - 2 * self._gap)), menu, scores
        )

    def landscape_phone(self, area: Rect) -> _Parts:
        """A phone on its side: the words, the preview and the menu stand in a row."""
        width = _MENU_WIDTH * self._unit
        menu = _centred(area._replace(x=area.right - width, width=width), width, self._menu_height(area.height))
        words = area._replace(width=(area.width - width) // 2)
        preview = area._replace(x=words.right + self._gap, width=menu.x - words.right - 2 * self._gap)
        height = self._heading_height(words.width)
        scores = self._scores_height * (height + self._gap + self._scores_height <= area.height)
        words = _centred(words, words.width, height + self._gap + scores)
        table = words._replace(y=words.bottom - scores, height=scores) if scores else None
        return _Parts(words._replace(height=height), self._preview(preview), menu, table)

    def _below(self, heading: Rect, area: Rect) -> Rect:
        return area._replace(y=heading.bottom + self._gap, height=area.height - heading.height - self._gap)

    def _preview(self, rect: Rect) -> Rect | None:
        return rect if min(rect.width, rect.height) >= _LEAST_PREVIEW * self._unit // 2 else None

    def _menu_height(self, room: int) -> int:
        """With as many rows of levels as fit, and at least one."""
        buttons = self._play + self._button + self._gap
        return buttons + min(len(self._rows), max((room - buttons) // self._tile, 1)) * self._tile

    def _menu_and_scores(self, area: Rect, room: int, down: float) -> tuple[Rect, Rect | None]:
        """The scores are left to their button where they would crowd out the levels."""
        scores = self._scores_height + self._gap if self._scores_height else 0
        scores *= self._menu_height(0) + self._tile * (len(self._rows) > 1) + scores <= room
        height = self._menu_height(room - scores)
        menu = area._replace(y=area.y + round((area.height - height - scores) * down), height=height)
        table = menu._replace(y=menu.bottom + self._gap, height=self._scores_height)
        return menu, table if scores else None

    # The parts

    def _name(self, width: int) -> tuple[list[str], float]:
        """Its rows and its scale. A long name takes two rows before it becomes small."""
        name, unit = self._panel.title, self._unit
        rows = rows_of(name, max(width // (2 * ADVANCE * unit), len(name) * 2 // 3, 8))[:3]
        fitting = width * 0.9 / max(*(text_width(row, 1) for row in rows), 1)
        return rows, max(min(fitting, _LARGEST_NAME * unit / len(rows) ** 0.7), 1)

    def _goal(self, width: int) -> list[Line]:
        """It has at least two rows, so that the screen holds still as the levels' own goals go by."""
        lines = tuple(line._replace(rows=_GOAL_ROWS) for line in self._panel.lines if line.text)
        columns = max(int(width / (ADVANCE * self._scale)) - 2, 4)
        rows = sum(bool(row.text) for row in wrap_lines(lines, columns))
        # The narrowest that takes no more rows leaves no word alone on the last.
        while columns > 4 and sum(bool(row.text) for row in wrap_lines(lines, columns - 1)) == rows > 1:
            columns -= 1
        return wrap_lines(lines, columns)[:_MOST_GOAL_ROWS]

    def _heading_height(self, width: int) -> int:
        rows, scale = self._name(width)
        return round(len(rows) * LINE * scale) + self._gap + len(self._goal(width)) * self._line

    def heading(self, rect: Rect) -> list[Quad]:
        (rows, scale), theme, quads = self._name(rect.width), self._theme, list[Quad]()
        middle, drop = rect.x + rect.width // 2, round(scale / 2)
        for at, row in enumerate(rows):
            y = rect.y + round((at * LINE + (LINE - HEIGHT) / 2) * scale)
            quads += text(row, middle, y + drop, scale, mix(theme.page, theme.accent, 0.3), 0.5)
            quads += text(row, middle, y, scale, theme.accent, 0.5)
        goal = self._goal(rect.width)
        for at, line in enumerate(goal, -len(goal)):
            ink = theme.plain if line.tone == "dim" else theme.tone(line.tone)
            quads += text(line.text, middle, rect.bottom + at * self._line, self._scale, ink, 0.5)
        return quads

    def scores(self, rect: Rect) -> list[Quad]:
        unit, theme, scale = self._unit, self._theme, self._scale
        rect = rect._replace(x=rect.x + unit, width=rect.width - 2 * unit)
        quads, inner = list(outlined(rect, 4 * unit, 1, theme.edge, theme.panel)), rect.grown(-_PADDING * unit)
        columns = max(int(inner.width / (ADVANCE * scale)), 4)
        for at, note in enumerate(self._panel.notes):
            row = inner._replace(y=inner.y + at * self._line + round(2 * scale))
            quads += line_of_text(wrap_lines((note,), columns)[0], row, scale, theme)
        return quads

    def menu(self, rect: Rect) -> PanelLayout:
        panel, rows, unit = self._panel, self._rows, self._unit
        laid = PanelLayout(rect, [], [])
        fitting = (rect.height - self._play - self._button - self._gap) // self._tile
        # The panel counts the first row among those that scroll.
        shown = window_around(panel.row_in_view([self._first, *rows]) - 1, len(rows), fitting)
        grid = rect._replace(y=rect.y + self._play + self._gap // 2, height=len(shown) * self._tile)
        places = divided(rect._replace(height=self._play), len(self._first))
        self._row(laid, self._first, places, unit * 3 // 2 if len(self._first) == 1 else unit)
        for down, at in enumerate(shown):
            strip = grid._replace(y=grid.y + down * self._tile, height=self._tile)
            across = max(len(rows[at]), len(rows[at - 1]) if at else 0)
            self._row(laid, rows[at], divided(strip, across), unit)
        if len(shown) < len(rows):
            rail = grid._replace(x=grid.right + unit, width=2 * unit)
            laid.quads.extend(scroll_bar(rail, shown, len(rows), self._theme))
        strip = rect._replace(y=rect.bottom - self._button, height=self._button)
        self._row(laid, self._last, divided(strip, len(self._last)), unit)
        return laid._replace(middle=rows[shown[len(shown) // 2]][0] if shown else None)

    def _row(self, laid: PanelLayout, row: range, places: list[Rect], unit: int) -> None:
        for index, place in zip(row, places, strict=False):
            face, is_chosen = place.grown(-self._unit * 3 // 2), index == self._panel.selected
            laid.quads.extend(draw_item(self._panel.items[index], face, is_chosen, unit, self._theme, 0.5))
            laid.items.append((place, index))
