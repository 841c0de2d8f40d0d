import itertools

import pytest

from ecs_games import LEFT, Hidden, Look, Playthrough, Position, Velocity
from ecs_games.systems import render


def shapes(scene):
    return sorted(sprite.art.shape for sprite in scene.sprites())


def test_rendering_changes_nothing(play):
    game = play("pacman")
    game.tick(100)
    before = game.world.digest()
    render(game.world)
    assert game.world.digest() == before


def test_motion_between_cells_is_even(play):
    game = play("pacman", "#.        P#")
    xs = [game.tick() or render(game.world).moving[0].x for _ in range(40)]
    assert {round(before - after, 3) for before, after in itertools.pairwise(xs)} == {0.125}


def test_walls_join_and_eyes_follow_the_heading(world_from):
    scene = render(world_from("## #\n1 P.", "pacman"))
    assert [sprite.art.joins for sprite in scene.rows[0]] == [2, 8, 0]
    assert scene.moving[0].art.facing == LEFT


def test_walls_join_afresh_when_a_neighbour_goes_or_comes(world_from):
    world = world_from("###\n #\n.P.", "pacman")

    def joins():
        return [[sprite.art.joins for sprite in sorted(row)] for row in render(world).rows[:2]]

    assert joins() == [[2, 14, 8], [1]]
    world.despawn(world.at(1, 0)[0])
    assert joins() == [[0, 0], [0]]
    world.place("wall", 1, 0)
    assert joins() == [[2, 14, 8], [1]]


def test_only_rows_that_change_are_made_again(world_from):
    world = world_from("...\n.P.", "pacman")
    before = render(world)
    world.despawn(world.at(0, 1)[0])
    after = render(world)
    assert (after.rows[0] is before.rows[0], len(after.rows[1])) == (True, 1)


@pytest.mark.slow_except("tetris")
@pytest.mark.parametrize("name", ["pacman", "tetris", "pocket", "snake"])
def test_a_scene_kept_up_to_date_equals_a_fresh_one(name):
    play = Playthrough(name)
    opening = play.snapshot()
    for tick in range(900):
        play.restore(opening) if tick == 500 else play.step(*play.bot_commands())
        scene = render(play.world)
        if tick % 100 == 0:
            assert set(scene.sprites()) == set(render(play.world.clone()).sprites())


def test_a_piece_has_a_ghost_and_the_hud_shows_what_comes(play):
    scene = render(play("tetris").world, high_score=70)
    assert shapes(scene) == ["block"] * 4 + ["outline"] * 4
    assert [(gauge.label, gauge.text or len(gauge.figures)) for gauge in scene.gauges] == [
        *[("HOLD", 0), ("SCORE", "0"), ("BEST", "70")],
        *[("NEXT", 4), ("LEVEL", "1"), ("LINES", "0")],
    ]


def test_a_banner_goes_when_its_time_is_up_and_stays_gone(ruled):
    game = ruled("@", {"after": 1, "do": "say 'GO' for 2"})
    assert [game.tick() or game.banner for _ in range(5)] == ["GO", "GO", "", "", ""]


def test_every_mover_is_drawn_unless_it_is_hidden(world):
    movers = [world.spawn(Position(x, 0), Velocity(), Look("dot")) for x in range(3)]
    world.add(movers[1], Hidden())
    assert [sprite.entity for sprite in render(world).moving] == [movers[0], movers[2]]


def test_the_animation_of_a_state_begins_when_the_state_is_given(ruled):
    def frames_when_given_after(seconds):
        hero = {"player": True, "look": "dot", "looks": {"restless": "flame"}}
        game = ruled("@", {"after": seconds, "do": "give restless to hero"}, kinds={"hero": hero}, clock="real")
        game.until(lambda world: world.count("restless"))
        return [game.tick(5) or render(game.world).moving[0].art.frame for _ in range(4)]

    frames = frames_when_given_after(0.1)
    assert frames == frames_when_given_after(0.2) and len(set(frames)) > 1
