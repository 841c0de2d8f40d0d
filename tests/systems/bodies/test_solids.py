"""A body never passes through a solid."""

import itertools
import random

import pytest

from ecs_games import Blocked, Body, Game, Playthrough, Position
from ecs_games.testing import TestGame

LEGEND = {"#": "wall", "@": "hero", "o": "ball", "L": "lift", "-": "ledge", "P": "gate", "T": "tower", ".": []}
HERO = {"player": True, "velocity": 7.5, "body": {"width": 0.6, "height": 0.9, "gravity": 60}}
KINDS = {
    "wall": {"collider": "solid"},
    "tower": {"collider": "solid"},
    "ledge": {"ledge": True},
    "gate": {"portal": True},
    "hero": HERO,
    "ball": {"body": True},
    "lift": {"body": {"width": 1}, "collider": "solid", "ai": "patrol", "velocity": "up 3"},
    "big": {"body": {"height": 1.8}},
}


def start(drawing, *rules, seed=0, **kinds):
    levels, keys = drawing.replace("/", "\n") + "\n", {"jump": "space"}
    game = Game("solids", levels=levels, legend=LEGEND, kinds=KINDS | kinds, rules=rules, keys=keys, check={})
    return TestGame(Playthrough(game, seed=seed))


def body(game, kind):
    return game.world.get(game.entity(kind), Body)


def bumps(game, kind, by):
    pair = game.entity(kind), game.entity(by)
    return [each for each in game.events(Blocked) if (each.entity, each.by) == pair]


def boxes(world, kind):
    """Left, top, right and bottom. What has no body fills its cell."""
    for entity in world.every(kind):
        if each := world.find(entity, Body):
            x, y, across, down = each.x, each.y, each.width / 2, (each.height or each.width) / 2
        else:
            (x, y), across, down = world.get(entity, Position).cell, 0.5, 0.5
        yield x - across, y - down, x + across, y + down


def depth(one, two):
    return min(one[2] - two[0], two[2] - one[0], one[3] - two[1], two[3] - one[1])


def assert_clear(world, kind, *solids):
    for one, solid in itertools.product(boxes(world, kind), solids):
        assert max(depth(one, two) for two in boxes(world, solid)) < 1e-5, (kind, solid, world.tick)


GROWTH = ["give big to hero", "hero.height = 1.8", "become giant hero"]


@pytest.mark.parametrize("floor", "#-")
@pytest.mark.parametrize("effect", GROWTH)
def test_one_that_grows_stays_on_its_feet(effect, floor):
    giant = {"extends": "hero", "body": {"height": 1.8}}
    game = start(f"./././@/{floor}/./.", {"after": 0.5, "do": effect}, giant=giant)
    game.tick(90)
    assert (body(game, "hero").y, body(game, "hero").height) == (pytest.approx(2.6), 1.8)


def test_one_that_grows_in_a_tunnel_is_squeezed_until_it_walks_out():
    game = start("....../####../#@..../######", {"after": 0.2, "do": "give big to hero"})
    game.tick(20)
    assert (game.cell("hero"), body(game, "hero").height) == ((1, 2), 1)
    game.hold("right"), game.tick(60)
    assert (body(game, "hero").x, body(game, "hero").height) == (pytest.approx(5.2), 1.8)


def test_a_gift_that_ends_in_a_tunnel_gives_back_the_first_size():
    game = start("###/#@#/###", {"after": 0.2, "do": "give big to hero for 0.2"})
    game.tick(60)
    assert (body(game, "hero").height, body(game, "hero").squeezed) == (0.9, None)


def test_a_wide_body_comes_out_of_a_portal_clear_of_the_wall_beside_it():
    game = start("......#.../.o.P..#P../......#...", ball={"body": {"width": 1.5, "vx": 9}})
    game.until(lambda: body(game, "ball").x > 6)
    assert body(game, "ball").x == pytest.approx(7.25)


@pytest.mark.parametrize(("drawing", "side", "x"), [(".@#..", "right", 1.1), ("..#@.", "left", 2.9)])
def test_what_is_made_in_a_wall_comes_out_on_its_makers_side(drawing, side, x):
    game = start(drawing, {"who": "hero", "after": 0.1, "do": f"spawn ball at {side}"})
    game.tick(10)
    assert body(game, "ball").x == pytest.approx(x)


@pytest.mark.parametrize("rule", [{"who": "tower", "do": "spawn ball"}, {"do": "spawn ball at tower"}])
@pytest.mark.parametrize("tower", [{}, {"body": {"width": 1}}])
def test_a_shot_leaves_its_gun_and_cannot_come_back_in(rule, tower):
    shot = {"body": {"width": 0.3, "vx": 9, "bounce": 1}}
    game = start("..T..#", rule | {"after": 0.1}, ball=shot, tower=tower | {"collider": "solid"})
    game.tick(45)
    assert ([each.direction for each in bumps(game, "ball", "tower")], body(game, "ball").x > 2.6) == (
        [(-1, 0)],
        True,
    )


