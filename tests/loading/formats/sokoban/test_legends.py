import re

import pytest

from ecs_games import LoadError, load_game

SOKOBAN = load_game("sokoban")
LEVELS = ["  #####\n###---#\n#@$-.-#\n#-$-.-#\n#######", "######\n#@-$.#\n######"]


def messages(text):
    try:
        return [each.message for each in SOKOBAN.examine_text(text, "set.txt")[1]]
    except LoadError as error:
        return [each.message for each in error.problems]


@pytest.mark.parametrize(
    "legend", ["#PB. ", "#PBG ", "#@ox ", "#@*. ", "#@$X.", "WPBG ", "XSC.-", "#pbg ", "12340"]
)
def test_another_legend_is_worked_out_and_pasting_it_mends_the_file(legend):
    text = "\n\n".join(LEVELS).translate(str.maketrans("#@$.-", legend)) + "\n"
    [message] = set(messages(text))
    levels, problems = SOKOBAN.examine_text(
        f"+++\n{re.search('legend = {.*}', message)[0]}\n+++\n{text}", "set.txt"
    )
    counts = [[SOKOBAN.world(level).count(kind) for kind in ("keeper", "crate", "goal")] for level in levels]
    assert (problems, counts) == ([], [[1, 2, 2], [1, 1, 1]])
    assert SOKOBAN.world(levels[1]).at(3, 1, "crate")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("#@$$. #", "2 of crate and 1 of goal"),
        ("#@$Q..#", 'unknown character "Q"'),
        ("#@$Q. #", "unknown character"),
    ],
)
def test_a_slip_is_no_other_legend_and_gets_one_message(row, words):
    [message] = messages(f"#######\n{row}\n#     #\n#######\n")
    assert words in message
