"""One page of several games, played in Chromium at a phone's size."""

import sys
from pathlib import Path

import pytest

from ecs_games.frontends.web.export.engine import UNUSED_BY_ENGINE
from ecs_games.frontends.web.export.imports import NOT_IN_THE_PAGE
from ecs_games.loading.finding import shipped_games

FORMATS = Path(__file__).parents[2] / "formats"
SPIES = """
window.buzzes = [];
navigator.vibrate = (length) => buzzes.push(length);
window.heard = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { heard.push(this.loop); start.call(this); };
navigator.audioSession = { type: "auto" };
window.pads = [];
navigator.getGamepads = () => pads;
"""
PLAYER = "next(iter(play.world.entities.having(Player)))"
PARTS = "from ecs_games import *; from ecs_games.components import *"


@pytest.fixture(scope="module")
def phone(open_page):
    return open_page("pacman", "tetris", before=SPIES)


@pytest.fixture
def playing(phone):
    def playing(game):
        phone.switch_to(game)
        phone.python("play.state == 'preview' and play.set_state('playing')")
        return phone

    yield playing
    assert phone.errors == []
    assert phone.python("console.failed") is False


def player(tab, expression):
    return tab.python(expression, f"{PARTS}; get = lambda part: play.world.get({PLAYER}, part)")


def pressed(tab):
    """What the game was given, without the ticks or the letting go."""
    log = tab.python("[each for _, commands in play.inputs for each in commands]")
    return [each.lstrip("+") for each in log if not each.startswith("-")]


def test_several_games_give_a_menu_and_the_network_is_not_asked(phone):
    assert phone.showing == "MainMenu"
    assert [each for each in phone.requests if not each.startswith(("file:", "blob:", "data:"))] == []


def test_the_stored_replays_verify(phone):
    replays = sorted([*FORMATS.glob("*/replays/*.json"), *FORMATS.glob("*/python/*/replay.json")])
    files = [path for path in FORMATS.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    write = """(files) => { for (const [path, bytes] of files) {
        ecsGames.pyodide.FS.mkdirTree(path.replace(/[^/]*$/, ""));
        ecsGames.pyodide.FS.writeFile(path, Uint8Array.from(bytes, (char) => char.charCodeAt(0)));
    } }"""
    inside = {path: f"/{path.relative_to(FORMATS).as_posix()}" for path in files}
    phone.page.evaluate(write, [(inside[path], path.read_bytes().decode("latin-1")) for path in files])
    for path in replays:
        game = {"replay": inside[path].removesuffix("replay.json"), "game": "/0.1.0/game"}.get(path.stem)
        opening = "from ecs_games.play.replay import open_replay, Path\n"
        opening += f"it = open_replay(Path({inside[path]!r}), {game!r})"
        assert phone.python("[it.ticks > 0, it.difference(it.start())]", opening) == [True, None], path
    assert len(replays) == 21


def test_a_swipe_steers_before_the_finger_lifts(playing):
    tab = playing("pacman")
    tab.touch(0, (150, 700))
    tab.touch(0, (180, 702))
    tab.until("play.inputs")
    assert pressed(tab) == ["right"]
    tab.touch(0, None)


def test_each_quick_swipe_is_one_move(playing):
    tab = playing("2048")
    tab.stroke((200, 400), (200, 360), (160, 360))
    tab.stroke((200, 400), (200, 440))
    tab.stroke((200, 400), (200, 440))
    assert pressed(tab) == ["up", "down", "down"]


def test_a_tap_is_a_click_and_a_long_press_a_right_click(playing):
    tab = playing("mines")
    tab.touch(0, tab.cell(0, 0))
    tab.until("play.inputs")
    tab.touch(0, None)
    tab.stroke(tab.cell(4, 4))
    tab.until("len(play.inputs) > 1")
    assert pressed(tab) == ["@0,0,right", "@4,4"]
    assert tab.page.evaluate("buzzes.splice(0)")


def test_a_finger_drags(playing):
    tab = playing("gems")
    tab.stroke(tab.cell(2, 2), tab.cell(2.5, 2), tab.cell(3, 2))
    assert pressed(tab) == ["@2,2>3,2"]


def test_tetris_has_buttons_for_its_own_actions(playing):
    tab = playing("tetris")
    for label in ("left", "Rotate", "Hard drop"):
        tab.stroke(tab.button(label))
        tab.frames(4)
    assert pressed(tab) == ["left", "rotate", "drop"]
    assert tab.python("play.score") > 0


def test_two_fingers_pinch_and_do_not_draw(playing):
    tab = playing("life")
    before = tab.python("host._frame.board.cell")
    for finger, at in (
        (0, (150, 300)),
        (1, (250, 300)),
        (0, (100, 300)),
        (1, (300, 300)),
        (0, None),
        (1, None),
    ):
        tab.touch(finger, at)
    tab.until(f"host._frame.board.cell == {2 * before}")
    assert pressed(tab) == []


def test_three_fingers_turn_thrust_and_fire_at_once(playing):
    tab = playing("asteroids")
    for finger, label in enumerate(("left", "Thrust", "Fire")):
        tab.touch(finger, tab.button(label))
    tab.until("len(play.world.controls.held) == 3 and play.world.every('bullet')")
    tab.touch(0, tab.button("right"))
    tab.touch(2, None)
    tab.until("set(play.world.controls.held) == {'right', 'up'}")
    tab.touch(0, None)
    tab.touch(1, None)
    tab.until("not play.world.controls.held")


def test_the_hero_of_caverns_runs_and_jumps_at_once(playing):
    tab = playing("caverns")
    tab.until("play.world.tick > 20")
    x, y = player(tab, "[get(Body).x, get(Body).y]")
    tab.touch(0, tab.button("left"))
    tab.touch(1, tab.button("Jump"))
    tab.until(f"(body := play.world.get({PLAYER}, Body)).x < {x} and body.y < {y} - 1", first=PARTS)
    tab.touch(0, None)
    tab.touch(1, None)


def test_undo_restart_and_pause_are_in_reach(playing):
    tab = playing("sokoban")
    start = player(tab, "get(Position).x")
    for label, moved in (("right", 1), ("Undo", 0), ("right", 1), ("Restart", 0)):
        tab.stroke(tab.button(label))
        assert player(tab, "get(Position).x") == start + moved, label
    tab.stroke(tab.button("Pause"))
    assert tab.showing == "PausePage"
    tab.wait_for_menu()
    tab.stroke(tab.item("Resume"))
    assert tab.showing == "GamePage"


@pytest.mark.parametrize("game", shipped_games())
def test_the_buttons_are_in_reach_at_every_size_and_the_canvas_is_sharp(playing, game):
    tab = playing(game)
    boxes = "[...document.querySelectorAll('button')].map((each) => each.getBoundingClientRect())"
    for width, height in ((320, 568), (360, 640), (768, 1024), (780, 280), (390, 844)):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.until(f"host._frame.width == {2 * width}")
        if tab.showing == "PausePage":
            tab.python("page.close()")
            tab.frames()
        buttons = tab.page.evaluate(boxes)
        assert len(buttons) == tab.python("len(console.touch().controls)") > 0
        for box in buttons:
            assert min(box["width"], box["height"]) >= 44
            assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) >= 0


