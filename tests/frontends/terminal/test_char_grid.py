import blessed
import pyte
import pytest

from ecs_games import Game, Playthrough
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal.char_grid import AnsiWriter, CharGrid
from ecs_games.frontends.terminal.layout import lay_out
from ecs_games.shell.screen import Item, Line, Panel, Screen
from ecs_games.systems import render

DARK = THEMES["dark"]
WORDS = ["Łódź", "Ελλάδα", "Москва", "東京タワー", "서울", "ไม่มา", "שלום", "🐍 go", "Lo\u0301dz\u0301"]


def emulated(*grids, encoding="utf-8"):
    """What each column of a terminal holds, after it has been sent these in turn."""
    screen = pyte.Screen(grids[0].width, grids[0].height)
    stream, painter = pyte.Stream(screen), AnsiWriter(blessed.Terminal(), 0, encoding)
    for grid in grids:
        stream.feed(painter.changes(grid))
    return [[screen.buffer[y][x].data for x in range(screen.columns)] for y in range(screen.lines)]


def line(*writes):
    grid = CharGrid(6, 1, DARK)
    for x, text in writes:
        grid.write(x, 0, text, DARK.plain)
    return grid


def test_names_in_any_script_show_and_their_scores_line_up():
    lines, items = (tuple(sort(words, value="900") for words in WORDS) for sort in (Line, Item))
    rows = emulated(lay_out(Screen(panel=Panel("東京", lines, items)), 80, 30, DARK).grid)
    scored = [row for row in rows if "9" in row]
    assert len({(row.index("9"), *(x for x, char in enumerate(row) if char == "│")) for row in scored}) == 1
    shown = [*WORDS[:-1], "Lódź"] * 2
    assert all(words in "".join(row) for words, row in zip(shown, scored, strict=True))


def test_a_wide_glyph_label_and_gauge_keep_the_board_in_line():
    kinds = {"a": {"look": "dragon"}, "b": {"look": "plate", "label": "将棋の駒です"}}
    art, legend = {"dragon": {"pixels": "#", "glyph": "龍"}}, {"a": "a", "b": "b"}
    game = Game("g", levels="ab\n", legend=legend, kinds=kinds, art=art, hud=["得点 {score}"])
    rows = emulated(lay_out(Screen(render(Playthrough(game).world), "将棋"), 80, 24, DARK).grid)
    assert len({tuple(x for x, char in enumerate(row) if char == "│") for row in rows if "│" in row}) == 1
    assert all(words in "".join(map("".join, rows)) for words in ("龍", "将棋の…", "得点 0"))


@pytest.mark.parametrize(
    ("writes", "shown"),
    [
        ([(0, "東京都"), (1, "x")], " x京都"),
        ([(0, "東京都"), (2, "x")], "東x 都"),
        ([(0, "東京都"), (1, "大")], " 大 都"),
        ([(-1, "東京都府")], " 京都 "),
    ],
)
def test_half_a_character_is_never_left(writes, shown):
    assert "".join(emulated(line((0, "東京都")), line(*writes))[0]) == shown


def test_a_terminal_with_only_ascii_stays_in_line():
    assert "".join(emulated(line((0, "abcdef")), line((0, "東x─")), encoding="ascii")[0]) == "? x-  "
