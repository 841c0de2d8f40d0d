"""A terminal's worth of characters, and the least output that turns one such grid into the next."""

import unicodedata
from typing import NamedTuple

import blessed

from ecs_games.frontends.shared.theme import Theme
from ecs_games.frontends.terminal.glyphs import ASCII
from ecs_games.scene.colors import Rgb, mix

_MOST_STYLES = 4096


class Char(NamedTuple):
    text: str
    ink: Rgb
    paper: Rgb
    inverse: bool = False
    bold: bool = False


class CharGrid:
    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.rows = [[Char(" ", theme.plain, theme.page)] * width for _ in range(height)]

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
        row = self.rows[y]
        for at, char in enumerate(text, x):
            if 0 <= at < self.width:
                row[at] = Char(
                    char if " " <= char <= "~" else _one_column(char),
                    ink,
                    paper or row[at].paper,
                    inverse,
                    bold,
                )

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
        self.rows[y][x] = Char(text, colors[lower], old.paper if text == "█" else colors[not lower])

    def centre(self, y: int, text: str, ink: Rgb) -> None:
        self.write((self.width - len(text)) // 2, y, text, ink)

    def box(self, x: int, y: int, width: int, height: int, paper: Rgb) -> None:
        inside = width - 2
        lines = [f"┌{'─' * inside}┐", *[f"│{' ' * inside}│"] * (height - 2), f"└{'─' * inside}┘"]
        for at, line in enumerate(lines, y):
            self.write(x, at, line, self.theme.edge, paper)


def _one_column(char: str) -> str:
    narrow = unicodedata.east_asian_width(char) not in "WF" and not unicodedata.category(char).startswith("M")
    return char if char.isprintable() and narrow else "?"


class Painter:
    def __init__(self, terminal: blessed.Terminal, colors: int, encoding: str) -> None:
        self._terminal, self._colors, self._encoding = terminal, colors, encoding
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
                if before and before.rows[y][x] == char:
                    continue
                if cursor != (x, y):
                    out.append(f"\x1b[{y + 1};{x + 1}H")
                if (wanted := self._style(char)) != style:
                    out.append(style := wanted)
                out.append(char.text)
                cursor = (x + 1, y)
        self._shown = grid
        text = "".join(out)
        return (
            text
            if "utf" in self._encoding.lower()
            else text.translate(ASCII).encode("ascii", "replace").decode()
        )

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
