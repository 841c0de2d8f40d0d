import math
import random

import pytest

from ecs_games import Blocked, Body, Game, Moved, Playthrough, Position, Touched, load_game
from ecs_games.board.angles import pointing
from ecs_games.testing import TestGame

LEGEND = {
    "#": "wall",
    "o": "ball",
    "@": "hero",
    "$": "coin",
    "=": "bat",
    "-": "ledge",
    "H": "ladder",
    "P": "gate",
}
LEGEND |= {"b": "foe", "~": "lift", ".": []}
KINDS = {
    "wall": {"collider": "solid"},
    "coin": {"look": "dot"},
    "ledge": {"ledge": True},
    "ladder": {"ladder": True},
    "gate": {"portal": True},
    "ball": {"body": {"width": 0.5}},
    "hero": {"body": True, "player": True},
    "bat": {"body": {"width": 3, "height": 0.5}, "collider": "solid", "deflector": True},
    "foe": {"body": {"gravity": 60}, "ai": "patrol"},
    "lift": {"body": {"width": 2, "height": 0.4}, "ledge": True, "ai": "patrol", "velocity": "right 2"},
}
LEAPER = {"body": {"gravity": 60}, "player": True, "jumper": {"action": "jump"}}


def start(drawing, *rules, seed=0, **kinds):
    settings = {name: kinds.pop(name) for name in ("edges",) if name in kinds}
    levels, keys = drawing.replace(" / ", "\n") + "\n", {"jump": "space"}
    game = Game(
        "free", levels=levels, legend=LEGEND, kinds=KINDS | kinds, rules=rules, keys=keys, check={}, **settings
    )
    return TestGame(Playthrough(game, seed=seed))


def body(game, kind="ball"):
    return game.world.get(game.entity(kind), Body)


def ball(**fields):
    return {"body": {"width": 0.5} | fields}


def highest(game, ticks):
    heights = []
    for _ in range(ticks):
        game.tick()
        heights.append(body(game, "hero").y)
    return min(heights)


def test_angles_agree_with_the_maths_library_and_are_exact_on_the_axes():
    for degrees in range(-720, 720, 7):
        radians = math.radians(degrees)
        assert pointing(degrees) == pytest.approx((math.sin(radians), -math.cos(radians)), abs=1e-14)
    assert [pointing(each) for each in (0, 90, 180, 270)] == [(0, -1), (1, 0), (0, 1), (-1, 0)]


def test_a_body_goes_at_any_angle_and_its_position_follows():
    game = start("o..... / ...... / ......", ball=ball(vx=4, vy=1.25))
    game.tick(60)
    assert ((body(game).x, body(game).y), game.cell("ball")) == (pytest.approx((4, 1.25)), (4, 1))
    assert [step.end for step in game.events(Moved)] == [(1, 0), (2, 0), (2, 1), (3, 1), (4, 1)]


def test_python_sets_plain_floats_or_a_position_and_the_other_follows():
    game = start("o.....")
    body(game).x = 3.25
    game.tick()
    assert game.cell("ball") == (3, 0)
    game.world.get(game.entity("ball"), Position).x = 5
    game.tick()
    assert body(game).x == 5


@pytest.mark.parametrize("speed", [3, 200, 3600])
def test_it_stops_at_a_wall_having_touched_all_on_the_way_once(speed):
    game = start("o.$.$.#..", {"who": "ball", "touches": "coin", "do": "score +1"}, ball=ball(vx=speed))
    game.tick(150)
    assert (body(game).x, game.score, len(game.events(Blocked))) == (pytest.approx(5.25), 2, 1)


@pytest.mark.slow_except("0", "1", "2")
@pytest.mark.parametrize("seed", range(10))
def test_no_body_gets_into_or_through_a_wall(seed):
    dice = random.Random(seed)
    rows = [
        "".join("#" if x + y == 9 else dice.choice("....o#") if x + y < 8 else "." for x in range(10))
        for y in range(10)
    ]
    fields = {
        "width": dice.uniform(0.1, 1),
        "bounce": 1,
        "round": seed % 2 == 0,
        "gravity": dice.choice([0, 50]),
    }
    kind = {
        "body": fields | {"angle": "roll(360)", "launch": f"roll({10 ** (1 + seed % 3)})"},
        "collider": "solid",
    }
    game = start(" / ".join(rows), ball=kind, seed=seed)
    for _ in range(90):
        game.tick()
        for _, position, each in game.world.query(Position, Body):
            assert (position.x + position.y < 9, position.cell) == (True, (round(each.x), round(each.y)))
            reach = each.width / 2 - 1e-5
            corners = [
                (round(each.x + dx), round(each.y + dy)) for dx in (-reach, reach) for dy in (-reach, reach)
            ]
            assert not any(game.world.at(*cell, "wall") or cell not in game.world.board for cell in corners)
    assert len(game.events(Blocked)) > 5


