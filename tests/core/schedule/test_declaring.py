from ecs_games import Phase, system


def test_a_system_needs_no_brackets(world):
    @system
    def heal(world):
        world.variables["lives"] += 1

    world.run(heal)
    assert (heal.name, heal.phase, world.variables["lives"]) == ("heal", Phase.RULES, 2)
