import os

import pytest

from ecs_games import Cue, StateChanged
from ecs_games.shell.screen import Pointer
from ecs_games.testing import picture

DOOMED = "########\n#o>*   #\n########"
LONG = "o>" + " " * 400 + "*"
MAZE = "#######\n#P...G#\n#######\n"


def scores(console):
    return [entry.value for entry in console.scores.table("snake/own/Level")]


def test_the_states_are_announced(console, start):
    page, heard = start("snake", DOOMED), []
    page.play.listeners.append(lambda event: isinstance(event, StateChanged) and heard.append(event.state))
    console.wait(1)
    assert (page.play.state, page.play.world.tick) == ("preview", 0)
    console.type("right p escape")
    console.wait(3)
    assert heard == ["playing", "paused", "playing", "over"]
    assert (console.screen().panel.title, scores(console)) == ("Game over", [page.play.score])


def test_the_high_score_is_in_the_hud_and_can_be_signed(console, start):
    page = start("snake", DOOMED)
    console.type("right")
    console.wait(3)
    best = page.play.score
    console.choose("Enter your name")
    for label in ("A", "D", "A", "Done"):
        console.choose(label)
    console.choose("Play again")
    assert console.scores.table("snake/own/Level")[0].name == "ADA"
    assert [gauge.text for gauge in console.screen().scene.gauges] == ["0", str(best)]


@pytest.mark.parametrize("how", ["bot", "rewind"])
def test_bots_and_rewound_runs_are_not_ranked(console, start, how):
    page = start("snake", DOOMED, bot=how == "bot")
    console.type("right")
    console.wait(0.3)
    console.type("backspace" if how == "rewind" else "")
    console.wait(5)
    assert (page.play.state, page.play.score > 0, scores(console)) == ("over", True, [])


@pytest.mark.slow
def test_rewind_goes_back_thirty_seconds_and_no_further(console, start):
    page = start("snake", LONG)
    console.type("right")
    console.wait(50)
    console.key_down("backspace")
    console.wait(20)
    console.key_up("backspace")
    assert 30 <= 50 - page.play.world.tick / 60 <= 35
    before = page.play.world.tick
    console.wait(1)
    assert page.play.world.tick == before + 60


def test_undo_at_the_start_of_a_level_changes_nothing(console, start):
    page = start("sokoban")
    for keys in ("", "right right"):
        console.type(keys)
        console.wait(2)
        console.choose("Next") if keys else None
        before = (page.play.number, page.play.world.digest())
        console.type("z z")
        assert (page.play.number, page.play.world.digest()) == before
    assert page.play.number == 2


def test_undo_skips_bumps_and_restart_keeps_the_level(console, start):
    page = start("sokoban", first=2)
    opening = picture(page.play.world)
    console.type("up up up up z")
    assert picture(page.play.world) == opening
    console.type("up r")
    assert (page.play.number, picture(page.play.world)) == (2, opening)


def test_a_restart_can_be_undone_and_so_can_the_moves_before_it(console, start):
    page = start("sokoban", first=2)
    opening = picture(page.play.world)
    console.type("up")
    moved = picture(page.play.world)
    console.type("r r up z")
    assert picture(page.play.world) == opening != moved
    console.type("z")
    assert (picture(page.play.world), page.play.inputs, len(page.play.listeners)) == (moved, [(0, ("up",))], 1)
    console.type("z z")
    assert picture(page.play.world) == opening


def test_undo_does_not_go_back_to_a_restart_of_another_level(console, start):
    page = start("sokoban")
    console.type("right r right right")
    console.wait(2)
    console.choose("Next")
    console.type("z z")
    assert page.play.number == 2
    console.type("up r")
    page.new_game(4)
    console.type("z")
    assert page.play.number == 4


def test_a_level_can_be_chosen_from_the_pause_menu(console, start):
    page = start("sokoban")
    console.type("escape")
    console.choose("Choose level")
    console.choose("The Comb")
    assert (console.pages, page.play.number) == ([page], 4)


def test_losing_focus_pauses_and_lets_go_of_keys(console, start):
    page = start("tetris")
    console.key_down("left")
    console.wait(0.1)
    console.lose_focus()
    assert page.play.state == "paused"
    console.type("escape")
    assert page.play.world.controls.held == ()


