"""A terminal's worth of characters, and the least output that turns one such grid into the next."""

from copy import copy
from typing import NamedTuple

import blessed

from ecs_games.frontends.shared.columns import by_column
from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.terminal.glyphs import ASCII
from ecs_games.scene.colors import Rgb, mix

_MOST_STYLES = 4096


class Char(NamedTuple):
    text: str
    """A character with its marks, or nothing in the second column of a wide one."""
    ink: Rgb
    paper: Rgb
    inverse: bool = False
    bold: bool = False


class CharGrid:
    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.rows = [[Char(" ", theme.plain, theme.page)] * width for _ in range(height)]

    def for_board(self, dark: bool) -> "CharGrid":
        """The same characters, to be written to in the board's theme."""
        grid = copy(self)
        grid.theme = self.theme.for_board(dark)
        return grid

    def write(
        self,
        x: int,
        y: int,
        text: str,
        ink: Rgb,
        paper: Rgb | None = None,
        inverse: bool = False,
        bold: bool = False,
    ) -> None:
        """Every character passes through here, and none that a terminal would obey gets further."""
        if not 0 <= y < self.height:
            return
        row, columns = self.rows[y], by_column(text)
        start, stop = max(x, 0), min(x + len(columns), self.width)
        if start >= stop:
            return
        for edge in (start, stop):
            if edge < self.width and not row[edge].text:
                # Half of a wide character cannot be shown.
                row[edge - 1 : edge + 1] = [row[edge]._replace(text=" ")] * 2
        for at in range(start, stop):
            row[at] = Char(columns[at - x], ink, paper or row[at].paper, inverse, bold)
        if not row[start].text:
            row[start] = row[start]._replace(text=" ")
        if columns[stop - x : stop - x + 1] == ("",):
            row[stop - 1] = row[stop - 1]._replace(text=" ")

    def paint_half(self, x: int, half_row: int, color: Rgb, share: float) -> None:
        """Mix a colour into the upper or lower half of a character, which becomes a block."""
        y, lower = divmod(half_row, 2)
        if not (0 <= x < self.width and 0 <= y < self.height):
            return
        old = self.rows[y][x]
        inked = [old.inverse or old.text in blocks for blocks in ("█▀", "█▄")]
        colors = [old.ink if each else old.paper for each in inked]
        colors[lower] = mix(colors[lower], color, share)
        # A whole block, so that both halves show in a terminal with no colour.
        text = "█" if colors[0] == colors[1] else "▀▄"[lower]
        self.write(x, y, text, colors[lower], old.paper if text == "█" else colors[not lower])

    def centre(self, y: int, text: str, ink: Rgb) -> None:
        self.write((self.width - len(by_column(text))) // 2, y, text, ink)

    def box(self, x: int, y: int, width: int, height: int, paper: Rgb) -> None:
        inside = width - 2
        lines = [f"┌{'─' * inside}┐", *[f"│{' ' * inside}│"] * (height - 2), f"└{'─' * inside}┘"]
        for at, line in enumerate(lines, y):
            self.write(x, at, line, self.theme.edge, paper)


class AnsiWriter:
    """Gives the escape codes that turn the grid last shown into the next."""

    def __init__(self, terminal: blessed.Terminal, colors: int, encoding: str) -> None:
        self._terminal, self._colors, self._has_unicode = terminal, colors, "utf" in encoding.lower()
        self._shown: CharGrid | None = None
        self._styles: dict[tuple[object, ...], str] = {}

    def forget(self) -> None:
        self._shown = None

    def changes(self, grid: CharGrid) -> str:
        before = self._shown
        if before is not None and (before.width, before.height) != (grid.width, grid.height):
            before = None
        out, style, cursor = [] if before else ["\x1b[0m\x1b[2J"], None, None
        for y, row in enumerate(grid.rows):
            if before and before.rows[y] == row:
                continue
            for x, char in enumerate(row):
                if (before and before.rows[y][x] == char) or (self._has_unicode and not char.text):
                    continue
                if cursor != (x, y):
                    out.append(f"\x1b[{y + 1};{x + 1}H")
                if (wanted := self._style(char)) != style:
                    out.append(style := wanted)
                out.append(char.text if self._has_unicode else char.text[:1] or " ")
                # Terminals differ in how wide they draw other scripts, so the next place is then spelled out.
                cursor = (x + 1, y) if len(char.text) == 1 and not "\u0530" <= char.text < "\u2000" else None
        self._shown = grid
        text = "".join(out)
        return text if self._has_unicode else text.translate(ASCII).encode("ascii", "replace").decode()

    def _style(self, char: Char) -> str:
        key = char[1:]
        if key not in self._styles:
            if len(self._styles) >= _MOST_STYLES:
                self._styles.clear()
            colors = self._color(char.ink, 30) + self._color(char.paper, 40) if self._colors else ""
            self._styles[key] = f"\x1b[0{colors}{';7' * char.inverse}{';1' * char.bold}m"
        return self._styles[key]

    def _color(self, color: Rgb, base: int) -> str:
        if self._colors > 256:
            return f";{base + 8};2;{color[0]};{color[1]};{color[2]}"
        if self._colors == 256:
            return f";{base + 8};5;{self._terminal.rgb_downconvert(*color)}"
        # By hue, because the nearest of eight colours to most of ours is black or white.
        brightest = max(color)
        index = sum((part > 0.62 * brightest) << bit for bit, part in enumerate(color)) if brightest > 80 else 0
        return f";{base + index}"
