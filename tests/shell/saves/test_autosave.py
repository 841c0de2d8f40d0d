"""Continue always works, or is not offered."""

import json
import shutil
from pathlib import Path

import pytest

from ecs_games import Look, Position
from ecs_games.play.replay import open_replay
from ecs_games.play.savegame import unpack
from ecs_games.shell.pages.main_menu import MainMenu

ON_LEVEL_2 = "right right . right"
OLD_SAVES = Path(__file__).parents[2] / "formats/0.2.0/home/progress"


def state(sitting):
    """The level, the hero's column, the score and the keys."""
    play, world = sitting.play, sitting.play.world
    return play.number, world.get(world.every("hero")[0], Position).x, play.score, world.variables["keys"]


@pytest.fixture
def left(launch, mygame):
    launch(mygame(), ON_LEVEL_2).quit()
    return "./mygame"


@pytest.fixture
def manor(release):
    """Three rooms that are remembered. Four steps left take the hero to the cellar."""
    shutil.copytree(release / "progress/manor", "manor")
    return "./manor"


def test_a_game_is_saved_after_one_move_and_not_before(launch):
    launch("2048", ".").quit()
    sitting = launch("2048", "left down")
    digest = sitting.play.world.digest()
    sitting.quit()
    assert launch("2048").go_on().play.world.digest() == digest


@pytest.mark.slow_except("2048", "tetris")
@pytest.mark.parametrize("game", ["2048", "tetris", "pacman"])
def test_a_crash_costs_only_seconds(launch, game):
    killed = launch(game, "left down ." if game == "2048" else "left . . .")
    again = launch(game).go_on()
    assert 0 <= killed.play.world.tick - again.play.world.tick <= 3 * (killed.play.world.rate - 1)
    assert again.play.world.tick > 0


def test_a_crash_in_a_later_room_keeps_the_rooms_before(launch, manor):
    killed = launch(manor, "left . left . left . left .")
    again = launch(manor).go_on()
    assert (again.play.world.digest(), list(again.play.journey.remembered)) == (killed.play.world.digest(), [1])


def test_a_continued_game_is_ranked_and_recorded_and_at_its_end_forgotten(launch, left):
    sitting = launch(left, record=Path("r.json")).go_on().press("right right right .")
    assert "A new record!" in str(sitting.screen().panel.lines)
    sitting.quit()
    replay = open_replay(Path("r.json"), left)
    assert (replay.difference(replay.start()), launch(left).is_welcomed) == (None, False)


def test_a_save_is_ranked_once_and_an_undo_is_not_forgotten(launch, left):
    def counts(sitting):
        return sitting.page.session.run.ranking.counts

    first = launch(left).go_on()
    assert (counts(first), counts(launch(left).go_on())) == (True, False)
    first.quit()
    sitting = launch(left).go_on().press("right")
    assert counts(sitting)
    sitting.press("z").quit()
    assert not counts(launch(left).go_on())


def test_a_level_that_is_played_alone_has_a_save_of_its_own(launch, left, write):
    level = write("long.txt", "@     kE\n")
    launch(left, "right right", level).quit()
    assert state(launch(left, level=level).go_on()) == (1, 2, 0, 0)
    assert state(launch(left).go_on()) == (2, 1, 20, 2)


def test_a_damaged_save_is_not_offered(launch, left):
    [file] = Path("home/progress").glob("*.json")
    data = json.loads(file.read_text())
    data["place"]["state"] = data["place"]["state"][:-40]
    file.write_text(json.dumps(data))
    sitting = launch(left)
    assert (sitting.is_welcomed, "damaged" in sitting.messages[0], sitting.marks[0]) == (False, True, "solved")


# Changes to the game


HARMLESS = {
    "comment": ("game.toml", "clock", "# To do: more rooms\n\ntitle = 'Keys'\nclock"),
    "list": ("game.toml", 'do = "win"', 'do = [ "win" ]'),
    "spacing": ("game.toml", '"keys > 0"', '"keys>0"'),
    "title": ("levels/2-yard.txt", "@", "; The long one\n@"),
    "earlier_picture": ("levels/1-hall.txt", "@kE", "@ kk E"),
    "earlier_rule": ("levels/1-hall.txt", "@kE", "+++\nrules = [{ every = 1, do = 'lose' }]\n+++\n@kE"),
}


