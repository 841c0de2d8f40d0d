from ecs_games import Phase, World, system
from ecs_games.systems import collision, movement


def test_the_built_in_render_systems_draw_a_world_that_has_not_asked_for_them():
    @system(Phase.RENDER)
    def overlay(world, canvas):
        pass

    schedule = World(systems=[overlay, movement]).schedule
    names = [each.name for each in schedule.render_systems]
    assert names.count("render") == 1 and names.index("render") < names.index("overlay")
    assert {each.phase for each in schedule.render_systems} == {Phase.RENDER}


def test_a_system_that_is_switched_off_is_left_out():
    assert World(systems=[collision], without_systems=["collision"]).schedule.systems == []
