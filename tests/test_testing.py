import textwrap

import pytest

from ecs_games.pytest_plugin import pytest_assertrepr_compare
from ecs_games.testing import Picture, picture


def test_a_failure_shows_both_pictures(pytester):
    pytester.makepyfile(r"""
        def test_wrong(play):
            assert play("sokoban", "###\n@$.").picture == "###\n$@."
    """)
    pytester.runpytest_inprocess().stdout.fnmatch_lines(["*got   expected", "*  ###   ###", "*> @$.   $@."])


def test_pictures_that_differ_are_not_equal(world_from):
    drawn = picture(world_from(" @$.", "sokoban"))
    assert (drawn == " @$.  ", drawn == "@$.", drawn != " $@.") == (True, False, True)


@pytest.mark.parametrize(
    ("expected", "board"),
    [
        ("@$", "@$"),
        (" @$", " @$"),
        ("  @\n $", "  @\n $"),
        ("    @$\n", "    @$"),
        ("\n        @$\n         #\n    ", "@$\n #"),
        ("\n        @$\n        ", "@$"),
        ("\n        @$\n", "@$"),
        ("\n      @$\n        ", "@$"),
        ("\n     @$\n     ##", "@$\n##"),
        ("\n\t\t@$\n\t", "@$"),
        ("\n\n        @$\n    ", "\n@$"),
        ("\n         @$\n          #\n    ", " @$\n  #"),
        ("\n       @$\n    ", "   @$"),
        ("\n\t\t @$\n\t", " @$"),
    ],
)
def test_a_string_equals_its_board_and_no_shifted_one(expected, board):
    rows = textwrap.dedent(board).split("\n")
    shifted = ["\n".join((" " * floor + row).rstrip() for row in rows) for floor in range(10)]
    assert [each for each in shifted if Picture(each) == expected] == [board]
    assert [each for each in shifted if expected != Picture(each)] == [e for e in shifted if e != board]


def test_an_indentation_of_two_is_lost_too():
    assert Picture("@$") == "\n      @$\n    "


def test_an_empty_top_row_is_not_taken_for_triple_quotes():
    assert Picture("\n @") == "\n @"
    assert Picture("@") != Picture("\n @")


@pytest.mark.parametrize(
    ("board", "expected", "shown"),
    [
        ("@$\n#", " @$\n #", ["> @$     @$", "> #      #"]),
        ("@$", "\n         @$\n    ", ["> @$     @$"]),
        ("#\n@$", "\n        #\n        $@\n    ", ["  #     #", "> @$    $@"]),
        ("\n #\n @", "\n #\n $", ["        ", "   #     #", ">  @     $"]),
    ],
)
def test_a_failure_marks_just_the_rows_that_differ(board, expected, shown):
    assert pytest_assertrepr_compare("==", Picture(board), expected)[2:] == shown


def test_blank_rows_and_leading_spaces_count(world_from):
    world = world_from("  \n @\n  ", "sokoban")
    assert (world.board.width, world.board.height, len(world.at(1, 1))) == (2, 3, 1)


def test_waiting_in_vain_fails_with_the_picture(play):
    with pytest.raises(AssertionError, match=r"did not happen in 5 ticks; the game is playing:\n@ [$][.]"):
        play("sokoban", "@ $.").until(lambda: False, 5)


def test_a_misspelt_action_is_refused(play):
    with pytest.raises(ValueError, match='did you mean "left"'):
        play("snake").press("lfet")
    with pytest.raises(ValueError, match='did you mean "left"'):
        play("snake").playthrough.step("+lfet")


def test_a_replay_stops_at_a_tick_and_can_be_played_on(cli, replay):
    cli("run", "sokoban", "--index", 1, "--moves", "udr", "--record", "r.json")
    game = replay("r.json", ticks=1)
    assert game.cell("keeper") == (2, 1)
    game.moves("drr")
    assert (game.status, replay("r.json").cell("crate")) == ("won", (4, 2))


def test_moves_come_at_the_pace_of_a_held_key_and_until_takes_words(play):
    game = play("crossing", "O###\nF,,,")
    game.moves("rrr")
    assert (game.world.tick, game.until("some frog on grass and score == 0")) == (25, 0)


def test_kinds_at_gives_all_that_a_picture_hides(play):
    assert play("sokoban", "+$").kinds_at(0, 0) == ["goal", "keeper"]
