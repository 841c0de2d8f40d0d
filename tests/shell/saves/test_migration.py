import json
import shutil
from pathlib import Path

import pytest

from ecs_games.shell.editing.files.library import saved_levels
from ecs_games.shell.saves.scores import table_key

ALL = (True, ["solved", "solved"], [20], ("j",), ["My Level 1"])


@pytest.fixture(autouse=True)
def old_data(apart, release):
    shutil.copytree(release / "home", "home")


@pytest.fixture
def no_old_save():
    file = Path("home/progress/own%2Fmygame.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"place": None}))


@pytest.fixture
def sibling(mygame, change):
    """Another game from the same start: its name and its levels are the same, and its rules are not."""
    game = mygame("bob/mygame")
    change("bob/mygame/game.toml", "score +10", "score +7")
    return game


def kept(sitting):
    play = sitting.play
    scores = [entry.value for entry in sitting.scores.table(table_key(play))]
    return sitting.is_welcomed, sitting.marks, scores, sitting.bindings(play)["up"], [*saved_levels(play.game)]


def has_nothing(sitting):
    is_welcomed, marks, scores, keys, levels = kept(sitting)
    return not (is_welcomed or any(marks) or scores or "j" in keys or levels)


@pytest.mark.parametrize("top", ["", "# A comment\n", 'id = "added"\n'])
def test_everything_is_carried_over_once_and_the_old_files_stay(launch, mygame, release, top):
    game = mygame(top=top)
    assert kept(launch(game)) == kept(launch(game)) == ALL
    sitting = launch(game).go_on()
    assert (sitting.play.number, sitting.play.score, sitting.messages) == (2, 20, [])
    assert sitting.press("r").play.score == 10
    sitting.press("right right right right").quit()
    assert not launch(game).is_welcomed
    old = "home/progress/own%2Fmygame.json"
    assert Path(old).read_bytes() == (release / old).read_bytes()


def test_it_goes_to_the_game_that_made_it_whichever_is_opened_first(launch, mygame, sibling):
    assert has_nothing(launch(sibling))
    assert kept(launch(mygame())) == ALL
    assert has_nothing(launch(sibling))
    assert has_nothing(launch(mygame("twin/mygame")))


def test_with_no_save_it_goes_to_a_game_that_has_its_levels(launch, mygame, write, no_old_save):
    assert has_nothing(launch(write("other/mygame/game.toml", 'extends = "snake"').parent))
    assert kept(launch(mygame())) == (False, *ALL[1:])


def test_the_player_can_import_what_went_to_another_game(launch, mygame, sibling, no_old_save):
    launch(sibling)
    sitting = launch(mygame(), "escape")
    assert has_nothing(sitting)
    sitting.choose("Import old scores")
    sitting.choose("Import them")
    assert kept(launch("./mygame")) == (False, *ALL[1:])


def test_the_player_is_told_of_unclaimed_data_until_it_is_declined(launch, sibling):
    sitting = launch(sibling)
    assert "old scores" in sitting.screen().hint
    sitting.press("escape").choose("Import old scores")
    sitting.choose("They are another's")
    sitting = launch(sibling, "escape")
    assert "old scores" not in sitting.screen().hint + str(sitting.screen().panel.items)


def test_a_game_that_has_changed_since_can_import_its_save(launch, sibling):
    sitting = launch(sibling, "escape")
    sitting.choose("Import old scores")
    sitting.choose("Import them")
    play = launch(sibling).go_on().play
    assert (play.number, play.world.variables["keys"]) == (2, 1)
