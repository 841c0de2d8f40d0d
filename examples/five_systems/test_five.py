from five import my_collision, my_ghost_targeting, my_input, my_movement, my_render

from ecs_games import AI, LEFT, RIGHT, UP, Collider, Player, Position, Touched, Velocity
from ecs_games.components import Hunter


def test_a_turn_waits_until_the_way_is_open(world):
    hero = world.spawn(Position(5, 5), Velocity(RIGHT), Player())
    wall = world.spawn(Position(5, 4), Collider())
    world.run(my_input, press="up")
    assert world.get(hero, Velocity).heading == RIGHT

    world.despawn(wall)
    world.run(my_input)
    assert world.get(hero, Velocity).heading == UP


def test_a_mover_goes_at_its_speed_until_a_wall_stops_it(world):
    mover = world.spawn(Position(0, 0), Velocity(RIGHT, speed=2))
    world.spawn(Position(4, 0), Collider())
    world.run(my_movement, ticks=60)
    assert world.get(mover, Position).cell == (2, 0)

    world.run(my_movement, ticks=600)
    assert world.get(mover, Position).cell == (3, 0)


def test_a_mover_touches_what_it_steps_on_and_what_it_swaps_with(world):
    hero = world.spawn(Position(0, 0), Velocity(RIGHT, speed=60))
    ghost = world.spawn(Position(1, 0), Velocity(LEFT, speed=60))
    pellet = world.spawn(Position(1, 0))
    world.run(my_movement, my_collision)
    assert world.events(Touched) == [Touched(hero, ghost), Touched(hero, pellet)]


def test_a_ghost_aims_ahead_of_the_player(world):
    world.spawn(Position(5, 5), Velocity(RIGHT), Player())
    ghost = world.spawn(Position(0, 0), AI("target"), Hunter(ahead=4))
    world.run(my_ghost_targeting)
    assert world.get(ghost, AI).target == (9, 5)


def test_each_look_is_drawn_at_its_cell(world_from):
    scene = world_from("#P.", ".").run(my_render)
    drawn = [(sprite.x, sprite.art.shape) for sprite in scene.sprites()]
    assert drawn == [(0, "block"), (1, "chomper"), (2, "dot")]


def test_the_bot_clears_a_maze(play):
    game = play(".")
    game.until(lambda: game.world.variables["level"] == 2, 10_000, bot=True)
    assert game.score >= 2000
