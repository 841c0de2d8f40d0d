import pytest

from ecs_games import LEFT, UP, Game, Playthrough, Position
from ecs_games.core.events import Cue
from ecs_games.frontends.shared.art.raster import raster
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal.layout import lay_out
from ecs_games.scene.animation.easing import Easing
from ecs_games.shell.input.buffer import InputBuffer
from ecs_games.shell.inspecting.inspector import Inspector
from ecs_games.shell.screen import Screen
from ecs_games.systems import render

MIDDLE = ".......\n.......\n...o...\n.......\n.......\n"
ART = {"imp": {"pixels": "##\n##\n##\n##", "faces": "right"}}


def start(kind, levels=MIDDLE, **settings):
    legend = {"o": "it", ".": []}
    game = Game("drawn", levels=levels, legend=legend, kinds={"it": kind}, art=ART, check={}, **settings)
    return Playthrough(game)


def painted(play):
    """Left, top, right and bottom, in cells."""
    [sprite] = render(play.world).sprites()
    picture = raster(sprite.art, 40, THEMES["dark"])
    edges = [(edge - picture.width / 2) / 40 for edge in picture.getbbox()]
    return pytest.approx([edge + at for edge, at in zip(edges, sprite[:2] * 2, strict=True)], abs=0.03)


@pytest.mark.parametrize(
    ("look", "box"),
    [("pill", [1, 1.75, 5, 2.25]), ("pill red 1", [2.5, 1.5, 3.5, 2.5]), ("imp", [2.875, 1.75, 3.125, 2.25])],
)
def test_a_look_fits_the_box_unless_it_has_a_size_and_art_keeps_its_proportions(look, box):
    assert box == painted(start({"look": look, "body": {"width": 4, "height": 0.5}}))


def test_a_one_piece_shape_covers_a_footprint():
    assert painted(start({"look": "pill", "collider": {"cells": "##"}})) == [2.5, 1.5, 4.5, 2.5]


@pytest.mark.parametrize("look", ["circle", "imp", "imp red 2"])
def test_one_with_gravity_stands_on_the_floor_and_only_flips(look):
    play = start({"look": look, "body": {"gravity": 60, "angle": 30}, "player": True})
    play.step("+left", "+down")
    for _ in range(60):
        play.step()
    [sprite] = render(play.world).sprites()
    assert painted(play).expected[3] == pytest.approx(4.5, abs=0.03)
    assert (sprite.angle, sprite.art.facing) == (None, LEFT if "imp" in look else (0, 0))


def test_a_ship_is_one_picture_at_every_angle():
    play, seen = start({"look": "arrow", "player": True, "thruster": True}), []
    for _ in range(30):
        play.step("+right")
        seen += render(play.world).sprites()
    assert ({sprite.art.facing for sprite in seen}, seen[-1].angle) == ({UP}, pytest.approx(120))


def test_a_wide_body_in_a_corner_shows_in_all_four():
    play = start({"look": "rock", "body": {"width": 3}}, "o....\n" + ".....\n" * 4, edges="wrap")
    assert {sprite[:2] for sprite in render(play.world).sprites()} == {(0, 0), (5, 0), (0, 5), (5, 5)}


def test_a_frame_between_ticks_and_a_burst_are_between_cells():
    play = start({"look": "dot", "body": {"vx": 24}}, rules=[{"who": "it", "every": "1/60", "do": "burst"}])
    play.step()
    easing = Easing()
    easing.ticks_behind = 0.5
    assert render(play.world, easing=easing).sprites()[0].x == pytest.approx(3.2)
    assert play.world.events(Cue)[0].shift == pytest.approx((0.4, 0))


def test_a_terminal_shows_the_whole_of_a_bat():
    play = start({"look": "pill", "body": {"width": 4, "height": 0.5}})
    grid = lay_out(Screen(render(play.world)), 40, 12, THEMES["dark"]).grid
    assert "(      )" in "".join(char.text for row in grid.rows for char in row)


def test_the_inspector_finds_a_body_by_any_part_and_outlines_it():
    world, inspector = start({"look": "pill", "body": {"width": 4, "height": 0.5}}).world, Inspector()
    inspector.select(world, (2, 2))
    assert {"at 3, 2", "4 by 0.5 cells"} <= {line.value for line in inspector.panel(world).lines}
    assert {side[:2] for side in inspector.lines_over_board(world)} == {
        (x, y) for x in (1.5, 5.5) for y in (2.25, 2.75)
    }


def test_repeated_keystrokes_hold_a_key_until_they_stop():
    play, keys, held = start({"body": True, "player": True}), InputBuffer(), []
    for tick in range(30):
        if tick < 15 and tick % 3 == 0:
            keys.held_keys.stroke(play.world, "left")
        play.step(*keys.commands(play.world.controls.held))
        held.append(bool(play.world.controls.held))
    assert held == [True] * 19 + [False] * 11


@pytest.mark.parametrize(("strokes", "lands_at"), [({}, 0), ({3: "right"}, 5), ({3: "right", 20: "left"}, 2)])
def test_one_keystroke_steers_a_jump_until_it_lands(strokes, lands_at):
    kind = {"body": {"gravity": 60}, "player": True, "jumper": True, "velocity": 8}
    play, keys = start(kind, "..........\n" * 5 + "o.........\n"), InputBuffer()
    for tick in range(-10, 90):
        if action := (strokes | {0: "up"}).get(tick):
            keys.held_keys.stroke(play.world, action)
        play.step(*keys.commands(play.world.controls.held))
    assert play.world.get(play.world.every("it")[0], Position).cell == (lands_at, 5)