def test_a_perfect_bounce_neither_gains_nor_loses_height_and_a_dull_one_comes_to_rest():
    game = start(" / ".join("@....."), hero={"body": {"gravity": 40, "bounce": 1}})
    game.tick(900)
    assert highest(game, 70) == pytest.approx(0, abs=0.02)
    body(game, "hero").bounce = 0.5
    game.tick(300)
    bumps = len(game.events(Blocked))
    game.tick(60)
    assert (body(game, "hero").grounded, body(game, "hero").vy, len(game.events(Blocked))) == (True, 0, bumps)


@pytest.mark.parametrize(("edges", "ends"), [("block", 3.25), ("wrap", 1), ("bounce", 1.5), ("remove", None)])
def test_edges(edges, ends):
    game = start("o...", ball=ball(vx=5), edges=edges)
    game.tick(60)
    assert (body(game).x if game.value("ball") else None) == pytest.approx(ends, abs=0.09)


def test_equal_balls_trade_their_speeds():
    solid = {"body": {"round": True, "bounce": 1, "vx": "4 if x < 2 else 0"}, "collider": "solid"}
    game = start("o.o.......", {"who": "ball", "bumps": "ball", "do": "score +1"}, ball=solid)
    game.tick(40)
    assert ([each.vx for _, each in game.world.query(Body)], game.score) == ([0, 4], 2)


def test_small_fast_bodies_touch_head_on_and_across_the_seam():
    game = start("o..........o", ball=ball(width=0.1, vx="200 if x else -200"), edges="wrap")
    game.tick()
    assert len(game.events(Touched)) == 1


def test_a_body_and_a_stepper_touch_once():
    game = start("o.......b", ball=ball(vx=3), foe={"velocity": "left 7"})
    game.tick(90)
    assert len(game.events(Touched)) == 1


@pytest.mark.parametrize("column", [1, 2, 3])
def test_a_bat_steers_by_where_it_is_hit(column):
    game = start(f"{'.' * column}o.. / ...... / ..=...", ball=ball(vy=6, bounce=1))
    game.until(lambda: body(game).vy < 0)
    angle = math.degrees(math.atan2(body(game).vx, -body(game).vy))
    assert (angle, math.hypot(body(game).vx, body(game).vy)) == pytest.approx(((column - 2) / 1.75 * 60, 6))


def test_a_moving_solid_shoves_what_it_runs_into():
    game = start("b.o.....", foe={"body": True, "velocity": "right 3", "collider": "solid"})
    game.tick(80)
    assert body(game).x - body(game, "foe").x == pytest.approx(0.65)


def test_a_body_goes_through_a_portal_and_keeps_its_speed():
    game = start("o.P..#..P....", ball=ball(vx=6))
    game.tick(30)
    assert (game.cell("ball")[0] > 8, body(game).vx) == (True, 6)


def test_a_ship_turns_thrusts_and_shoots_the_way_it_points():
    ship = {
        "player": True,
        "thruster": {"turn": 90, "power": 2},
        "shooter": {"kind": "ball", "action": "jump", "aims": True},
    }
    game = start("@......... / ..........", hero=ship, ball=ball(launch=10))
    game.hold("right"), game.tick(60), game.release("right"), game.hold("up"), game.tick(30)
    game.press("jump"), game.tick()
    assert (body(game, "hero").vx, body(game, "hero").vy) == pytest.approx((31 / 30, 0))
    assert (body(game).x, body(game).vx, body(game).vy) == pytest.approx((body(game, "hero").x, 10, 0))


def test_launch_sets_a_speed_and_perhaps_a_way():
    game = start("o... / .... / .... / .... / ...$", {"action": "jump", "do": "launch 10 ball toward coin"})
    game.press("jump"), game.tick()
    assert (body(game).vx, body(game).vy) == pytest.approx((6, 8))
    game = start("o.", {"event": "start", "do": ["launch 1 ball angle (-level * 90)", "launch (2 + 1) ball"]})
    assert (body(game).vx, body(game).vy) == (-3, 0)


def test_a_gift_changes_a_body_for_a_time_and_leaves_it_on_its_way():
    game = start(
        "o......",
        {"after": 0.5, "do": "give big to ball for 0.25"},
        ball=ball(vx=3),
        big={"body": {"width": 0.9}},
    )
    game.tick(35)
    assert body(game).width == 0.9
    game.tick(25)
    assert (body(game).width, body(game).x) == (0.5, pytest.approx(3))


