"""Lay out a panel: a title, some lines, and items to choose from."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ecs_games.frontends.shared.art.font import ADVANCE, LINE
from ecs_games.frontends.shared.frame import Quad, Rect, rounded
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.shared.widgets import draw_item, label, line_of_text, plate, small, track_of
from ecs_games.frontends.shared.wording import rows_of, window_around, wrap_lines
from ecs_games.scene.colors import BLACK
from ecs_games.shell.screen import Item, Line, Panel, Tile, in_rows

_PADDING, _GAP, _TITLE, _HEADLINE = 8, 4, 22, 18
_ROOMY, _TIGHT, _TOOL = 21, 15, 16
"""From one row of items to the next."""


class PanelLayout(NamedTuple):
    rect: Rect
    quads: list[Quad]
    items: list[tuple[Rect, int]]
    tracks: tuple[Rect, ...] = ()
    middle: int | None = None
    """The item in the middle of what shows of the list."""


def natural_width(panel: Panel, unit: int) -> int:
    return (panel.columns * ADVANCE + 2 * _PADDING) * unit


@lru_cache(maxsize=4)
def lay_out_panel(
    panel: Panel, area: Rect, unit: int, theme: Theme, finger: int = 0, top: float = 0.5
) -> PanelLayout:
    """In the middle of the area, or with `top` of 0 or 1 at its top or bottom. The text shrinks to fit."""
    plan = _Plan(panel, area, unit, finger)
    while plan.unit > 1 and not plan.is_legible:
        plan = _Plan(panel, area, plan.unit - 1, finger)
    plan.make_fit()
    x, y = area.x + (area.width - plan.width) // 2, area.y + round((area.height - plan.height) * top)
    return _Drawing(plan, Rect(x, y, plan.width, plan.height), theme).laid_out()


class _Plan:
    """What will show of a panel, at one size of text. All its measures are pixels."""

    def __init__(self, panel: Panel, area: Rect, unit: int, finger: int) -> None:
        self.panel, self.area, self.unit, self.finger = panel, area, unit, finger
        self.rows = in_rows(panel.items)
        across = max(map(len, (*self.rows, *panel.tools)), default=1)
        self.width = min(max(natural_width(panel, unit), across * finger + 2 * _PADDING * unit), area.width)
        if finger and panel.place != "over" and area.width < 2 * self.width:
            self.width = area.width
        self.columns = max((self.width // unit - 2 * _PADDING + 1) // ADVANCE, 4)
        self.title, *more = rows_of(panel.title, self.columns)
        self.lines = [*(Line(row, "accent") for row in more), *wrap_lines(panel.lines, self.columns)]
        self.notes = wrap_lines(panel.notes, self.columns)
        self.shown = range(min(len(self.rows), 5))
        self.pitch, self.tool_pitch = max(_TIGHT * unit, finger), max(_TOOL * unit, finger)
        self.stacks = 1

    @property
    def is_legible(self) -> bool:
        # Lines under tools are scrolled by their page, so they need not all fit.
        spare = self.area.height - self.height + bool(self.panel.tools) * len(self.lines) * LINE * self.unit
        return self.columns >= min(26, self.panel.columns) and (spare >= 0 or self.finger > 0)

    @property
    def rows_down(self) -> int:
        return -(-len(self.shown) // self.stacks)

    @property
    def height(self) -> int:
        panel = self.panel
        parts = (panel.tools, self.lines, self.shown, self.notes)
        units = 2 * _PADDING - 2 + bool(panel.title) * _TITLE + bool(panel.headline) * _HEADLINE
        units += (len(self.lines) + len(self.notes)) * LINE + max(sum(map(bool, parts)) - 1, 0) * _GAP
        return units * self.unit + self.rows_down * self.pitch + len(panel.tools) * self.tool_pitch

    def make_fit(self) -> None:
        """Until it fits, try closer rows, then two columns of them, a list that scrolls, and fewer lines."""
        room, narrow, self.shown = self.area.height, self.width, range(len(self.rows))
        is_list = all(len(row) == 1 for row in self.rows)
        if self.height > room and is_list and self.finger and self.area.width >= self.width * 7 // 4:
            self.stacks, self.width = 2, min(2 * self.width, self.area.width)
            if self.height > room:
                self.stacks, self.width = 1, narrow
        if self.height > room:
            fitting = len(self.rows) + (room - self.height) // self.pitch
            self.shown = window_around(self.panel.row_in_view(self.rows), len(self.rows), max(fitting, 3))
        elif self.rows:
            spare = (room - self.height) // self.rows_down
            self.pitch = max(min(self.pitch + spare, _ROOMY * self.unit), self.pitch)
        while (self.lines or self.notes) and self.height > room:
            cut = self.notes or self.lines
            cut[-2:] = [Line("...", "dim")] * (len(cut) > 1)


class _Drawing:
    def __init__(self, plan: _Plan, rect: Rect, theme: Theme) -> None:
        self._plan, self._rect, self._theme, self._unit = plan, rect, theme, plan.unit
        self._inner = rect.grown(-_PADDING * plan.unit)
        self._y = self._inner.y
        self._quads = _floating_card(rect, plan.unit, theme)
        self._targets: list[tuple[Rect, int]] = []
        self._tracks: list[Rect] = []

    def laid_out(self) -> PanelLayout:
        plan = self._plan
        self._heading()
        self._tools()
        self._write(plan.lines)
        self._items()
        self._write(plan.notes)
        middle = plan.rows[plan.shown[len(plan.shown) // 2]][0] if plan.shown else None
        return PanelLayout(self._rect, self._quads, self._targets, tuple(self._tracks), middle)

    def _take(self, height: int) -> Rect:
        self._y += height
        return self._inner._replace(y=self._y - height, height=height)

    def _heading(self) -> None:
        panel, unit, theme = self._plan.panel, self._unit, self._theme
        if panel.title:
            box = self._take(_TITLE * unit)._replace(height=(_TITLE - 6) * unit)
            scale = max(min(2 * unit, box.width / (len(self._plan.title) * ADVANCE)), unit)
            self._quads += label(self._plan.title, box, scale, theme.accent, 0.5)
        if panel.headline:
            box = self._take(_HEADLINE * unit)._replace(height=(_HEADLINE - 6) * unit)
            self._quads += label(panel.headline, box, 1.5 * unit, theme.plain, 0.5)

    def _tools(self) -> None:
        panel, unit, theme = self._plan.panel, self._unit, self._theme
        index = len(panel.items)
        for row in panel.tools:
            for button, place in zip(row, divided(self._take(self._plan.tool_pitch), len(row)), strict=True):
                face, fill = place.grown(-unit), theme.accent if button.chosen else theme.button
                ink = theme.panel if button.chosen else theme.plain
                self._quads += rounded(face, 3 * unit, fill)
                self._quads += label(button.caption, face.grown(-unit), small(unit), ink, 0.5)
                self._targets.append((place, index))
                index += 1
        self._y += _GAP * unit * bool(panel.tools)

    def _write(self, lines: Sequence[Line]) -> None:
        unit, theme = self._unit, self._theme
        for line in lines:
            box = self._take(LINE * unit)
            align = 0.5 if self._plan.panel.headline and not line.value else 0.0
            self._quads += line_of_text(line, box._replace(y=box.y + unit), unit, theme, align)
        self._y += _GAP * unit * bool(lines)

    def _items(self) -> None:
        plan, unit = self._plan, self._unit
        whole = self._take(plan.rows_down * plan.pitch)
        stacks = divided(whole._replace(x=whole.x - 3 * unit, width=whole.width + 6 * unit), plan.stacks)
        for at, number in enumerate(plan.shown):
            stack, down = divmod(at, plan.rows_down)
            row = plan.rows[number]
            strip = stacks[stack]._replace(y=whole.y + down * plan.pitch, height=plan.pitch)
            # A last row of tiles keeps to the columns of the one above it.
            is_grid = number > 0 and isinstance(plan.panel.items[row[0]].widget, Tile)
            across = max(len(row), len(plan.rows[number - 1]) * is_grid)
            for index, place in zip(row, divided(strip, across), strict=False):
                self._item(plan.panel.items[index], index, place, 0.5 if len(row) > 1 else 0.0)
        if len(plan.shown) < len(plan.rows):
            rail = whole._replace(x=whole.right + 4 * unit, width=2 * unit)
            self._quads += scroll_bar(rail, plan.shown, len(plan.rows), self._theme)
        self._y += _GAP * unit * bool(plan.shown)

    def _item(self, item: Item, index: int, place: Rect, align: float) -> None:
        face = place.grown(-self._unit)
        self._quads += draw_item(item, face, index == self._plan.panel.selected, self._unit, self._theme, align)
        self._targets.append((place, index))
        self._tracks += filter(None, [track_of(item, face, self._unit)])


def divided(strip: Rect, count: int) -> list[Rect]:
    edges = [strip.x + strip.width * at // count for at in range(count + 1)]
    return [strip._replace(x=edges[at], width=edges[at + 1] - edges[at]) for at in range(count)]


def _floating_card(rect: Rect, unit: int, theme: Theme) -> list[Quad]:
    shadow = rounded(
        rect._replace(y=rect.y + 2 * unit).grown(unit), 8 * unit, BLACK, 20 if theme.is_light else 70
    )
    return [*shadow, *plate(rect, 7 * unit, unit, theme)]


def scroll_bar(rail: Rect, shown: range, count: int, theme: Theme) -> tuple[Quad, ...]:
    top = rail.y + rail.height * shown.start // count
    thumb = rail._replace(y=top, height=max(rail.height * len(shown) // count, rail.width))
    return rounded(rail, rail.width, theme.button) + rounded(thumb, rail.width, theme.dim)
