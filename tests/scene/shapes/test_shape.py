import pickle

import pytest

from ecs_games import LEFT, RIGHT, STILL, UP, LoadError, Look, Position, Velocity, World, load_game, shape
from ecs_games.components.palette import GROUND_SHAPES
from ecs_games.core.pack import STANDARD, Pack
from ecs_games.scene.shapes.shape import nameable_shapes
from ecs_games.systems import render


def bat(pen, pose):
    pen.disc(0, 0, 0.4, pen.color)


def sprites(own, *things, seconds=0.0):
    world = World(3, 1, pack=Pack("game", STANDARD, own))
    for x, extras in enumerate(things):
        world.spawn(Position(x, 0), Look("bat"), *extras)
    return render(world, seconds).sprites()


def test_a_bare_shape_is_a_still_thing():
    own = shape(bat)
    [sprite] = sprites(own, [], seconds=0.2)
    assert (sprite.art.drawing, sprite.art.frame, sprite.layer, own.glyph_facing(UP)) == (own, 0, 3, "Ba")


@pytest.mark.parametrize(("loops", "frames"), [(True, [0, 1, 0]), (False, [0, 1, 1])])
def test_it_is_animated_at_its_rate(loops, frames):
    own = shape(frames=2, rate=4, loops=loops)(bat)
    assert [sprites(own, [], seconds=at / 4)[0].art.frame for at in range(3)] == frames


@pytest.mark.parametrize(("facts", "facing"), [({}, STILL), ({"turns": True}, LEFT), ({"rotated": True}, LEFT)])
def test_it_faces_its_heading_only_if_it_turns(facts, facing):
    assert sprites(shape(**facts)(bat), [Velocity(LEFT)])[0].art.facing == facing


def test_it_can_be_ground_and_join():
    shown = sprites(shape(ground=True, joins=True)(bat), [], [])
    assert [(sprite.layer, sprite.art.joins) for sprite in shown] == [(1, 2), (1, 8)]


def test_a_glyph_can_differ_by_facing():
    own = shape(glyph={STILL: "<>", LEFT: "<-"})(bat)
    assert (own.glyph_facing(LEFT), own.glyph_facing(RIGHT)) == ("<-", "<>")


@pytest.mark.parametrize(
    "facts",
    [
        {"frames": 0},
        {"frames": 1.5},
        {"rate": 0},
        {"span": 0},
        {"glyph": "bat"},
        {"style": "bold"},
        {"spin": 1},
    ],
)
def test_a_wrong_keyword_is_refused_by_name(facts):
    with pytest.raises((ValueError, TypeError), match=next(iter(facts))):
        shape(**facts)(bat)


def test_a_name_in_brackets_is_refused_with_the_remedy():
    with pytest.raises(TypeError, match="write @shape"):
        shape("bat")


def test_the_snakes_band_cannot_be_named(write):
    with pytest.raises(LoadError, match='shape "link"'):
        load_game(write("game.toml", 'extends = "snake"\nkinds.own.look.shape = "link"'))


def test_rules_and_pictures_agree_on_what_is_ground():
    assert {name for name, each in nameable_shapes(STANDARD).items() if each.ground} == GROUND_SHAPES


def test_a_scene_can_be_pickled(world_from):
    scene = render(world_from("#$ .", "sokoban"))
    assert pickle.loads(pickle.dumps(scene)) == scene