@pytest.mark.slow_except("quit-comment", "killed-spacing", "killed-earlier_rule")
@pytest.mark.parametrize(("file", "old", "new"), HARMLESS.values(), ids=HARMLESS)
@pytest.mark.parametrize("is_killed", [False, True], ids=["quit", "killed"])
def test_a_change_that_is_not_to_this_levels_play_spoils_nothing(
    launch, mygame, change, file, old, new, is_killed
):
    sitting = launch(mygame(), f"{ON_LEVEL_2} .")
    is_killed or sitting.quit()
    change(f"mygame/{file}", old, new)
    sitting = launch("./mygame").go_on()
    assert (state(sitting), "changed" in sitting.screen().hint) == ((2, 1, 20, 2), False)
    assert sitting.press("right right right").play.status == "won"


def test_new_art_shows_in_the_saved_game(launch, left, change):
    change("mygame/game.toml", '"face"', '"ghost red"')
    sitting = launch(left).go_on()
    world = sitting.play.world
    assert (state(sitting), world.get(world.every("hero")[0], Look).shape) == ((2, 1, 20, 2), "ghost")


def test_new_art_shows_in_rooms_that_are_remembered(launch, manor, change):
    launch(manor, "left . left . left . left .").quit()
    change("manor/game.toml", "wall slate", "brick red")
    play = (sitting := launch(manor).go_on()).play
    sitting.press("right . right . right .")
    assert (play.number, play.world.get(play.world.every("wall")[0], Look).shape) == (1, "brick")


def test_a_level_added_at_the_end_is_reached(launch, left, write):
    write("mygame/levels/3-more.txt", "@ E\n")
    assert launch(left).go_on().press("right right right .").play.number == 3


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("game.toml", "score +10", "score +3"),
        ("game.toml", "keys > 0", "keys > 1"),
        ("game.toml", 'exit.look = "flag"', "exit.pushable = true"),
        ("levels/2-yard.txt", "@k  E", "@ k E"),
    ],
)
def test_after_a_real_change_the_level_starts_with_what_was_carried(launch, left, change, file, old, new):
    change(f"mygame/{file}", old, new)
    sitting = launch(left).go_on()
    assert (state(sitting), "has changed" in sitting.screen().hint) == ((2, 0, 10, 1), True)
    sitting = launch(left).go_on()
    assert (state(sitting), "has changed" in sitting.screen().hint) == ((2, 0, 10, 1), False)


def test_playing_again_after_a_change_begins_at_the_first_level(launch, left, change):
    change("mygame/game.toml", "score +10", "score +3")
    sitting = launch(left).go_on().press("right right right right .")
    sitting.choose("Play again")
    assert state(sitting) == (1, 0, 0, 0)


def test_the_level_is_found_after_others_are_added_or_removed(launch, left, write):
    write("mygame/levels/0-gate.txt", "@  kE\n")
    play = launch(left).go_on().play
    assert (play.level.title, play.score) == ("Yard", 10)
    Path("mygame/levels/2-yard.txt").unlink()
    assert launch(left).go_on().play.level.title == "Hall"


def test_a_comment_in_python_spoils_nothing_and_a_new_rule_there_does(launch, mygame, write, change):
    game = mygame()
    system = "from ecs_games import Phase, system\n@system(Phase.RULES)\ndef pay(world):\n"
    write("mygame/pay.py", system + "    world.variables['score'] += 1\n")
    launch(game, ON_LEVEL_2).quit()
    change("mygame/pay.py", "(world):\n", '(world):\n    """A point a turn."""\n    # Or two?\n')
    assert state(launch(game).go_on()) == (2, 1, 23, 2)
    change("mygame/pay.py", "+= 1", "+= 2")
    assert state(launch(game).go_on()) == (2, 0, 12, 1)


def test_a_save_whose_level_cannot_start_says_why(launch, left, write):
    system = "from ecs_games import Phase, system\n@system(Phase.START)\ndef check(world):\n"
    write("mygame/check.py", system + "    assert world.variables['keys'] == 0\n")
    sitting = launch(left).go_on()
    assert (len(sitting.pages), "check.py:4" in sitting.messages[0]) == (1, True)


