"""Draw a panel in characters."""

from dataclasses import dataclass, field
from functools import cache

from ecs_games.components import Cell
from ecs_games.frontends.shared.wording import fit, rows_of, window_around, wrap_lines
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.scene.colors import mix
from ecs_games.shell.screen import Item, Keys, Line, Panel, Selector, Slider, Switch, Tile, in_rows

_TRACK = 11


@dataclass
class Targets:
    """What the mouse can find in a panel."""

    items: dict[Cell, int] = field(default_factory=dict)
    tracks: dict[int, range] = field(default_factory=dict)
    """The columns along which a value is set, by row."""
    middle: int | None = None

    def add(self, left: int, row: int, width: int, index: int) -> None:
        self.items |= {(column, row): index for column in range(left, left + width)}

    def along(self, column: int, row: int) -> float | None:
        if not self.tracks:
            return None
        track = self.tracks[min(self.tracks, key=lambda each: abs(each - row))]
        return (column - track.start) / (len(track) - 1)


def draw_panel(grid: CharGrid, panel: Panel, at_side: bool) -> Targets:
    theme, targets = grid.theme, Targets()
    columns = max(min(panel.columns, grid.width - 4), 4)
    lines, notes = wrap_lines(panel.lines, columns), wrap_lines(panel.notes, columns)
    heading = [Line(row.center(columns), "accent") for row in rows_of(panel.title, columns) if row]
    heading += [Line(row.center(columns)) for row in rows_of(panel.headline, columns) if row]
    heading += [Line("")] * bool(heading)
    rows, room = in_rows(panel.items), grid.height - 3 - len(heading) - len(panel.tools)
    fitting = max(room - len(lines) - len(notes) - bool(notes) - bool(lines), min(room, 4))
    shown = window_around(panel.row_in_view(rows), len(rows), fitting)
    lines = _within([*lines, Line("")] if lines and shown else lines, room - len(shown))
    notes = _within([Line(""), *notes], room - len(shown) - len(lines)) if notes else []
    height = len(heading) + len(panel.tools) + len(lines) + len(shown) + len(notes) + 2
    left = 0 if at_side else (grid.width - columns - 4) // 2
    spare = grid.height - 1 - height
    y = spare if panel.place == "below" else 0 if panel.tools else spare // 2
    if panel.place == "over":
        _veil(grid)
    grid.box(left, y, columns + 4, height, theme.panel)
    y = write_lines(grid, heading, left + 2, y + 1, columns)
    index = len(panel.items)
    for tools in panel.tools:
        chosen = [at for at, each in enumerate(tools, index) if each.chosen]
        draw_buttons(grid, [each.caption for each in tools], index, chosen, (left + 1, y), columns + 2, targets)
        y, index = y + 1, index + len(tools)
    top = write_lines(grid, lines, left + 2, y, columns)
    for y, row in enumerate((rows[at] for at in shown), top):
        if len(row) > 1:
            labels = [panel.items[at].label + "✓" * (panel.items[at].widget == Tile(True)) for at in row]
            draw_buttons(grid, labels, row[0], [panel.selected], (left + 1, y), columns + 2, targets)
        else:
            _draw_item(grid, panel.items[row[0]], row[0] == panel.selected, (left + 1, y), columns, targets)
            targets.add(left, y, columns + 4, row[0])
    point_to_more(grid, shown, len(rows), left + columns + 3, range(top, top + len(shown)))
    write_lines(grid, notes, left + 2, top + len(shown), columns)
    targets.middle = rows[shown[len(shown) // 2]][0] if shown else None
    return targets


def draw_strip(grid: CharGrid, panel: Panel) -> Targets:
    """The last two rows, for a panel that must keep off a board which leaves it no room."""
    theme, targets, top = grid.theme, Targets(), grid.height - 2
    for row in (top, top + 1):
        grid.write(0, row, " " * grid.width, theme.plain, theme.panel)
    words = [panel.title, panel.headline, *(line.text for line in panel.lines[:1] if not line.value)]
    grid.centre(top, fit(" · ".join(filter(None, words)), grid.width), theme.accent)
    labels = [item.label for item in panel.items]
    width = min(sum(len(each) + 4 for each in labels), grid.width)
    draw_buttons(grid, labels, 0, [panel.selected], ((grid.width - width) // 2, top + 1), width, targets)
    return targets


def _veil(grid: CharGrid) -> None:
    """All but the last row, which is the menu's own hint."""
    page = grid.theme.page
    faded = cache(lambda char: char._replace(ink=mix(char.ink, page, 0.6), paper=mix(char.paper, page, 0.6)))
    for row in grid.rows[:-1]:
        row[:] = map(faded, row)


def _within(lines: list[Line], room: int) -> list[Line]:
    if any(line.text for line in lines[max(room, 0) :]) and room > 0:
        return [*lines[: room - 1], Line("...", "dim")]
    return lines[: max(room, 0)]


def write_lines(grid: CharGrid, lines: list[Line], left: int, top: int, columns: int) -> int:
    for row, line in enumerate(lines, top):
        words = line.text.ljust(columns - len(line.value)) + line.value
        grid.write(left, row, words, grid.theme.tone(line.tone))
    return top + len(lines)


def point_to_more(grid: CharGrid, shown: range, count: int, column: int, rows: range) -> None:
    if shown and shown.start > 0:
        grid.write(column, rows[0], "▲", grid.theme.accent)
    if shown and shown.stop < count:
        grid.write(column, rows[-1], "▼", grid.theme.accent)


def draw_buttons(
    grid: CharGrid, labels: list[str], first: int, chosen: list[int], at: Cell, width: int, targets: Targets
) -> None:
    """Side by side, with what is left of the width shared between them."""
    (x, y), spare = at, width - sum(map(len, labels))
    for number, words in enumerate(labels):
        room = len(words) + spare * (number + 1) // len(labels) - spare * number // len(labels)
        is_chosen = first + number in chosen
        ink = grid.theme.accent if is_chosen else grid.theme.plain
        grid.write(x, y, fit(words, room).center(room), ink, inverse=is_chosen)
        targets.add(x, y, room, first + number)
        x += room


def _draw_item(grid: CharGrid, item: Item, chosen: bool, at: Cell, columns: int, targets: Targets) -> None:
    (left, y), theme = at, grid.theme
    lit, unlit = _widget_text(item)
    width = len(lit + unlit)
    room = columns - width - 2 * bool(width)
    value = fit(item.value, max(room - len(item.label) - 1, room // 2))
    words = fit(item.label, room - len(value) - bool(value)).ljust(room - len(value))
    grid.write(left, y, f" {words}{value} ", theme.accent if chosen else theme.plain, inverse=chosen)
    if not chosen:
        grid.write(left + 1 + len(words), y, value, theme.dim)
    start = left + 1 + columns - width
    grid.write(start, y, lit, theme.accent)
    grid.write(start + len(lit), y, unlit, theme.dim)
    if isinstance(item.widget, Slider | Selector):
        targets.tracks[y] = range(start, start + width)


def _widget_text(item: Item) -> tuple[str, str]:
    """Its bright part, and then its dim one. It reads as well in a terminal with no colour."""
    match item.widget:
        case Switch(is_on):
            return ("on ──●", "") if is_on else ("", "off ●──")
        case Slider() as slider:
            filled = round(slider.share * (_TRACK - 1))
            return "─" * filled + "●", "─" * (_TRACK - 1 - filled)
        case Selector(names, chosen):
            return "".join(f"[{name}]" if at == chosen else f" {name} " for at, name in enumerate(names)), ""
        case Tile(is_done=True):
            return "✓", ""
        case Keys(names):
            return "", ", ".join(names)
    return "", ""
