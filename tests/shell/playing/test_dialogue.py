import io

import pytest
from PIL import Image

from ecs_games import Playthrough, Position, effects
from ecs_games.frontends.image.gif import GifRecorder
from ecs_games.frontends.shared import layout as pixels
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal import layout as characters
from ecs_games.scene.hud.bars import filled
from ecs_games.scene.scene import Gauge, Log, Scene, Speech
from ecs_games.shell.screen import Panel, Popup, Screen
from ecs_games.systems import render

DARK = THEMES["dark"]
WORDS = [f"w{n}x" for n in range(24)]
SIGNS = """
clock = "%s"
levels = '''
 @S
...
'''
legend = { "@" = "hero", S = "sign", "." = [] }
components = { notice = { words = "" }, health = { hp = 3 } }
hud.bars = { Health = "hero.hp 4 green" }
rules = [%s]
kinds.hero = { look = "face", player = true, health = true, bar = "hp 4" }
kinds.sign = { look = "flag", collider = "solid", notice.words = "%s" }
"""
READ = """{ who = "hero", bumps = "sign", do = ["tell '{other.words}'", "score +1"] }"""


@pytest.fixture
def signs(write):
    return lambda clock="turn", rules=READ, words="Keep out": write("signs.toml", SIGNS % (clock, rules, words))


def hero_x(world):
    return world.get(world.every("hero")[0], Position).x


def in_terminal(screen, width=80):
    return ["".join(char.text for char in row) for row in characters.lay_out(screen, width, 24, DARK).grid.rows]


def in_window(screen, size=(420, 620)):
    layers = [layer for layer in pixels.lay_out(screen, *size, DARK).layers if isinstance(layer, list)]
    letters = [quad for layer in layers for quad in layer if isinstance(quad.source, str)]
    return "".join(q.source for q in letters if 0 <= q.rect.x <= size[0] - 5 and 0 <= q.rect.y < size[1])


@pytest.mark.parametrize("clock", ["turn", "real"])
def test_the_game_waits_and_the_key_does_nothing_else(console, start, signs, clock):
    page = start(signs(clock))
    console.type("right")
    console.wait(0.2)
    tick = page.play.world.tick
    console.wait(5)
    assert (console.screen().scene.speech.text, page.play.world.tick, page.play.score) == ("Keep out", tick, 0)
    console.type("left")
    console.wait(0.5)
    assert (console.screen().scene.speech, page.play.score, hero_x(page.play.world)) == (None, 1, 1)


@pytest.mark.parametrize("control", ["steer", "drive"])
def test_a_player_who_runs_into_a_sign_reads_it_once_and_can_leave(console, start, write, control):
    text = (SIGNS % ("real", READ, "Hi")).replace(
        "player = true", f'player = "{control}", velocity = "right 8"'
    )
    page = start(write("signs.toml", text))
    for key in ("right", "enter", "down"):
        console.type(key)
        console.wait(1)
    world = page.play.world
    assert (page.presenter.is_reading, page.play.score, world.get(world.every("hero")[0], Position).y) == (
        False,
        1,
        1,
    )


def test_a_held_key_turns_no_page(console, start, signs):
    page = start(signs())
    for _ in range(20):
        console.tap("right")
        page.key_repeat("right")
        console.wait(0.1)
    assert (page.presenter.is_reading, page.play.score) == (True, 0)


def test_long_words_come_a_page_at_a_time_and_one_undo_takes_all_back(console, start, signs):
    page, read = start(signs(words=" ".join(WORDS * 4))), []
    console.type("right")
    while speech := console.screen().scene.speech:
        read += speech.text.split()
        console.click(0, 0)
    assert (read, page.play.score) == (WORDS * 4, 1)
    console.type("z")
    assert (page.play.world.tick, page.presenter.is_reading) == (0, False)


@pytest.mark.parametrize("clock", ["turn", "real"])
def test_with_no_screen_reading_takes_one_tick(signs, clock):
    play = Playthrough(signs(clock))
    play.step("right")
    play.step("left")
    assert (play.score, hero_x(play.world), render(play.world).speech) == (1, 1, None)


