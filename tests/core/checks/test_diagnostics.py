"""A mistake in a game's Python, as the real command shows it. The line to blame ends in `# here`."""

import re

import pytest

from ecs_games import GameError, Playthrough, Position, Velocity
from ecs_games.core.checks.field_values import bad_value_in
from ecs_games.loading.finding import shipped_games
from ecs_games.systems import movement

GAME = """
    levels = "#####\\n#@ g#\\n## ##\\n"
    legend = { "@" = "hero", "g" = "ghost", "#" = "wall" }
    kinds.hero = { look = "face", player = true }
    kinds.ghost = { look = "ghost", ai = "target", velocity = 30, hunter = true }
    kinds.wall.collider = "solid"
"""
HEAD = "import esper\nfrom ecs_games import *\nfrom ecs_games.hooks import *\n"
SYSTEM = """\
@system(before="steering")
def slip(world):
    [hero], [ghost] = world.every("hero"), world.every("ghost")
    velocity, ai = world.get(ghost, Velocity), world.get(ghost, AI)
    {}  # here
    if world.tick > 99:
        velocity.heading, ai.target = LEFT, None
"""


@pytest.fixture
def said(write, cli):
    def said(python, *command, toml=""):
        write("g/game.toml", GAME + "    " + toml)
        source = write("g/parts.py", HEAD + python).read_text()
        line = source[: source.index("# here")].count("\n") + 1
        done = cli(*(command or ("run", "--ticks", 9, "--png", "end.png")), "g")
        place, _, message = done.stderr.partition("\n")[0].partition(" error: ")
        assert done.exit_code == 1 and f"parts.py:{line}:" in place, done.stderr
        return message

    return said


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ('world.status = "win"', 'did you mean "won"?'),
        ('world.add(hero, Look("circel"))', 'did you mean "circle"?'),
        ('world.spawn(Look("dot", "gren"))', 'did you mean "green"?'),
        ('world.place("wall", 0, 0, Look("hero.png"))', "art.hero.image"),
        ("world.add(hero, Velocity(1, 0))", "write Velocity(RIGHT, speed=5)"),
        ('world.get(hero, Look).color = "red"', "dataclasses.replace(old, color='red')"),
        ('world.variables["score"] += 0.5', "use round()"),
        ("world.variables.update(score=0.5)", "use round()"),
        ('world.variables["score"] = "10"', "int(text)"),
        ('world.variables["scor"] += 1', 'did you mean "score"?'),
        ('world.variables["keys"] += 1', 'variables={"keys": 0}'),
        ("world.at((1, 1), Player)", "write at(*cell)"),
        ("world.has(hero, Player())", "write has(entity, Player)"),
        ("world.has(hero, Look())", "write has(entity, Look)"),
        ("world.get(hero, Player())", "write get(entity, Player)"),
        ("world.find(hero, Player())", "write find(entity, Player)"),
        ("world.remove(hero, (Player, AI))", "call it once for each"),
        ("world.touches(Player, [AI, Look])", "give a tuple"),
        ("world.add(hero, Velocity(speed=-1))", "a number from 0 to 3,600"),
        ("world.spawn(Look(layer=12))", "a number from 0 to 9"),
        ("effects.give(world, hero, Player(number=3))", "a number from 1 to 2"),
        ("import ecs_games.components as c; world.spawn(c.Automaton('ghost', born=(9,)))", "from 0 to 8"),
        ("world.clone().step()", "world.clone().run(movement)"),
        ('world.events("Touched")', "events(Touched)"),
        ("world.events((Touched, Moved))", "takes one class"),
        ("world.emit(Touched)", "write Touched()"),
        ("world.add(hero, Hidden)", "write Hidden()"),
        ('world.place("wall", 0, 0, Hidden)', "write Hidden()"),
        ("world.spawn([Position(), Hidden()])", "spawn(*components)"),
        ('world.get(hero, "Position")', "takes a class"),
        ("world.remove(hero, Hidden())", "write remove(entity, Hidden)"),
        ('world.every("gost")', 'did you mean "ghost"?'),
        ("world.count(Player())", "write Player"),
        ("world.get(hero, Position).x += 0.5", "Velocity moves between cells"),
        ('world.add(ghost, AI("chace"))', 'one of "wander", "chase"'),
        ('world.spawn(Collider("soild"))', 'one of "solid", "sensor"'),
        ('velocity.heading = "left"', "a direction such as LEFT"),
        ('velocity.heading = "LEFT".lower()', "a direction such as LEFT"),
        ('velocity.speed = "fast"', "give it a number"),
        ("ai.target = 3; world.get(ghost, Position).x = 2", "a cell such as (3, 4)"),
        ("ai.target = world.get(hero, Position); world.get(ghost, Position).x = 2", "a cell such as (3, 4)"),
    ],
)
def test_a_mistake_in_a_system_is_shown_at_its_line_with_a_remedy(said, line, remedy):
    assert remedy in said(SYSTEM.format(line))