def test_the_browsers_back_pauses_and_then_leaves_the_game(playing):
    tab = playing("snake")
    for showing in ("PausePage", "TitlePage"):
        tab.page.evaluate("history.back()")
        tab.until(f"type(page).__name__ == {showing!r}")


def test_a_page_that_is_shown_again_is_drawn_again(playing):
    tab = playing("2048")
    corner = "[...document.getElementById('screen').getContext('2d').getImageData(0, 0, 1, 1).data]"
    before = tab.page.evaluate(corner)
    tab.page.evaluate("document.getElementById('screen').getContext('2d').reset()")
    assert tab.page.evaluate(corner) != before
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.frames()
    assert tab.page.evaluate(corner) == before


def test_there_is_sound_and_music(playing):
    tab = playing("sokoban")
    tab.stroke(tab.button("right"))
    tab.page.wait_for_function("heard.includes(true) && heard.includes(false)")
    assert tab.page.evaluate("heard.filter(Boolean).length") == 1
    assert tab.page.evaluate("navigator.audioSession.type") == "playback"


def test_a_hidden_page_pauses(playing):
    tab = playing("snake")
    hide = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    tab.page.evaluate(hide, True)
    assert tab.showing == "PausePage"
    tab.page.evaluate(hide, False)


def test_a_gamepad_plays(playing):
    tab = playing("2048")
    tab.page.evaluate("pads.push({ axes: [-1, 0], buttons: [] })")
    tab.until("play.inputs")
    tab.page.evaluate("pads.pop()")
    assert pressed(tab)[0] == "left"


def test_keys_and_the_mouse_put_the_buttons_away(playing):
    tab = playing("sokoban")
    tab.page.keyboard.press("ArrowRight")
    tab.page.keyboard.press("w")
    tab.frames(3)
    assert pressed(tab) == ["right", "up"]
    assert tab.page.locator("button").count() == 0
    playing("four").page.mouse.click(*tab.cell(3, 3))
    tab.until("play.inputs")
    assert pressed(tab)[0].startswith("@3,")
    tab.page.get_by_role("button", name="Pause").click()
    tab.until("type(page).__name__ == 'PausePage'")


def test_export_knows_what_the_standard_library_lacks_here(phone):
    lacking = f"[name for name in {sorted(sys.stdlib_module_names)} if name[0] != '_' and not find_spec(name)]"
    # These games have no Python, so their page also leaves out what only a game's own might import.
    assert set(phone.python(lacking, "from importlib.util import find_spec")) <= {
        *NOT_IN_THE_PAGE,
        *UNUSED_BY_ENGINE,
    }