def test_what_is_attached_keeps_its_exact_place_until_let_go():
    serve = {"action": "jump", "do": ["take attached from ball", "launch 5 ball angle 0"]}
    game = start(".... / o... / @...", serve, ball=ball() | {"attached": "hero"})
    game.hold("right"), game.tick(17)
    assert 0.5 < body(game).x == body(game, "hero").x
    game.press("jump"), game.tick(5)
    assert body(game).x < body(game, "hero").x


def test_a_walker_is_as_fast_diagonally_and_slips_round_a_corner():
    game = start("@.... / ..... / ..... / ..... / .....")
    game.hold("right"), game.hold("down"), game.tick(20)
    assert math.hypot(body(game, "hero").vx, body(game, "hero").vy) == pytest.approx(5)
    game = start("..#. / @... / ..#.")
    body(game, "hero").y = 1.4
    game.hold("right"), game.tick(60)
    assert game.cell("hero") == (3, 1)


def test_a_pusher_pushes_what_steps():
    game = start(
        "@$..#", hero={"body": True, "player": True, "pusher": 1}, coin={"collider": "solid", "pushable": True}
    )
    game.hold("right"), game.tick(60)
    assert (game.cell("hero"), game.cell("coin")) == ((2, 0), (3, 0))


def test_the_height_of_a_jump_follows_the_key():
    heights = []
    for held in (60, 4):
        game = start(" / ".join(".....@#"), hero=LEAPER)
        game.tick(10)
        floor = body(game, "hero").y
        game.hold("jump"), (top := highest(game, held)), game.release("jump")
        heights.append(floor - min(top, highest(game, 40)))
    assert (heights[0], 1 < heights[1] < 2) == (pytest.approx(3.2, abs=0.01), True)


@pytest.mark.parametrize(("late", "jumps"), [(4, True), (9, False)])
def test_there_is_a_moment_of_grace_at_a_ledge(late, jumps):
    game = start("...... / @..... / #..... / ...... / ......", hero=LEAPER)
    game.tick(10), game.hold("right")
    game.until(lambda: not body(game, "hero").grounded)
    game.tick(late), game.press("jump"), game.tick()
    assert (body(game, "hero").vy < 0) == jumps


@pytest.mark.parametrize(("in_air", "jumps"), [(0, [True, False, False]), (1, [True, True, False])])
def test_it_jumps_again_in_the_air_only_so_often(in_air, jumps):
    game = start(" / ".join("..........@#"), hero=LEAPER | {"jumper": {"action": "jump", "in_air": in_air}})
    game.tick(10)
    rising = []
    for _ in jumps:
        game.hold("jump"), game.tick(2)
        rising.append(body(game, "hero").vy < -10)
        game.tick(12), game.release("jump"), game.tick()
    assert rising == jumps


def test_a_ledge_is_jumped_through_stood_on_and_dropped_through():
    game = start(" / ".join("...-.@#"), hero=LEAPER)
    game.tick(10), game.press("jump"), game.tick(60)
    assert game.cell("hero") == (0, 2)
    game.hold("down"), game.tick(40)
    assert game.cell("hero") == (0, 5)


def test_a_ladder_is_climbed_held_stood_on_and_gone_down():
    game = start("... / ... / #H# / .H. / @H. / ###", hero=LEAPER)
    game.tick(10)
    body(game, "hero").x = 0.6
    game.hold("up"), game.tick(15), game.release("up"), game.tick(10)
    held_at = body(game, "hero").y
    game.tick(30)
    assert body(game, "hero").y == held_at < 3.5
    game.hold("up"), game.tick(60)
    assert (body(game, "hero").y, body(game, "hero").grounded) == (pytest.approx(1.1), True)
    game.release("up"), game.hold("down"), game.tick(60)
    assert game.cell("hero") == (1, 4)


def test_a_ladder_sets_the_speed_of_a_climb():
    speeds = []
    for haste in (1, 0.5):
        game = start(" / ".join("HHHHHHH@#"), hero=LEAPER, ladder={"ladder": haste})
        body(game, "hero").y = 6.0
        game.hold("up"), game.tick(12)
        speeds.append(body(game, "hero").vy)
    assert speeds[0] == 2 * speeds[1] < 0


def test_a_jump_in_the_moment_of_grace_does_not_weaken_a_spring():
    spring = {"who": "hero", "action": "down", "do": "self.vy = -30"}
    game = start(" / ".join("..........@#"), spring, hero=LEAPER)
    game.tick(10), game.press("down"), game.tick(2), game.press("jump"), game.tick()
    assert body(game, "hero").vy < -25


@pytest.mark.parametrize(("x", "passes"), [(0.7, False), (0.3, False), (0.8, True)])
def test_a_head_slips_past_the_very_corner_of_a_ceiling(x, passes):
    game = start(".. / .. / .. / #. / .. / .@ / ##", hero=LEAPER | {"body": {"gravity": 60, "width": 0.95}})
    game.tick(10)
    body(game, "hero").x = x
    game.hold("jump")
    assert (highest(game, 30) < 3) == passes