def test_words_at_the_start_take_one_tick_too(signs):
    play = Playthrough(signs(rules="""{ event = "start", do = ["tell 'Hi'", "tell 'Ho'", "score +1"] }"""))
    seen = []
    for _ in range(2):
        seen.append(render(play.world).speech.text)
        play.step()
    play.step("left")
    assert (seen, play.score, hero_x(play.world)) == (["Hi", "Ho"], 1, 0)


def test_a_gif_shows_each_page_for_a_while(signs):
    play = Playthrough(signs(words="One\\n\\nTwo"))
    recorder = GifRecorder(play)
    play.step("right")
    recorder.after_tick()
    gif = Image.open(io.BytesIO(recorder.finish()))
    durations = [gif.seek(at) or gif.info["duration"] for at in range(gif.n_frames)]
    assert durations.count(1300) == 2


@pytest.mark.parametrize("row", range(12))
def test_the_box_keeps_clear_of_the_player(row):
    screen = Screen(Scene(20, 12, (), (), speech=Speech("a\nb\nc\nd", player_rows=(row,))))
    frame = pixels.lay_out(screen, 800, 620, DARK)
    assert not any(quad.rect.holds(*frame.board.point(10, row)) for quad in frame.layers[-1])
    top = characters.lay_out(screen, 80, 24, DARK).board[1]
    assert in_terminal(screen)[top + row].strip(" ") == f"│{' ' * 40}│"


def test_the_log_joins_what_one_tick_says(signs):
    play = Playthrough(
        signs(rules="""{ action = "any_way", do = ["score +1", "log 'No.'", "log '{score}'"] }""")
    )
    assert render(play.world).log == Log((), 3)
    for _ in range(4):
        play.step("up")
    assert render(play.world).log.entries == ("No. 2", "No. 3", "No. 4")


def test_bars_follow_their_expressions(signs):
    play = Playthrough(signs(rules="""{ action = "up", do = "hero.hp -2" }"""))
    play.step("up")
    scene = render(play.world)
    assert scene.gauges[0] == Gauge("HEALTH", "1/4", bar=(1, 4, "green"))
    assert [sprite.art.frame for sprite in scene.moving if sprite.art.shape == "overhead_bar"] == [4]
    assert "HEALTH ██░░░░░░░░ 1/4" in "".join(in_terminal(Screen(scene)))
    assert [filled(n, 1000, 10) for n in (-1, 0, 1, 999, 1000, 2000)] == [0, 0, 1, 9, 10, 10]


@pytest.mark.parametrize("where", ["say", "popup", "verdict", "gauge", "log", "tell"])
def test_no_words_are_cut_off(where):
    text = " ".join(WORDS)
    parts = {
        "say": {"banner": text},
        "gauge": {"gauges": (Gauge("", text),)},
        "log": {"log": Log((text,), 1)},
        "tell": {"speech": Speech(text)},
    }
    screen = Screen(
        Scene(12, 8, (), (), **parts.get(where, {})),
        popups=(Popup(0, 0, text),) * (where == "popup"),
        panel=Panel(text) if where == "verdict" else None,
    )
    for shown in (in_window(screen), "".join(in_terminal(screen))):
        assert [word for word in WORDS if word not in shown] == []


def test_a_games_own_names_still_win(write):
    own = """
    levels = "@"
    size = [2, 2]
    clock = "turn"
    tags = ["bar", "sight"]
    variables = { log = 0, tell = 0, sees = 0 }
    kinds.opaque = { look = "face", bar = true, sight = true }
    rules = [
      { event = "start", do = "spawn opaque at random" },
      { action = "up", if = "opaque is bar and not sees", do = ["log +2", "tell = log"] },
    ]
    """
    play = Playthrough(write("own.toml", own.replace('levels = "@"', "")))
    play.step("up")
    assert (play.world.variables["tell"], len(render(play.world).sprites())) == (2, 1)


def test_a_games_words_fit_the_device(console, start):
    effects.tell(start("caverns").play.world, "Space jumps.")
    said = []
    for console.by_touch, console.by_pad in ((False, False), (True, False), (False, True)):
        said.append(console.screen().scene.speech.text)
    assert said == ["Space jumps.", "The Jump button jumps.", "The A button jumps."]
