from ecs_games import Phase, Velocity, World, component, system


@component
class Impatient:
    """It gets faster as time goes by."""

    gain: float = 1.0
    """How much its speed rises in a second."""
    top_speed: float = 12.0


@system(Phase.THINK)
def hurry(world: World) -> None:
    """Speed up everything that is impatient."""
    # Write your system here.
