"""The slips that people make in typing a maze, and the shapes that only look like slips."""

import pytest

from ecs_games import load_game

PACMAN = load_game("pacman")
ROWS = [
    "###########",
    "#o...1...o#",
    "#.###-###.#",
    " ..#234#.. ",
    "#.#######.#",
    "#....P....#",
    "###########",
]


def problems(rows, game=PACMAN):
    return [str(each).removeprefix("m.txt:") for each in game.examine_text("\n".join(rows), "m.txt")[1]]


def with_line(number, text):
    return [*ROWS[: number - 1], text, *ROWS[number:]]


@pytest.mark.parametrize(
    ("rows", "start"),
    [
        (with_line(2, "#o....1...o#"), "2:12: warning: this row is 12 wide, where the others are 11; take a"),
        (with_line(1, "#" * 13), "1:12: warning: this row is 13 wide, where the others are 11; take 2 cells"),
        (with_line(6, "#....P...#"), "6:11: warning: this row is 10 wide, where the others are 11; put a"),
        (with_line(7, "#" * 10), "7:11: warning: this row is 10 wide"),
        (with_line(6, " #...P.....#"), "6:2: warning: this row starts in column 2, and the others in column 1"),
        ([*ROWS[:5], ROWS[5] + ROWS[6]], "6:12: warning: this row is 22 wide, where the others are 11; break"),
        (with_line(6, "#....P...."), "6:11: warning: this tunnel in the right edge is one-sided"),
        (ROWS[:-1], "6:2: warning: the bottom edge has no wall"),
        (["  " + row for row in ROWS], "1:1: warning: every row is indented by 2"),
        ("\n\n".join(ROWS).split("\n"), "2:1: warning: this blank line counts as a row of floor (so do 5"),
        (with_line(6, "#...#P#...#"), "6:6: error: this pacman is shut in"),
        ([ROWS[0], "#o#..1...o#", "#####-###.#", *ROWS[3:]], "2:2: error: this power pellet cannot"),
        (with_line(4, ROWS[3] + "; tunnel"), "4:12: error: a comment cannot follow a row"),
        (with_line(2, ROWS[1] + " // top"), "2:13: error: a comment cannot follow a row"),
        (with_line(3, "the house\n" + ROWS[2]), '3:1: error: "the house" looks like a note'),
        (with_line(1, "#####|#####"), '1:6: error: unknown character "|"'),
    ],
)
def test_one_slip_is_one_message_at_its_place(rows, start):
    [message] = problems(rows)
    assert message.startswith(start)


def test_an_ellipsis_is_to_be_typed_as_dots():
    [message] = problems([row.replace("...", "\u2026") for row in ROWS])
    assert message.endswith('type "..." in its place')


def test_a_second_maze_with_no_player_is_told_so():
    rows = [*ROWS, "", *(row.replace("P", ".") for row in ROWS)]
    assert problems(rows)[0].startswith("8:1: warning: this blank line does not separate two levels")


SHAPES = {
    "stripped tunnel": [row.rstrip() for row in ROWS],
    "round corners": [" ######### ", *ROWS[1:-1], " #########"],
    "recessed tunnel": ["#######", "#.P.G.#", "##.#.##", " #.#.#", "##.#.##", "  ...", "#######"],
    "jutting tunnel": [" #####", " #P.G#", " #.#.#", "##.#.##", "  ...", "##.#.##", " #...#", " #####"],
    "an L": ["#####", "#P.G#", "#.#.#", "#.#.#####", "#.......#", "#.#####.#", "#.......#", "#########"],
    "no walls": ["P...", "..", ".....G"],
}


@pytest.mark.parametrize("rows", SHAPES.values(), ids=SHAPES)
def test_a_shape_is_no_slip(rows):
    assert not [each for each in problems(rows) if "this row" in each]


def test_rows_may_be_ragged_in_a_game_with_no_tunnels():
    assert problems(["######", "#@$. #", "#    ##", "#    #", "######"], load_game("sokoban")) == []