def test_a_tileset_is_part_of_its_level(launch, mygame, write, change):
    game = mygame()
    tiles = "".join(f'<tile id="{n}" type="{kind}"/>' for n, kind in enumerate(("hero", "key", "exit")))
    size = 'tilewidth="8" tileheight="8"'
    write(
        "mygame/set.tsx",
        f'<tileset version="1.8" name="set" {size} tilecount="3" columns="0">{tiles}</tileset>',
    )
    write(
        "mygame/map.tmx",
        f"""<map version="1.8" orientation="orthogonal" renderorder="right-down" width="5" height="1" {size}>
        <tileset firstgid="1" source="set.tsx"/>
        <layer id="1" name="all" width="5" height="1"><data encoding="csv">1,0,2,0,3</data></layer></map>""",
    )
    change("mygame/game.toml", "levels/*.txt", "map.tmx")
    launch(game, "right").quit()
    change("mygame/set.tsx", "<tile ", "\n<tile ")
    assert state(launch(game).go_on()) == (1, 1, 0, 0)
    change("mygame/set.tsx", '"key"', '"exit"')
    sitting = launch(game).go_on()
    assert (state(sitting), sitting.play.world.count("key")) == ((1, 0, 0, 0), 0)


def test_the_players_and_the_remembered_rooms_outlast_a_change_of_rules(launch, manor, change):
    change("manor/game.toml", "[kinds]", "components = { purse = { coins = 0 } }\n[kinds]\nunused = {}")
    change("manor/game.toml", "player = true", "player = true, purse = {}")
    change("manor/game.toml", "rules = [", 'rules = [{ who = "hero", action = "left", do = "self.coins +1" },')
    sitting = launch(manor, "left . left . left . left .")
    start = sitting.play.at_level_start().world
    sitting.quit()
    change("manor/game.toml", "unused = {}", "")
    play = launch(manor).go_on().play

    def hero(world):
        [entity] = world.every("hero")
        return world.get(entity, Position).cell, world.get(entity, world.component_types["purse"]).coins

    assert (play.number, hero(play.world), list(play.journey.remembered)) == (2, hero(start), [1])
    assert hero(start)[1] > 0


def test_a_run_that_cannot_be_replayed_is_not_recorded(launch, left, change):
    change("mygame/game.toml", "score +10", "score +3")
    sitting = launch(left, record=Path("r.json")).go_on().press("right")
    sitting.quit()
    assert ("cannot be recorded" in sitting.messages[0], Path("r.json").exists()) == (True, False)


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [("[kinds]", "# A note\n[kinds]", True), ("purse = {}", "purse.coins = 7", False)],
)
def test_a_reload_keeps_the_players_and_the_rooms_unless_a_kind_has_changed(
    launch, manor, change, old, new, is_kept
):
    change("manor/game.toml", "[kinds]", "components.purse.coins = 0\n[kinds]")
    change("manor/game.toml", "player = true", "player = true, purse = {}")
    change("manor/game.toml", "rules = [", 'rules = [{ who = "hero", action = "left", do = "self.coins +1" },')
    sitting = launch(manor, "left left left left .")

    def coins(world):
        return world.get(world.every("hero")[0], world.component_types["purse"]).coins

    carried = coins(sitting.play.at_level_start().world)
    change("manor/game.toml", old, new)
    sitting.press(". up").quit()
    play = launch(manor).go_on().play
    assert (coins(play.world), list(play.journey.remembered)) == ((carried, [1]) if is_kept else (7, []))
    assert carried not in (0, 7)


def test_a_puzzle_that_is_lost_continues_from_the_start_of_that_level(launch, mygame, change):
    game = mygame()
    change("mygame/game.toml", "rules = [", 'rules = [{ action = "up", do = "lose" },')
    launch(game, "right up").quit()
    assert not launch(game).is_welcomed
    launch(game, f"{ON_LEVEL_2} up").quit()
    sitting = launch(game).go_on()
    assert (state(sitting), sitting.page.session.run.ranking.counts) == ((2, 0, 10, 1), False)


def test_a_window_that_was_left_idle_does_not_take_back_what_another_has_played(launch, left):
    at_title, idle = launch(left), launch(left).go_on()
    launch(left).go_on().press("right").quit()
    idle.press("escape").quit()
    assert state(at_title.go_on()) == (2, 2, 20, 2)
    launch(left).go_on().press("right right").quit()
    at_title.quit()
    assert not launch(left).is_welcomed


def test_saving_a_file_in_play_keeps_what_was_carried(launch, mygame, change):
    sitting = launch(mygame(), ON_LEVEL_2)
    change("mygame/game.toml", "score +10", "score +3")
    assert state(sitting.press(". right")) == (2, 1, 13, 2)


