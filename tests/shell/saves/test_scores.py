import pytest

from ecs_games import Playthrough, load_game
from ecs_games.shell.saves.scores import Scores, table_key

SOKOBAN, ROOM = load_game("sokoban"), "#######\n#@$  .#\n#######\n"


@pytest.fixture
def key(write):
    def key(file, room=ROOM):
        levels = SOKOBAN.read_levels(write(file, f"; Level 1\n{room}\n; Level 2\n{room}"))
        return table_key(Playthrough(SOKOBAN, levels))

    return key


def values(key):
    return [entry.value for entry in Scores(pytest.fail).table(key)]


def test_levels_of_one_name_keep_separate_scores(key):
    keys = key("a/set.sok"), key("a/other.sok"), key("b/set.sok", ROOM.replace("$ ", " $"))
    for value in range(36):
        Scores(pytest.fail).enter(keys[value % 3], value, "A", fewest=True)
    assert [values(each) for each in keys] == [list(range(first, 30, 3)) for first in range(3)]
    assert values(key("moved/set.sok")) == values(keys[0])


def test_a_table_from_before_they_were_separate_still_shows(key):
    scores = Scores(pytest.fail)
    scores.enter("sokoban/own/Level 1", 7, "OLD", fewest=True)
    scores.rename(key("a.sok"), scores.enter(key("a.sok"), 3, "?", fewest=True), "NEW")
    assert [entry.name for entry in scores.table(key("a.sok"))] == ["NEW", "OLD"]
    assert values(key("b.sok")) == [7]
