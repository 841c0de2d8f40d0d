import io
import os
import tomllib
import wave

import jsonschema
import pytest
from PIL import Image

from ecs_games import LEFT, Collider, Game, LoadError, Look, Velocity, load_game
from ecs_games.components import Banner, Falling, Gallery
from ecs_games.loading.finding import SHIPPED
from ecs_games.scene.poses import look_of

BASE = 'levels = "@\\n"\nlegend = { "@" = "hero" }\nkinds.hero = { player = true }\n'


def test_every_fault_is_reported_at_once_with_its_place(faults):
    assert faults("""
        titel = "Typos"
        legend = { "@" = "hreo" }
        rules = [{ who = "hero", touches = "carr", do = ["scor +1", "remov other"] }]

        [kinds]
        hero = { playr = true }
        car = { look = "box rde", velocity = { sped = 3 } }
    """) == [
        'game.toml:1:1: error: no setting "titel"; did you mean "title"?',
        'game.toml:2:18: error: no kind "hreo"; did you mean "hero"?',
        'game.toml:3:36: error: no kind or component "carr"; did you mean "car"?',
        'game.toml:3:50: error: no variable "scor"; did you mean "score"?',
        'game.toml:3:61: error: no effect "remov"; did you mean "remove"?',
        'game.toml:6:10: error: no component "playr"; did you mean "player"?',
        'game.toml:7:21: error: no color "rde"; did you mean "red"?',
        'game.toml:7:40: error: no velocity field "sped"; did you mean "speed"?',
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("lives = three", "put words in quotes"),
        ("title = \u201cCurly\u201d", "straight quotes"),
        ('lives = "many"', "expected a whole number"),
        ("lives = -1", "out of range"),
        ('clock = "turns"', 'did you mean "turn"'),
        ("kinds.a = { velocity.speed = nan }", "not a usable number"),
        ('kinds.a = { extends = "a" }', "would extend itself"),
        ("kinds.a = { trail = true }", "trail needs a kind"),
        ("kinds.a = { position = [1, 1] }", "no position"),
        ("kinds.self = {}", "has a meaning in rules"),
        ('kinds.a = { velocity = "$hast" }', "no tuning value"),
        ("tuning.x = { 2 = 1 }", "no value for level 1"),
        ('keys.fire = "spcae"', 'did you mean "space"'),
        ('win = "hero wins"', '"wins" has no place here; write one such as'),
        ('rules = [{ who = "hero", do = "win" }]', "one trigger"),
        ("rules = [{ every = 1 }]", "does nothing"),
        ('rules = [{ every = 1, do = "remove" }]', "add who"),
        ('rules = [{ who = "hero", every = 1, do = "remove other" }]', 'has no "other"'),
        ('rules = [{ every = 1, do = "say two words" }]', "single quotes"),
        ("rules = [{ every = 1, do = \"__import__('os')\" }]", "no effect"),
        ('rules = [{ event = "expird", do = "win" }]', 'did you mean "expired"'),
        ('rules = [{ every = 1, do = "give shooter to hero" }]', "shooter needs settings"),
        ('extends = "game.toml"', "without end"),
        ('borrow = "snek"', 'did you mean "snake"'),
        ('art.a = "#x#"', 'the pixel "x" has no colour'),
        ("x = " + "[" * 50 + "]" * 50, "nested over 30 deep"),
        pytest.param("x = [" + "1," * 100_001 + "]", "words and signs", id="long"),
        ('borrow = "../other.toml"', "outside the game's folder"),
        ('kinds.a.look = "/etc/a.png"', "outside the game's folder"),
        ('kinds.a.look = "missing.png"', "no such file"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(faults, line, words):
    [message] = faults(BASE + line)
    assert message.startswith("game.toml:4:")
    assert words in message


@pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")
def test_a_link_may_not_lead_out_of_the_folder(write):
    write("game/game.toml", BASE.replace("@\\n", "*.txt"))
    (write("secret.txt", "@").parent / "game/1.txt").symlink_to("../secret.txt")
    with pytest.raises(LoadError, match="outside the game's folder"):
        load_game("game").levels  # noqa: B018


def test_kinds_extend_kinds_and_do_not_share_components(write):
    kinds = """
        kinds.a = { velocity = "left 2", look = "box red", collider = true }
        kinds.b = { extends = "a", velocity.speed = "1/4", look = "blue", collider = false }
    """
    world = load_game(write("game.toml", BASE + kinds.replace("  ", ""))).world()
    first, second = world.place("b", 0, 0), world.place("b", 0, 0)
    world.get(first, Velocity).speed = 9
    assert (world.get(second, Velocity), world.get(second, Look)) == (Velocity(LEFT, 0.25), Look("box", "blue"))
    assert (world.has(second, Collider), world.count("a")) == (False, 2)


def test_tuning_changes_by_level_and_variables_can_be_kept(write):
    extra = 'tuning.n = { 1 = 5, 3 = 7 }\nvariables = { a = "$n", b = 0 }\nkeep = "b"'
    game = load_game(write("game.toml", BASE + extra))
    worlds = [game.world(number=number, carried={"a": 1, "b": 2}) for number in (2, 3, 50)]
    assert [(world.variables["a"], world.variables["b"]) for world in worlds] == [(5, 2), (7, 2), (7, 2)]


def test_levels_are_played_in_natural_order(write):
    for name in ("10", "2", "1"):
        write(f"{name}.txt", f'+++\ntitle = "L{name}"\n+++\n@')
    game = load_game(write("game.toml", BASE.replace("@\\n", "*.txt")))
    assert [level.title for level in game.levels] == ["L1", "L2", "L10"]


def png(size):
    file = io.BytesIO()
    Image.new("1", size).save(file, "PNG")
    return file.getvalue()


def test_a_png_and_a_wav_beside_the_game_are_loaded(write):
    write("hero.png", png((8, 4)))
    with wave.open("beep.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\0\0" * 80)
    extra = 'art.walker = { image = "hero.png", frames = 2 }\nrules = [{ every = 1, do = "sound beep.wav" }]'
    gallery = load_game(write("game.toml", BASE + extra)).world().resource(Gallery)
    assert (gallery.drawings["walker"].frames, list(gallery.sounds)) == (2, ["beep.wav"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (png((3000, 3)), "over 2048 pixels"),
        (png((9, 9))[:45], "not a whole PNG"),
        (b"GIF89a", "not a whole PNG"),
    ],
)
def test_a_bad_image_is_refused(write, faults, content, words):
    write("a.png", content)
    assert words in faults(BASE + 'kinds.a.look = "a.png"')[0]


def test_a_fault_in_a_game_built_in_python_names_the_calling_line():
    with pytest.raises(LoadError, match=r'test_game_files.py:\d+:35: error: no kind "hreo"'):
        Game("typo", legend={"@": "hreo"}, kinds={"hero": [Look()]})
    with pytest.raises(LoadError, match='did you mean "yellow"'):
        Game("typo", kinds={"hero": [Look("block", "yelow")]})
    with pytest.raises(LoadError, match="Look is a class"):
        Game("typo", kinds={"hero": [Look]})


@pytest.mark.parametrize(
    "path", sorted(SHIPPED.glob("*/*.toml")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_the_schema_takes_every_shipped_file(schema, path):
    schema.validate(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize(
    "text", ["kinds.a.velocity.sped = 1", 'clock = "x"', 'rules = [{ tuches = "a", do = "win" }]']
)
def test_the_schema_catches_typos(schema, text):
    with pytest.raises(jsonschema.ValidationError):
        schema.validate(tomllib.loads(text))


@pytest.mark.parametrize(("entry", "look"), [("red", ("ghost", "red", 2)), ("star", ("star", "blue", 2))])
def test_an_entry_in_looks_keeps_the_rest_of_the_look(sketch, entry, look):
    game = sketch("a", ant={"extends": "bee", "look": "ghost blue 2"}, bee={"looks": {"falling": entry}})
    [ant] = game.world.every("ant")
    game.world.add(ant, Falling())
    assert look_of(game.world, ant)[0] == Look(*look)


@pytest.mark.parametrize(
    "line",
    [
        'rules = [{ every = 1, do = "score \u20131" }]',
        'rules = [{ every = \u20131, do = "win" }]',
        'rules = [{ every = 1, do = "burst red \u20133" }]',
        'rules = [{ every = 1, do = "turn up\u2013left" }]',
        'kinds.a.velocity = { speed = "\u20133" }',
    ],
)
def test_an_en_dash_is_named(faults, line):
    assert "an en dash" in faults(line)[0]


def test_a_dollar_sign_in_words_is_explained(faults, write):
    assert "for a dollar sign, write $$h" in faults('rules = [{ every = 1, do = "say Ca$h" }]')[0]
    rule = 'rules = [{ every = 0.01, do = "say Ca$$h:$$cost/$5" }]'
    game = load_game(write("game.toml", "size = [2, 2]\ntuning.cost = 3\n" + rule))
    world = game.world()
    world.step()
    world.step()
    assert world.resource(Banner).text == "Ca$h:$3/$5"


@pytest.mark.parametrize("text", ["legend = { a = [],\n  b = [] }", "legend = { a = [], }", r'title = "\e"'])
def test_every_python_reads_the_same_version_of_toml(faults, text):
    assert "this is not TOML" in faults(text)[0]