def test_what_is_held_against_a_wall_is_let_go_on_this_side():
    game = start(
        "@o..#...", {"action": "jump", "do": "take attached from ball"}, ball={"body": True, "attached": "hero"}
    )
    game.hold("right"), game.tick(60), game.press("jump"), game.tick(2)
    assert body(game, "ball").x == pytest.approx(3.1)


@pytest.mark.parametrize("hero", [HERO, HERO | {"collider": "solid"}], ids=["plain", "solid"])
@pytest.mark.parametrize("speed", [3, 40, 900])
def test_a_lift_carries_its_rider_up_and_a_crush_stops_it(speed, hero):
    game = start("#/././@/L/./.", hero=hero, lift=KINDS["lift"] | {"velocity": f"up {speed}"})
    game.until(lambda: bumps(game, "lift", "hero"))
    assert (body(game, "hero").y, body(game, "lift").y) == pytest.approx((0.95, 1.9))
    assert [each.direction for each in bumps(game, "hero", "wall")] == [(0, -1)]
    game.tick()
    assert body(game, "lift").vy > 0


def test_a_jump_off_a_rising_lift_is_as_high_as_any():
    game = start("./" * 9 + "@/L", hero=HERO | {"jumper": {"action": "jump"}})
    game.tick(20)
    start_y = body(game, "hero").y
    game.hold("jump"), game.tick(), game.until(lambda: body(game, "hero").vy >= 0)
    assert start_y - body(game, "hero").y == pytest.approx(3.2, abs=0.06)


@pytest.mark.parametrize("speed", [4, 200])
@pytest.mark.parametrize("ram", [{"body": {"width": 1}}, {"body": {"width": 1}, "deflector": True}])
def test_a_solid_pushes_a_row_of_bodies_as_far_as_they_go(ram, speed):
    lift = ram | {"collider": "solid", "velocity": f"right {speed}"}
    crate = {"body": {"width": 0.8}, "collider": "solid"}
    game = start("L..@.o..#.", lift=lift, hero=crate)
    game.tick(150)
    [(_, _, front, _)] = boxes(game.world, "lift")
    assert front <= body(game, "hero").x - 0.4 + 1e-6 < body(game, "ball").x < 7.11
    assert (front > 5, bool(bumps(game, "lift", "hero"))) == (True, True)


@pytest.mark.parametrize("speed", [4, 200])
def test_a_solid_that_steps_pushes_a_body_and_is_stopped_by_a_crush(speed):
    game = start("L..o..#.", lift={"collider": "solid", "velocity": f"right {speed}"})
    game.tick(120)
    assert (game.cell("lift"), body(game, "ball").x) == ((4, 0), pytest.approx(4.9))
    assert bumps(game, "lift", "ball")


@pytest.mark.parametrize("round_", [False, True])
@pytest.mark.parametrize("speed", [20, 70, 200, 3000])
def test_fast_solids_meet_in_the_middle_and_trade_their_speeds(speed, round_):
    fields = {"width": 0.4, "round": round_, "bounce": 1, "vx": f"{speed} if x < 5 else -{speed}"}
    game = start("o.........o", ball={"body": fields, "collider": "solid"})
    game.until(lambda: game.events(Blocked))
    left, right = (each for _, each in game.world.query(Body))
    assert (left.vx, right.vx, [each.impact for each in game.events(Blocked)]) == (
        -speed,
        speed,
        [2 * speed] * 2,
    )
    assert 4 < left.x < right.x < 6


def test_crates_stack_and_a_heavy_one_does_not_sink():
    crate = {"body": {"width": "3 if y < 3 else 1", "gravity": 60}, "collider": "solid"}
    game = start(".../.o./.../.../.o./.../.o.", ball=crate)
    game.tick(120)
    assert [each.y for _, each in game.world.query(Body)] == pytest.approx([3, 5, 6], abs=0.02)


@pytest.mark.parametrize("spring", [-10, -18, -29])
@pytest.mark.parametrize("held", [1, 60])
def test_a_jump_never_slows_a_rise(spring, held):
    def top(jumps):
        hero = HERO | {"jumper": {"action": "jump", "in_air": 1}}
        game = start("./" * 14 + "@/#", {"after": 0.2, "do": f"hero.vy = {spring}"}, hero=hero)
        game.tick(13)
        heights = []
        for tick in range(50):
            if jumps and tick in (0, held):
                (game.release if tick else game.hold)("jump")
            game.tick()
            heights.append(body(game, "hero").y)
        return min(heights)

    assert top(jumps=True) <= top(jumps=False) + 1e-9


