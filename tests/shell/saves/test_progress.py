import json
import shutil
from pathlib import Path

import pytest

from ecs_games.play.replay import open_replay
from ecs_games.shell.pages.main_menu import MainMenu
from ecs_games.shell.pages.opening import opening_page
from ecs_games.shell.watched_game import WatchedGame

SAMPLE = Path(__file__).parents[2] / "formats/second-release/progress"
FILE = Path("home/progress/own%2Fmanor.json")


@pytest.fixture
def sit_down(console):
    """Each time on a new console, as after a new launch."""
    shutil.copytree(SAMPLE / "manor", "manor")

    def sit_down(keys="", go_on=False, **options):
        fresh = type(console)()
        fresh.open(opening_page(fresh, WatchedGame("./manor"), **options))
        if go_on:
            fresh.choose("Continue")
        for key in keys.split():
            fresh.tap(key)
            fresh.wait(0.1)
        return fresh, fresh.pages[0]

    return sit_down


@pytest.fixture
def left(sit_down):
    console, page = sit_down("left left left left")
    console.quit()
    return page.play


def test_a_short_game_keeps_no_place(sit_down):
    sit_down("left")[0].quit()
    assert not FILE.exists()


def test_a_game_goes_on_to_its_end_and_is_then_forgotten(left, sit_down):
    console, page = sit_down(go_on=True, record=Path("r.json"))
    assert page.play.world.digest() == left.world.digest()
    for _ in range(9):
        console.tap("right")
        console.wait(0.1)
    assert (page.play.status, page.ranking.counts) == ("won", True)
    console.quit()
    replay = open_replay(Path("r.json"), "./manor")
    assert replay.difference(replay.start()) is None
    _, page = sit_down()
    assert (page.can_continue, page.progress.marks(page.play.levels)) == (False, ["", "", "solved"])


def test_a_place_is_ranked_once_and_an_undo_is_not_forgotten(left, sit_down):
    first, page = sit_down(go_on=True)
    assert page.ranking.counts
    assert not sit_down(go_on=True)[1].ranking.counts
    first.quit()
    console, page = sit_down("right", go_on=True)
    assert page.ranking.counts
    console.tap("z")
    console.quit()
    assert not sit_down(go_on=True)[1].ranking.counts


def test_a_changed_level_is_refused_and_the_place_is_kept(left, sit_down):
    level, before = Path("manor/levels/3-yard.txt"), FILE.read_bytes()
    level.write_text(level.read_text().replace("  $", " $ "))
    console, page = sit_down(go_on=True)
    assert "have changed" in console.messages[0]
    assert (page.play.world.tick, FILE.read_bytes()) == (0, before)


@pytest.mark.parametrize("text", ['{"version": 1, "place": 3}', '{"version": 1, "pla', '{"version": 2}'])
def test_a_damaged_or_newer_file_is_never_lost(left, sit_down, text):
    FILE.write_text(text)
    console, _ = sit_down("left left left")
    console.quit()
    assert console.messages
    assert text in [path.read_text() for path in FILE.parent.iterdir()]


def test_the_first_format_still_opens(sit_down):
    FILE.parent.mkdir(parents=True)
    shutil.copy(SAMPLE / "progress.json", FILE)
    console, page = sit_down("right right", go_on=True)
    assert (page.play.level.title, page.play.world.variables["keys"], console.messages) == ("Hall", 1, [])
    assert json.loads(FILE.read_text())["version"] == 1


def test_the_main_menu_offers_to_continue(console):
    console.open(MainMenu(console))
    console.choose("Sokoban")
    console.tap("enter")
    for key in ("left", "right", "up", "down") * 6:
        console.tap(key)
    digest = console.pages[-1].play.world.digest()
    console.pages[-1].leave()
    console.choose("Continue")
    assert console.pages[-1].play.world.digest() == digest