def test_a_stall_does_not_make_the_game_rush(console, start):
    page = start("snake", LONG)
    console.tap("right")
    console.advance(5.0)
    assert page.play.world.tick == 6


@pytest.mark.parametrize(("drag", "command"), [((49, 0), "@1,1"), ((40, -31), "right"), ((-10, 60), "down")])
def test_a_drag_of_fifty_units_is_a_swipe_and_less_is_a_click(console, start, drag, command):
    page = start("sokoban")
    for pointer in (
        Pointer("press", 0, 0, (1, 1)),
        Pointer("drag", *drag, (1, 1)),
        Pointer("release", *drag, (1, 1)),
    ):
        console.pointer(pointer)
    assert page.play.inputs == [(0, (command,))]


def test_two_players_share_a_keyboard_or_have_a_pad_each(console, start, write):
    game = 'clock = "turn"\nlevels = "1  \\n2  \\n"\nlegend = { 1 = "a", 2 = "b" }\nsize = [5, 2]\n'
    page = start(write("two/game.toml", game + "kinds = { a.player = true, b.player.number = 2 }").parent)
    console.type("right d pad2.right")
    assert picture(page.play.world) == " 1\n  2"


def test_visual_effects_cannot_affect_the_game(console, start):
    page = start("snake", "o>*" + " " * 30)
    twin = page.play.clone()
    console.type("right")
    console.wait(0.3)
    assert (Cue("sound", "eat") in console.cues, bool(console.screen().sparks)) == (True, True)
    script = dict(page.play.inputs)
    while twin.world.tick < page.play.world.tick:
        twin.step(*script.get(twin.world.tick, ()))
    assert twin.world.digest() == page.play.world.digest()


def test_a_save_reloads_within_half_a_second_and_a_broken_one_does_not(console, start, write):
    page = start("pacman", MAZE)
    os.replace(write("draft", MAZE.replace("...", ".o.")), "level.txt")  # noqa: PTH105
    console.wait(0.4)
    assert page.play.world.count("power_pellet") == 1

    write("level.txt", MAZE.replace("...", "..Q"))
    console.wait(0.4)
    screen = console.screen()
    assert ("level.txt:2:5: unknown" in screen.panel.lines[0].text, screen.marks[0].cell) == (True, (4, 1))
    assert page.play.world.count("power_pellet") == 1

    write("level.txt", MAZE)
    console.wait(0.4)
    assert (page.play.world.count("pellet"), console.screen().panel) == (3, None)


def test_the_game_file_reloads_too(console, start, write):
    page = start(write("mine/game.toml", 'extends = "snake"').parent)
    write("mine/game.toml", 'extends = "snake"\nlives = 7')
    console.wait(0.4)
    assert page.play.world.variables["lives"] == 7


def test_life_can_be_drawn_stepped_and_saved(console, start, cli):
    page = start("life", first=2)
    for pointer in (Pointer("press", cell=(4, 4)), Pointer("drag", cell=(6, 4)), Pointer("release")):
        console.pointer(pointer)
    console.type("n")
    assert [gauge.text for gauge in console.screen().scene.gauges] == ["1", "3", "paused"]
    console.type("escape q")
    console.choose("Save it")
    assert (
        page not in console.pages,
        cli("run", "life", "--level", "life-1.rle", "--ticks", 0).output.count("O"),
    ) == (True, 3)


def test_life_pans_zooms_and_changes_speed(console, start):
    page = start("life")
    view = page.view.area
    console.type("right")
    assert (page.view.area.left > view.left, page.view.area[1:] == view[1:]) == (True, True)
    console.type("z equal space")
    console.wait(1)
    assert (page.view.area.height < view.height, page.play.world.tick) == (True, 30)


def test_a_games_last_words_head_the_end_dialog(console, start):
    start("snake", "+++\nrules = [{ after = 0.1, do = \"win 'BLUE WINS'\" }]\n+++\n" + LONG)
    console.type("right")
    console.wait(2)
    assert (console.screen().panel.title, console.screen().scene.banner) == ("BLUE WINS", "")
