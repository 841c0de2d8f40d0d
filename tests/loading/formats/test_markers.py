import pytest

from ecs_games import load_game

GAMES = {name: load_game(name) for name in ("pacman", "sokoban")}


def marked(rows, width=4):
    return f"; begin level ({width} wide)\n{rows}; end level\n"


def read(game, text):
    levels, problems = GAMES[game].parse_levels(text, "m.txt")
    assert problems == []
    return levels


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "text",
    [
        marked("\n .\n; a remark\n\n"),
        marked(",,,\n,.,,\n,,,\n"),
        '; begin level (4 wide),,,\n,,,\n,.,,\n,,,\n"; end level",,,\n',
        '"; begin level (4 wide)";;;\n;;;\n;.;;\n;;;\n; end level;;;\n',
    ],
)
def test_every_line_between_markers_is_a_row(game, text):
    [level] = read(game, text)
    assert (level.rows, level.width) == (("    ", " .  ", "    "), 4)


@pytest.mark.parametrize("game", GAMES)
def test_markers_part_levels_that_have_no_player_and_leave_their_titles(game):
    levels = read(game, "; One\n" + marked("####\n") + "\n; Two\n" + marked("######\n"))
    assert [(each.title, each.rows) for each in levels] == [("One", ("####",)), ("Two", ("######",))]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("\n; begin level (4 wide)\n#P.#\n", "2:1: error: this level never ends"),
        ("; begin level (4 wide)\n#P.#\n" + marked("#P.#\n"), "1:1: error: this level never ends"),
        (marked("#P.#\n", 99999), "1:1: error: this level is over the limit"),
        (marked("\n" * 200, 1000) * 30, "4041:1: error: this level is over the limit"),
        ("; begin level 4\n#P.G#\n; end level\n", "3:1: warning: no level has begun"),
    ],
    ids=["open", "nested", "wide", "many", "mistyped"],
)
def test_a_fault_is_shown_at_its_marker(text, start):
    [problem] = GAMES["pacman"].examine_text(text, "m.txt")[1]
    assert str(problem).startswith(f"m.txt:{start}")