@pytest.mark.parametrize(
    ("python", "remedy"),
    [
        ("@system(Phase.RULES)  # here\ndef heal(): ...", "write def heal(world)"),
        ("@system(Phase.RULES)  # here\ndef heal(world, dt): ...", "write def heal(world)"),
        ("@system(Phase.RENDER)  # here\ndef bars(world): ...", "write def bars(world, canvas)"),
        ('@system("rules")  # here\ndef heal(world): ...', "@system(Phase.RULES)"),
        ("@system(on='Touched')  # here\ndef heal(world): ...", "on=Touched"),
        ("@system()  # here\ndef heal(world): yield", "use world.emit"),
        ("@system()  # here\nasync def heal(world): ...", "write def heal(world)"),
        ("@aim  # here\ndef sly(world, ghost): ...", "write def sly(world, ghost, prey)"),
        ("@bot  # here\ndef idle(world): ...", "@bot(Player)"),
        ("@bot(Player)  # here\ndef idle(): ...", "write def idle(world)"),
        ("@gauge  # here\ndef oil(): ...", "write def oil(world)"),
        ("@place  # here\ndef home(): ...", "write def home(firing)"),
        ("@condition  # here\ndef dark(): ...", "write def dark(firing)"),
        ("@Habit.on(AI)  # here\ndef shy(world, entity): ...", "write def shy(world, entity, cell, exits)"),
        ("@Habit.on  # here\ndef shy(world, entity, cell, exits): ...", "@Habit.on(Player)"),
    ],
)
def test_check_finds_a_part_that_cannot_be_called(said, python, remedy):
    assert remedy in said(python, "check")


@pytest.mark.parametrize(
    ("python", "toml", "remedy"),
    [
        (
            "@aim  # here\ndef sly(world, ghost, prey): return prey",
            'kinds.pest = { extends = "ghost", hunter.aim = "sly" }\n'
            '    rules = [{ event = "start", do = "spawn pest at ghost" }]',
            "return a cell",
        ),
        ("@gauge  # here\ndef oil(world): ...", 'hud = ["oil"]', "return the number or words"),
        (
            "@place  # here\ndef home(firing): return 1, 1",
            'rules = [{ after = 0.05, do = "spawn wall at home" }]',
            "[(3, 4)]",
        ),
        ("@bot(Player)  # here\ndef idle(world): return ['lft']", "", "actions: up, "),
        ("@bot(Player)  # here\ndef idle(world): return LEFT", "", "actions: up, "),
        ("@system()  # here\ndef sow(world): esper.create_entity(Hidden)", "", "write Hidden()"),
        (
            "@system(Phase.RENDER)\ndef bar(world, canvas):\n  canvas.rect(0, 0, 1, 'red')  # here",
            "",
            "after the numbers",
        ),
        ("@system(Phase.RENDER)  # here\ndef bar(world, canvas): world.despawn(1)", "", "Phase.RULES"),
    ],
)
def test_a_part_that_returns_or_does_the_wrong_thing_is_named(said, python, toml, remedy):
    bot = ["--bot"] if "@bot" in python else []
    assert remedy in said(python, "run", "--ticks", 9, "--png", "end.png", *bot, toml=toml)


def test_a_bad_field_that_no_part_wrote_is_still_named(world):
    world.get(world.spawn(Position(), Velocity()), Velocity).nudge = "up"
    with pytest.raises(GameError, match=r"Velocity\.nudge cannot be 'up'; give it a direction") as caught:
        world.run(movement)
    assert caught.value.__notes__ == ["in the system movement, at tick 0"]


def test_a_bad_field_does_not_hide_a_games_own_error(said):
    python = "@effect\ndef boom(firing):\n  firing.world.query(AI)[0][1].mode = 1\n  1 / 0  # here"
    assert "ZeroDivisionError" in said(python, toml='rules = [{ after = 0.05, do = "boom" }]')


@pytest.mark.slow_except("breakout", "pacman", "sokoban", "tetris")
@pytest.mark.parametrize("name", shipped_games())
def test_no_shipped_game_has_a_bad_field_value(name):
    play = Playthrough(name)
    for _ in range(200):
        play.step(*play.bot_commands())
    world = play.world
    assert not any(
        bad_value_in(each) for entity in world.entities() for each in world.entities.components(entity).values()
    )


def test_a_misspelt_action_in_a_test_is_refused(world_from):
    with pytest.raises(ValueError, match='did you mean "left"'):
        world_from("P.", "pacman").run(movement, press="lft")


def test_a_bad_field_is_blamed_on_the_line_that_writes_that_very_value(said):
    python = """\
@system(before="steering")
def slip(world):
    for _, velocity in world.query(Velocity):
        velocity.heading = LEFT
        velocity.heading += ()
        velocity.heading, velocity.wait = (1, 0), 0
        velocity.heading = "left"  # here
        velocity.heading = "left"
"""
    assert re.search(r"\(it is also set at \S*parts.py:11\)", said(python))
