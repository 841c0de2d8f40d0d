import shutil
from pathlib import Path

import pytest

from ecs_games import load_game
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.saves.progress import Progress
from ecs_games.shell.watched_game import WatchedGame


def test_only_the_mode_that_was_won_is_marked(launch):
    sitting = launch("four")
    for column in (0, 1, 0, 1, 0, 1, 0):
        sitting.click(column, 1)
        sitting.wait(1)
    assert sitting.marks == ["solved", "", "", ""]


def test_only_the_generated_floor_that_was_won_is_marked(launch):
    sitting = launch("dungeon")
    sitting.progress(sitting.play.game).solve(sitting.play.levels[4], sitting.play.levels)
    assert sitting.marks == ["", "", "", "", "solved"]


def test_a_mark_follows_a_renamed_level_and_not_a_copied_or_redrawn_one(launch, mygame, change):
    game = mygame()
    launch(game, "right right").quit()
    Path("mygame/levels/1-hall.txt").rename("mygame/levels/1-porch.txt")
    assert launch(game).marks == ["solved", ""]
    Path("mygame/levels/1-porch.txt").rename("mygame/levels/1-hall.txt")
    shutil.copy("mygame/levels/1-hall.txt", "mygame/levels/3-twin.txt")
    assert launch(game).marks == ["solved", "", ""]
    change("mygame/levels/1-hall.txt", "@k", "@ k")
    assert launch(game).marks[0] == ""


def test_an_old_mark_shows_only_where_it_can_be_of_one_level(launch, release):
    shutil.copytree(release / "home", "home")
    assert launch("sokoban").marks[:2] == ["solved", ""]
    assert launch("four").marks == [""] * 4


@pytest.mark.parametrize("text", ['{"version": 1, "place": 3}', '{"version": 1, "pla', '{"version": 2}'])
def test_a_damaged_or_newer_file_is_never_lost(launch, write, text):
    file = write("home/progress/2048.json", text)
    sitting = launch("2048", "left down right")
    sitting.quit()
    assert sitting.messages
    assert text in [path.read_text() for path in file.parent.iterdir()]


def test_of_levels_in_a_game_file_with_one_picture_only_the_one_that_was_won_is_marked(write):
    levels = 'levels = ["@\\n", "+++\\nlives = 2\\n+++\\n@\\n"]'
    game = load_game(write("game.toml", f'{levels}\nlegend."@" = "hero"\nkinds.hero.player = true'))
    Progress("game", pytest.fail).solve(game.levels[1], game.levels)
    assert Progress("game", pytest.fail).marks(game.levels) == ["", "solved"]


def test_levels_that_differ_only_in_their_order_are_marked_apart(console, write):
    text = 'clock = "turn"\nlevels = ["@\\n", "@\\n", "@\\n"]\nlegend."@" = "hero"\nkinds.hero.player = true\n'
    watched = WatchedGame(write("game.toml", text + 'rules = [{ action = "up", do = "win" }]'), index=2)
    console.open(game_page(console, watched))
    console.type("up")
    assert console.progress(watched.game).marks(watched.all_levels) == ["", "solved", ""]


def test_a_mark_outlasts_a_change_of_rules(mygame, change):
    levels = load_game(mygame()).levels
    Progress("game", pytest.fail).solve(levels[1], levels)
    change("mygame/game.toml", "score +10", "score +3")
    assert Progress("game", pytest.fail).marks(load_game("./mygame").levels) == ["", "solved"]


def test_marks_from_two_windows_add_up(mygame):
    levels = load_game(mygame()).levels
    for progress, level in zip([Progress("game", pytest.fail) for _ in levels], levels, strict=True):
        progress.solve(level, levels)
    assert Progress("game", pytest.fail).marks(levels) == ["solved", "solved"]


@pytest.mark.parametrize("solved", ['"abc"', "[3]"])
def test_marks_that_are_not_a_list_of_text_are_damage(write, solved):
    write("home/progress/game.json", f'{{"version": 1, "solved": {solved}}}')
    warnings = []
    assert (Progress("game", warnings.append).solved, len(warnings)) == ([], 1)


def test_of_a_level_that_is_given_twice_only_the_one_that_was_won_is_marked(write):
    game = load_game(
        write("game.toml", 'levels = ["@\\n", "@\\n"]\nlegend."@" = "hero"\nkinds.hero.player = true')
    )
    Progress("game", pytest.fail).solve(game.levels[1], game.levels)
    assert Progress("game", pytest.fail).marks(game.levels) == ["", "solved"]