@pytest.mark.parametrize("heading", ["right 2", "up 2"])
def test_a_lift_carries_its_rider_there_and_back(heading):
    game = start(
        "....... / ....... / ..@.... / ..~.... / .......",
        hero=LEAPER,
        lift=KINDS["lift"] | {"velocity": heading},
    )
    body(game, "lift").x = 2.0
    game.tick(20)
    offset, seen = body(game, "hero").x - body(game, "lift").x, set()
    for _ in range(45 if heading == "up 2" else 300):
        game.tick()
        hero, lift = body(game, "hero"), body(game, "lift")
        assert (hero.x - lift.x, lift.y - hero.y, hero.grounded) == (
            pytest.approx(offset),
            pytest.approx(0.6),
            True,
        )
        seen.add(game.cell("hero"))
    assert len(seen) > 1


def test_a_patrol_turns_at_walls_and_drops():
    game, seen = start("#.b..... / #####... / ........"), set()
    for _ in range(200):
        game.tick()
        seen.add(game.cell("foe"))
    assert seen == {(x, 0) for x in range(1, 5)}


def test_a_chaser_keeps_to_its_ways_and_does_not_tremble():
    game = start(
        "b...... / ....... / ......@", foe={"body": True, "ai": {"mode": "chase", "ways": ["up", "down"]}}
    )
    game.tick(60)
    assert (game.cell("foe"), body(game, "foe").vy) == ((0, 2), 0)


def test_a_chaser_finds_its_way_round_walls():
    game = start("b.#.@ / .##.# / .....", foe={"body": True, "ai": "chase hero shortest"})
    game.until("some foe on hero", 200)
    assert game.cell("foe")[0] >= 3


def test_what_steps_is_held_by_ledges_and_ladders():
    game = start("@. / .. / -H / .H / ..", hero={"player": True, "falls": True})
    game.tick(40)
    assert game.cell("hero") == (0, 1)
    game.moves("rdd"), game.tick(40)
    assert game.cell("hero") == (1, 3)


def test_snapshot_restore_and_continue_equals_never_having_stopped():
    kind = {"body": {"angle": "roll(360)", "launch": 9, "bounce": 1, "round": True}, "collider": "solid"}
    games = [start("o.o.. / ..... / .o.@o", ball=kind, hero=LEAPER) for _ in range(2)]
    games[0].tick(80), games[1].tick(30)
    moment = games[1].playthrough.snapshot()
    games[1].tick(20), games[1].playthrough.restore(moment), games[1].tick(50)
    assert games[0].world.digest() == games[1].world.digest()


def test_a_games_own_kind_called_body_is_still_that(write):
    text = (
        'levels = "o\\n"\nlegend.o = "body"\ntags = ["ladder"]\nkinds.body = { look = "dot", ladder = true }\n'
    )
    problems = load_game(write("game.toml", text)).examine_all()[1]
    assert [(each.code, each.spot.line) for each in problems] == [("hides-built-in", 3)]


def test_a_bump_can_be_of_one_side_and_a_speed_can_take_a_fraction():
    rule = {
        "who": "ball",
        "bumps": "edge",
        "way": "left",
        "do": ["score +1", "self.vx *0.5", "self.vy = 0.25", "self.vy /2"],
    }
    game = start("o...", rule, ball=ball(vx=8, bounce=1))
    game.tick(40)
    assert (game.score, body(game).vx) == (0, -8)
    game.tick(20)
    assert (game.score, body(game).vx, body(game).vy) == (1, 4, 0.125)


def test_moves_hold_a_bodys_key_for_a_cell():
    game = start("@.... / .....")
    game.moves("3rd")
    assert game.cell("hero") == (3, 1)


@pytest.mark.parametrize(
    ("effects", "left"),
    [(["take thruster"], 0), (["take player"], 0), (["take thruster", "take thrusting", "give thrusting"], 1)],
)
def test_thrusting_ends_with_what_made_it(effects, left):
    game = start("@", {"who": "hero", "after": 0.1, "do": effects}, hero={"player": True, "thruster": True})
    game.hold("up"), game.tick(3)
    assert game.value("thrusting") == 1
    game.tick(9)
    assert game.value("thrusting") == left


def test_climbing_ends_with_gravity():
    game = start(" / ".join("HH@#"), {"after": 0.2, "do": "hero.gravity = 0"}, hero=LEAPER)
    body(game, "hero").y = 1.0
    game.hold("up"), game.tick(5)
    assert body(game, "hero").climbing
    game.tick(9)
    assert not body(game, "hero").climbing
