"""Draw a panel in characters."""

from ecs_games.frontends.shared.wording import fit, rows_of, window_around, wrap_lines
from ecs_games.frontends.terminal.char_grid import CharGrid
from ecs_games.shell.screen import Line, Panel


def _notes_beside(grid: CharGrid, panel: Panel, left: int) -> bool:
    """Along the top, where they leave a long menu its rows. False if they are too long for that."""
    width = grid.width - left - 2
    notes = wrap_lines(tuple(note._replace(rows=1) for note in panel.notes if note.text), max(width, 4))
    if len(notes) > 3 or any(note.value for note in notes):
        return False
    for row, note in enumerate(notes):
        grid.write(left, row, f" {note.text:{width}} ", grid.theme.tone(note.tone), grid.theme.page)
    return True


def draw_panel(grid: CharGrid, panel: Panel, at_side: bool) -> dict[int, tuple[range, int]]:
    theme, targets = grid.theme, {}
    columns = max(min(panel.columns, grid.width - 4), 4)
    lines, notes = wrap_lines(panel.lines, columns), wrap_lines(panel.notes, columns)
    heading = [Line(row, "accent") for row in (*rows_of(panel.title, columns), "")] if panel.title else []
    room = grid.height - 3 - len(heading)
    is_crowded = panel.place == "side" and not lines and 0 <= room - len(panel.items) <= len(notes)
    if is_crowded and _notes_beside(grid, panel, columns + 4):
        notes, at_side = [], True
    shown = window_around(
        panel.selected,
        len(panel.items),
        max(room - len(lines) - len(notes) - bool(notes) - bool(lines), min(room, 4)),
    )
    lines = [*lines, Line("")] if lines and shown else lines
    lines = lines[: max(room - len(shown), 0)]
    notes = [Line(""), *notes][: max(room - len(shown) - len(lines), 0)] if notes else []
    height = len(heading) + len(lines) + len(shown) + len(notes) + 2
    left = 0 if at_side else (grid.width - columns - 4) // 2
    y = grid.height - 1 - height if panel.place == "below" else (grid.height - 1 - height) // 2
    grid.box(left, y, columns + 4, height, theme.panel)
    goes_on = {shown[0], shown[-1]} - {0, len(panel.items) - 1, panel.selected} if shown else set()
    items = [
        Line(panel.items[at].label, value="..." if at in goes_on else panel.items[at].value) for at in shown
    ]
    rows = [
        *((line, None) for line in (*heading, *lines)),
        *zip(items, shown, strict=True),
        *((n, None) for n in notes),
    ]
    for row, (line, index) in enumerate(rows, y + 1):
        value = fit(line.value, columns // 2 + 4)
        text = fit(line.text, columns - len(value)).ljust(columns - len(value)) + value
        chosen = index == panel.selected
        grid.write(
            left + 1, row, f" {text} ", theme.accent if chosen else theme.tone(line.tone), inverse=chosen
        )
        if index is not None:
            targets[row] = (range(left, left + columns + 4), index)
    return targets