@pytest.mark.slow_except("sokoban", "snake")
@pytest.mark.parametrize("name", sorted(each.stem for each in OLD_SAVES.iterdir() if "%" not in each.name))
def test_a_save_from_version_0_2_continues_in_a_reworded_game(launch, write, name):
    data = json.loads((OLD_SAVES / f"{name}.json").read_text())
    data["place"]["edition"] = "of other words"
    write(f"home/progress/{name}.json", json.dumps(data))
    assert launch(name).go_on().play.world.digest() == unpack(data["place"]["state"])["digest"]


def test_a_journey_from_version_0_2_continues(launch, manor, release, write):
    write("home/progress/own%2Fmanor.json", (release / "progress/progress.json").read_bytes())
    sitting = launch(manor).go_on().press("right . right .")
    assert (sitting.play.level.title, sitting.play.world.variables["keys"], sitting.messages) == ("Hall", 1, [])


# The questions


def test_going_back_from_the_welcome_goes_back(launch, left):
    assert launch(left, "escape").pages == []
    assert state(launch(left).go_on()) == (2, 1, 20, 2)


def test_a_new_game_asks_before_it_replaces_the_save(launch, left):
    sitting = launch(left)
    sitting.choose("New game")
    sitting.choose("Cancel")
    sitting.choose("New game")
    sitting.choose("Replace it")
    sitting.press("right").quit()
    assert state(launch(left).go_on()) == (1, 1, 10, 1)


@pytest.mark.parametrize(("answer", "level"), [("Replace it", 1), ("Play unsaved", 2)])
def test_so_does_a_game_with_a_seed(launch, left, answer, level):
    sitting = launch(left, seed=4)
    sitting.choose(answer)
    sitting.press("right").quit()
    assert launch(left).go_on().play.number == level


def test_a_second_window_does_not_replace_the_first_ones_save(launch, mygame):
    first, second = launch(mygame()), launch("./mygame")
    first.press(ON_LEVEL_2).quit()
    assert "not being saved" in second.press("right").screen().hint
    second.quit()
    assert launch("./mygame").go_on().play.number == 2


def test_the_menu_offers_to_continue_and_asks_before_another_level(console):
    console.open(MainMenu(console))
    console.choose("Sokoban")
    console.type("enter up")
    digest = console.pages[-1].play.world.digest()
    console.pages[-1].leave()
    console.choose("The Comb")
    console.choose("Cancel")
    console.choose("Continue")
    assert console.pages[-1].play.world.digest() == digest


def test_the_view_returns_to_where_play_was(launch, write):
    rule = 'rules = [{ click = "anything", do = "score +1" }]'
    game = write("wide/game.toml", f'clock = "turn"\nsize = [200, 200]\n{rule}').parent
    sitting = launch(game)
    sitting.click(190, 7)
    sitting.quit()
    sitting = launch(game)
    sitting.fit_to(800, 600)
    assert sitting.go_on().screen().scene.view.shows(190, 7)


# Restarting


def test_a_restart_keeps_the_save_and_what_was_carried(launch, mygame):
    sitting = launch(mygame(), f"{ON_LEVEL_2} r", record=Path("r.json"))
    assert state(sitting) == (2, 0, 10, 1)
    sitting.press("right right").quit()
    replay = open_replay(Path("r.json"), "./mygame")
    assert replay.difference(replay.start()) is None
    sitting = launch("./mygame").go_on()
    assert (state(sitting), state(sitting.press("r"))) == ((2, 2, 20, 2), (2, 0, 10, 1))


def test_so_does_one_in_real_time(launch, mygame, change):
    game = mygame()
    change("mygame/game.toml", '"turn"', '"real"')
    sitting = launch(game, "right . right . . right . r")
    assert state(sitting) == (2, 0, 10, 1)
    sitting.press("escape").choose("New game")
    sitting.choose("Replace it")
    assert state(sitting) == (1, 0, 0, 0)


def test_a_restart_in_a_world_goes_back_to_the_door(launch, manor):
    sitting = launch(manor, "left . left . left . left .")
    assert sitting.play.world.variables["keys"] == 1
    play = sitting.press("r").play
    assert (play.number, play.world.variables["keys"], list(play.journey.remembered)) == (2, 0, [1])


def test_a_restart_of_the_first_level_leaves_the_save_until_a_move(launch, mygame):
    launch(mygame(), "right r").quit()
    assert state(launch("./mygame").go_on()) == (1, 1, 10, 1)
