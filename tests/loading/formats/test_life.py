import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_games import load_game
from ecs_games.components import Automaton
from ecs_games.loading.formats.life.seeding import to_rle
from ecs_games.systems.life.bitboards import live_cells, paint

LIFE = load_game("life")
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def read(text):
    [level], _ = LIFE.parse_levels(text, "p.rle")
    return level.placed[0].components[0]


def shape(automaton):
    cells = set(live_cells(automaton))
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top) for x, y in cells}


@pytest.mark.parametrize(
    "text",
    [
        "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "  bo$2b\n  o$3\no!\nand then some prose",
        "x=1,y=1\r\nbA$2bx$3o!",
        "!Name: Glider\n.O\n..O\nOOO",
        "#Life 1.05\n#P -1 -1\n.*\n..*\n#P -1 1\n***",
        "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1",
    ],
)
def test_each_format_gives_the_same_glider(text):
    assert shape(read(text)) == GLIDER


@pytest.mark.parametrize("rule", ["B36/S23", "b36/s23", "s23/b36", "23/36", "HighLife"])
def test_each_spelling_gives_the_same_rule(rule):
    automaton = read(f"x = 1, y = 1, rule = {rule}\no!")
    assert (automaton.born, automaton.survives) == ((3, 6), (2, 3))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no pattern"),
        ("Dear diary", "unknown character"),
        ("x = 3, y = 3\nbo$2b", "cut short"),
        ("x = 1, y = 1\n99999999999o!", "over the limit"),
        ("x = 1, y = 1, rule = 23/3/4\no!", '"23/3/4" has more than two states'),
        ("x = 1, y = 1, rule = B2/S34H\no!", "hexagonal"),
        ("x = 1, y = 1, rule = B03/S2\no!", "birth with 0"),
        ("x = 1, y = 1, rule = B3/S23:K9,9\no!", "Klein bottle"),
        ("x = 5, y = 1, rule = B3/S23:T3,3\n5o!", "at least as large"),
    ],
)
def test_what_cannot_be_read_is_an_error_and_never_an_empty_board(text, words):
    levels, [problem] = LIFE.examine_text(text, "p.rle")
    assert (levels, words in problem.message) == ([], True), problem


@given(st.sets(st.tuples(st.integers(0, 130), st.integers(0, 5))), st.sampled_from([None, (140, 9)]))
def test_saving_and_opening_gives_the_same_grid(cells, size):
    before = Automaton("cell", (3, 6), (), size=size, wraps=bool(size))
    paint(before, [(x, y, 1) for x, y in cells])
    after = read(to_rle(before, "caf\u00e9"))
    assert after == before if size else (shape(after), after.born) == (shape(before), (3, 6))