def cave(dice, things):
    """Two chambers, parted by a wall that is one cell thick. Everything begins in the left one."""
    cells = [dice.choice("........#") for _ in range(7 * 8)]
    for at, thing in zip(dice.sample(range(len(cells)), len(things)), things, strict=True):
        cells[at] = thing
    return "/".join("".join(cells[row * 7 : row * 7 + 7]) + "#..." for row in range(8))


@pytest.mark.parametrize("seed", range(8))
def test_bodies_of_any_size_that_grow_and_shoot_stay_clear_of_walls(seed):
    dice = random.Random(seed)
    fields = {"width": dice.uniform(0.1, 3), "height": dice.uniform(0.1, 3), "gravity": dice.choice([0, 50])}
    fields |= {"bounce": dice.choice([0, 1]), "angle": "roll(360)", "launch": dice.choice([3, 30, 300])}
    game = start(
        cave(dice, "ooo"),
        {
            "who": "ball",
            "every": 0.2,
            "chance": 0.5,
            "do": ["self.width = 1 + roll(3)", "launch 20 angle roll(360)"],
        },
        {"who": "ball", "every": 0.3, "do": ["give big for 0.1", "spawn shot", "spawn shot at right"]},
        ball={"body": fields, "collider": dice.choice(["solid", "sensor"])},
        shot={"body": {"width": dice.uniform(0.1, 1.5), "launch": 40, "angle": "roll(360)"}, "lifetime": 0.1},
        seed=seed,
    )
    for _ in range(60):
        assert_clear(game.world, "ball", "wall")
        assert all(right < 6.5 + 1e-5 for _, _, right, _ in boxes(game.world, "ball"))
        game.tick()
        assert_clear(game.world, "shot", "wall")


@pytest.mark.parametrize("seed", range(8))
def test_lifts_and_their_riders_stay_clear_of_each_other(seed):
    dice = random.Random(seed)
    way, speed = dice.choice(["up", "down", "left", "right"]), dice.choice([2, 9, 90])
    lift = KINDS["lift"] | {
        "body": {"width": dice.uniform(0.5, 2), "height": 0.5},
        "velocity": f"{way} {speed}",
    }
    rider = {"width": dice.uniform(0.2, 1.5), "gravity": dice.choice([0, 60]), "vx": "roll(9) - 4"}
    game = start(
        cave(dice, "LLLoooo@"),
        {"who": "hero", "every": 0.5, "do": "give big for 0.25"},
        lift=lift,
        ball={"body": rider | {"bounce": dice.choice([0, 0.9])}, "collider": dice.choice(["solid", "sensor"])},
        hero=HERO | {"jumper": {"action": "jump"}},
        seed=seed,
    )
    for tick in range(90):
        if tick % 15 == 0:
            game.hold(dice.choice(["left", "right"])), game.press("jump")
        game.tick()
        for kind in ("ball", "hero"):
            assert_clear(game.world, kind, "wall", "lift")
            assert all(right < 6.5 + 1e-5 for _, _, right, _ in boxes(game.world, kind))
        assert_clear(game.world, "lift", "wall")


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 25, 83])
def test_solids_in_a_tube_keep_their_order_at_any_speed(seed):
    dice = random.Random(seed)
    speed = dice.choice([10, 40, 150, 1500])
    fields = {"width": dice.uniform(0.1, 0.9), "round": seed % 2 == 0, "vx": f"roll({2 * speed}) - {speed}"}
    lift = KINDS["lift"] | {"velocity": f"right {dice.choice([3, 60])}"}
    ball = {"body": fields | {"bounce": dice.choice([0, 0.5, 1])}, "collider": "solid"}
    game = start("o.o.L..oo..o..L.o", ball=ball, lift=lift, seed=seed)
    for _ in range(40):
        game.tick()
        places = [each.x for _, each in game.world.query(Body)]
        assert places == sorted(places)


def test_a_shot_leaves_a_large_solid_gun_and_stops_at_the_wall():
    gun = {"body": {"width": 3}, "collider": "solid", "velocity": "right 6"}
    fire = {"who": "hero", "after": 0.5, "do": "spawn ball at ahead heading ahead"}
    game = start("....#../.@..#../....#..", fire, hero=gun, ball={"body": {"width": 0.3, "launch": 20}})
    game.tick(40)
    assert body(game, "ball").x < 3.5
    assert [
        game.world.cell_of(each.by) for each in game.events(Blocked) if each.entity == game.entity("ball")
    ] == [(4, 1)]


@pytest.mark.parametrize(("room", "x"), [("..", 0.95), ("##", 3)])
def test_the_way_out_of_a_solid_body_is_never_through_a_wall(room, x):
    block = {"body": {"width": 2.4, "height": 1}, "collider": "solid"}
    rule = {"after": 0.05, "do": "spawn ball at (3, 1)"}
    game = start(f"#######/{room}.L#../#######", rule, lift=block, ball={"body": {"width": 0.3}})
    game.tick(5)
    assert body(game, "ball").x == pytest.approx(x)
    assert_clear(game.world, "ball", "wall")
