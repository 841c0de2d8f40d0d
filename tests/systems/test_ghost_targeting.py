import pytest

from ecs_games import AI, DOWN, LEFT, RIGHT, UP, Position, Velocity
from ecs_games.components import Hunter, Player, Pushable
from ecs_games.systems import cruise_elroy, ghost_targeting

CHASING = "+++\nwaves = []\n+++\n"


def targets(world):
    world.run(cruise_elroy, ghost_targeting)
    return [ai.target for _, ai in world.query(AI)]


def test_each_ghost_has_his_own_aim(world_from):
    world = world_from(CHASING + "1234" + "." * 11 + "P", "pacman")
    assert targets(world) == [(15, 0), (11, 0), (26, 0), (15, 0)]


@pytest.mark.parametrize(("gap", "target"), [(8, (8, 0)), (7, (0, 1))])
def test_clyde_is_shy_within_eight_cells(world_from, gap, target):
    assert targets(world_from(CHASING + "4".ljust(gap) + "P", "pacman")) == [target]


def test_scattering_ghosts_make_for_their_corners(world_from):
    assert targets(world_from("1234P" + "." * 23, "pacman")) == [(25, -4), (2, -4), (27, 1), (0, 1)]


def test_an_angry_blinky_does_not_scatter(world_from):
    assert targets(world_from("1 P" + "." * 20, "pacman")) == [(2, 0)]


def aim_of(world, hunter, heading=RIGHT, plan=None):
    """A ghost at 3,7 hunts a player at 10,20, with a partner at 5,9."""
    world.spawn(Position(10, 20), Velocity(heading), Player())
    world.spawn(Position(5, 9), Pushable())
    world.spawn(Position(3, 7), Velocity(), ai := AI("target", plan=plan), hunter)
    world.run(ghost_targeting)
    return ai.target


@pytest.mark.parametrize(
    ("heading", "plain", "arcade"),
    [
        (UP, (10, 16), (6, 16)),
        (DOWN, (10, 24), (10, 24)),
        (LEFT, (6, 20), (6, 20)),
        (RIGHT, (14, 20), (14, 20)),
    ],
)
@pytest.mark.parametrize("overflow", [False, True])
def test_ahead_is_the_way_that_the_prey_faces(world, heading, plain, arcade, overflow):
    assert aim_of(world, Hunter(ahead=4, overflow=overflow), heading) == (arcade if overflow else plain)


def test_the_line_from_a_partner_to_the_cell_ahead_is_doubled(world):
    assert aim_of(world, Hunter(ahead=2, partner="pushable"), DOWN) == (15, 35)


@pytest.mark.parametrize(
    ("plan", "target"), [(None, (10, 20)), (RIGHT, (10, 20)), (DOWN, (0, 0)), (LEFT, (10, 20))]
)
def test_shyness_is_judged_from_the_cell_that_a_ghost_plans_to_enter(world, plan, target):
    assert aim_of(world, Hunter(shy=14, corner=(0, 0)), plan=plan) == target


def test_a_fast_hunter_takes_a_new_aim_in_each_cell(hurried):
    ant = {"hunter": {"shy": 3, "corner": [0, 0]}, "velocity": "right 3 jump"}
    game = hurried("a...@", ant=ant)
    game.run()
    assert game.one("ant", AI).target == (0, 0)


def test_a_hunter_is_not_its_own_partner(world):
    world.spawn(Position(5, 5), Player())
    world.spawn(Position(4, 5), Hunter())
    inky = world.spawn(Position(0, 0), Hunter(partner="hunter"))
    world.run(ghost_targeting)
    assert world.get(inky, AI).target == (6, 5)


@pytest.mark.parametrize(("plan", "target"), [(RIGHT, (0, 0)), (LEFT, (9, 5))])
def test_a_plan_to_step_sideways_counts_towards_shyness(world, plan, target):
    world.spawn(Position(9, 5), Player())
    world.spawn(Position(5, 5), ai := AI("target", plan=plan), Hunter(shy=4, corner=(0, 0)))
    world.run(ghost_targeting)
    assert ai.target == target


def test_only_a_ghost_that_has_just_entered_a_cell_takes_aim(world):
    world.spawn(Position(9, 5), Player())
    for arrived in (False, True):
        world.spawn(Position(), Velocity(arrived=arrived), Hunter())
    world.run(ghost_targeting)
    assert [ai.target for _, ai in world.query(AI)] == [None, (9, 5)]


def test_a_hunter_is_not_its_own_prey(world):
    world.spawn(Position(9, 5), Pushable())
    world.spawn(Position(), Pushable(), ai := AI("target", of="pushable"), Hunter())
    world.run(ghost_targeting)
    assert ai.target == (9, 5)


def test_a_ghosts_own_aim_chooses_its_target(world):
    def level_with_the_prey(world, ghost, prey):
        return world.get(ghost, Position).x, world.get(prey, Position).y

    assert aim_of(world, Hunter(aim=level_with_the_prey)) == (3, 20)
