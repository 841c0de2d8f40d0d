import re

import pytest

from ecs_games import Position
from ecs_games.loading.finding import shipped_games
from ecs_games.scene.scene import Segment
from ecs_games.shell.screen import Pointer
from ecs_games.systems.ai.steering import predict_path


def inspect(console, world, entity):
    console.pointer(Pointer("press", cell=world.get(entity, Position).cell))


def rows(console):
    return [(line.text.strip(), line.value) for line in console.screen().panel.lines]


@pytest.fixture
def chase(console, start):
    world = start("pacman").play.world
    console.type("left i")
    return world


def test_an_entity_leads_with_what_it_is_doing(console, chase):
    [blinky] = chase.every("blinky")
    inspect(console, chase, blinky)
    x, y = chase.get(blinky, Position).cell
    first = rows(console).index((f"blinky#{blinky}", f"at {x}, {y}"))
    assert rows(console)[first + 1 : first + 4] == [
        ("heading", "left"),
        ("speed", "7.0 cells/s"),
        ("target", "25, -4"),
    ]
    assert ((25, -4), "red", "cross") in console.screen().marks


@pytest.mark.parametrize("game", shipped_games())
@pytest.mark.slow_except("pacman", "breakout")
def test_no_inner_units_are_shown(console, start, game):
    page = start(game)
    console.type("enter enter enter left up")
    console.wait(1)
    console.type("i")
    world = page.play.world
    for kind in world.kinds:
        for entity in [each for each in world.every(kind) if world.has(each, Position)][:1]:
            inspect(console, world, entity)
            assert page.presenter.inspector and not re.search(r"\d{7}|\.\d{3}|object at", str(rows(console)))


def test_a_path_is_a_line_and_in_a_terminal_a_coloured_floor(console, chase):
    assert any(isinstance(each, Segment) and each.color == "red" for each in console.screen().scene.overlays)
    console.in_terminal = True
    assert ("red", "tint") in [mark[1:] for mark in console.screen().marks]
    console.type("f10")
    assert console.screen().marks == ()


def test_a_system_is_asleep_only_once_its_turn_has_passed(console, chase):
    tick = chase.tick
    console.type("f8")
    assert "asleep" not in dict(rows(console)).values()
    console.type("f6 f7")
    texts, states = zip(*rows(console), strict=True)
    here = texts.index("player_input")
    assert (states[here][-2:], set(states[here + 1 :])) == ("µs", {"to come"})
    console.type("f6")
    assert {"asleep", "to come"} & set(dict(rows(console)).values()) == {"asleep"}
    console.type("f6")
    console.wait(1)
    assert chase.tick == tick + 3


def test_the_events_name_the_rules_that_fired(console, chase):
    console.type("f8 f8 f5 up")
    console.wait(2)
    assert any("rule game.toml:" in text for text, _ in rows(console))


def test_its_buttons_do_what_its_keys_do(console, chase):
    def press(caption):
        panel = console.screen().panel
        captions = [button.caption for row in panel.tools for button in row]
        console.pointer(Pointer("press", item=len(panel.items) + captions.index(caption)))

    tick = chase.tick
    for caption in ("Systems", "Tick", "System", "Paths"):
        press(caption)
    assert (chase.tick, rows(console)[0][1], console.screen().marks) == (tick + 1, "under way", ())
    assert "player_input" in dict(rows(console))


def test_a_gamepad_opens_it_from_the_pause_menu_and_steps(console, start):
    world = start("pacman").play.world
    console.type("pad1.left pad1.start")
    console.choose("Inspector")
    tick = world.tick
    console.type("pad1.rightshoulder pad1.leftshoulder")
    assert (world.tick, console.screen().panel.tools[0][1].chosen) == (tick + 1, True)


def test_a_path_leads_where_the_ghost_then_goes_even_at_a_corner(console, chase):
    [blinky], promised = chase.every("blinky"), {}
    for _ in range(200):
        cell, path = chase.cell_of(blinky), predict_path(chase, blinky)
        assert path
        promised.setdefault(cell, set()).add(path[0])
        console.type("f6")
        if chase.cell_of(blinky) != cell:
            assert promised.pop(cell) == {chase.cell_of(blinky)}


def test_the_rules_view_says_why_a_rule_did_not_fire_until_that_is_undone(console, start):
    start("2048")
    console.type("i f8 f8 f8 left left right")
    panel = console.screen().panel
    at = next(at for at, item in enumerate(panel.items) if item.value == "not fired")
    console.pointer(Pointer("press", item=at))
    assert any(line.text.startswith("did not fire: ") for line in console.screen().panel.notes)
    console.type("z z z")
    assert console.screen().panel.items == ()
